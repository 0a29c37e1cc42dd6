#include "hil/picture/briefing.hpp"

#include "host/scenario/model.hpp"

namespace volley::hil {

Briefing briefing_for(const Scenario& scenario) {
  const scenario::Model& model = scenario.model();
  Briefing briefing{.text = model.briefing.value_or("")};
  for (const scenario::RaidSpec& raid : model.raid) briefing.raids.push_back(raid.name);
  for (std::size_t i = 0; i < model.weapons.size(); ++i) {
    if (model.weapons[i].seeker.kind != scenario::SeekerKind::none)
      briefing.seeker_weapons.insert(static_cast<std::uint16_t>(i));
  }
  for (const scenario::VictorySpec& victory : model.victory) {
    const bool wins = (model.friends_of(model.player.index) >> victory.team.index & 1U) != 0;
    briefing.objectives.push_back({wins, victory.text.value_or(victory.when)});
  }
  for (const scenario::CloudSpec& cloud : model.world.cloud)
    briefing.clouds.push_back({cloud.position, cloud.radius, cloud.thickness});
  return briefing;
}

}  // namespace volley::hil
