#include "host/scenario/warnings.hpp"

#include <fmt/core.h>

#include "host/scenario/model.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {

std::vector<std::string> warnings_for(const Model& model) {
  std::vector<std::string> warnings;
  const auto too_late = [&](double time) { return model.tick_at(time) >= model.tick_at(model.duration); };
  for (const RaidSpec& raid : model.raid) {
    const double last = raid.start + raid.interval * (raid.count - 1);
    if (raid.on_call || raid.count == 0 || !too_late(last)) continue;
    warnings.push_back(fmt::format("raid {} makes its last launch at {:g} s, but the battle ends at {:g} s",
                                   in_quotes(raid.name), last, model.duration));
  }
  for (const RaidSpec& raid : model.raid) {
    const Weapon& weapon = model.weapons[raid.weapon.index];
    const bool guided = !weapon.path && (weapon.flight == Flight::homing || weapon.flight == Flight::cruise);
    if (!guided || weapon.steer_floor > 0 || model.world.atmosphere != Atmosphere::none) continue;
    warnings.push_back(
        fmt::format("raid {} cannot steer, because there is no air and its weapon has no steer_floor",
                    in_quotes(raid.name)));
  }
  if (model.tick_rate < 10) {
    warnings.emplace_back(
        "below a tick_rate of 10, shots can miss, because hits are swept along straight lines");
  }
  for (const TimedCommand& timed : model.commands) {
    if (!too_late(timed.time)) continue;
    warnings.push_back(fmt::format("the command '{}' is at {:g} s, but the battle ends at {:g} s",
                                   name_of(timed.command.action), timed.time, model.duration));
  }
  for (const UnitSpec& unit : model.unit) {
    const Place& at = unit.position;
    const bool on_map = at.x >= 0 && at.y >= 0 && at.x <= model.world.size.x && at.y <= model.world.size.y;
    if (on_map || model.types[unit.type.index].domain == Domain::air) continue;
    warnings.push_back(
        fmt::format("unit {} stands off the map, at [{}, {}]", in_quotes(unit.name), at.x, at.y));
  }
  constexpr std::size_t most = 10;
  if (const std::size_t count = warnings.size(); count > most) {
    warnings.resize(most);
    warnings.push_back(fmt::format("and {} more", count - most));
  }
  return warnings;
}

}  // namespace volley::scenario
