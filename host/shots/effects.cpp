#include "host/shots/effects.hpp"

#include <algorithm>
#include <array>

namespace volley::shots {

void Effect::report(const char* reason, float value) const {
  shots.log.add({.kind = EventKind::effect,
                 .team = at.shot.team,
                 .weapon = at.shot.weapon,
                 .id = at.shot.id,
                 .unit = at.shot.shooter,
                 .position = at.position,
                 .value = value,
                 .reason = reason});
}

int Effect::count_within(std::int64_t room) const {
  const auto count = static_cast<int>(std::clamp<std::int64_t>(room, 0, spec.count));
  if (count < spec.count) report("limit", static_cast<float>(spec.count - count));
  return count;
}

void carry_out_effects(Shots& shots, units::Forces& forces, units::Shields& shields) {
#define VOLLEY_DEED(name, needs, takes) &deeds::name,
  static constexpr std::array by_deed{VOLLEY_DEEDS(VOLLEY_DEED)};
#undef VOLLEY_DEED
  for (const Occasion& occasion : shots.memory.occasions) {
    const scenario::EffectSpec& spec = shots.weapon_of(occasion.shot).effects[occasion.effect];
    by_deed.at(static_cast<std::size_t>(spec.do_))({shots, forces, shields, spec, occasion});
  }
  shots.memory.occasions.clear();
}

}  // namespace volley::shots
