#include "host/air/crews.hpp"

#include <algorithm>

namespace volley::air {

void Crews::enlist(Field field, scenario::Skill grade) {
  const std::span<Unit> units = field.units();
  const std::size_t first_new_pilot = pilots_.size();
  for (; units_seen_ < units.size(); ++units_seen_) {
    Unit& unit = units[units_seen_];
    const scenario::UnitType& type = field.type_of(unit);
    const scenario::UnitSpec* spec = unit.spec >= 0 ? &field.model().unit[unit.spec] : nullptr;
    const scenario::Skill skill = spec != nullptr ? spec->skill : grade;
    if (type.aircraft && (spec == nullptr || spec->piloted)) {
      enlist_pilot(field, unit, skill);
    } else if (!type.slots.empty()) {
      gunners_.emplace_back(field, unit, skill);
    }
  }
  if (pilots_.empty()) return;
  claims_.resize(units.size());
  // A leader may be listed after its wingmen, so they are numbered once everyone is here.
  for (Pilot& pilot : pilots().subspan(first_new_pilot)) {
    if (Pilot* leader = pilot_of(pilot.leader)) pilot.wing = ++leader->wingmen;
  }
}

void Crews::enlist_pilot(Field field, Unit& unit, scenario::Skill grade) {
  Pilot& pilot = pilots_.emplace_back(field, unit, grade);
  if (unit.spec < 0) return;
  const scenario::UnitSpec& spec = field.model().unit[unit.spec];
  if (spec.leader) pilot.leader = field.units()[spec.leader.index].id;
  if (spec.attack) pilot.ordered = field.units()[spec.attack.index].id;
  if (spec.home) pilot.home = field.locate(*spec.home);
  pilot.based = spec.home.has_value();
}

void Crews::dismiss_lost(Field field) {
  const auto lost = [&](UnitIndex index) {
    const Unit& unit = field.units()[index];
    return !unit.alive() || unit.driver == world::Driver::external;
  };
  for (Pilot& pilot : pilots_) {
    if (!lost(pilot.index)) continue;
    release(field, pilot, nullptr);
    if (!pilot.self(field).present) pilot.self(field).velocity = {};
  }
  std::erase_if(pilots_, [&](const Pilot& pilot) { return lost(pilot.index); });
  std::erase_if(gunners_, [&](const Gunner& gunner) { return !field.units()[gunner.index()].alive(); });
}

Pilot* Crews::pilot_of(Id unit) {
  const auto found = std::partition_point(pilots_.begin(), pilots_.end(),
                                          [&](const Pilot& pilot) { return pilot.id < unit; });
  return found != pilots_.end() && found->id == unit ? &*found : nullptr;
}

void Crews::assign(Field field, Pilot& pilot, const Unit& target, const char* reason) {
  if (pilot.target.id == target.id) return;
  release(field, pilot, nullptr);
  pilot.target = {.id = target.id,
                  .index = index_of(field, target),
                  .in_view = true,
                  .seen_at = field.time(),
                  .position = target.position,
                  .velocity = target.velocity};
  ++claims_[pilot.target.index][pilot.self(field).team];
  report(field, EventKind::pilot, pilot.self(field), reason, target.id);
}

void Crews::release(Field field, Pilot& pilot, const char* reason) {
  if (pilot.target.id == 0) return;
  --claims_[pilot.target.index][pilot.self(field).team];
  if (reason != nullptr) report(field, EventKind::pilot, pilot.self(field), reason, pilot.target.id);
  pilot.target = {};
  pilot.awaited = 0;
  pilot.extending = false;
  pilot.manoeuvre = {};
  // The next fight starts afresh, and reports its first state even if the last one ended in it.
  if (pilot.state != State::manual) pilot.state = State::end;
}

void Crews::hash(kernels::Hasher& hasher) const {
  for (const Pilot& pilot : pilots_) pilot.hash(hasher);
  for (const Gunner& gunner : gunners_) gunner.hash(hasher);
}

}  // namespace volley::air
