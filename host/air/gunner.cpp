#include "host/air/gunner.hpp"

#include <limits>

#include "host/air/senses.hpp"

namespace volley::air {

Gunner::Gunner(Field field, const Unit& self, scenario::Skill grade)
    : index_(index_of(field, self)),
      phase_(draw_phase(field, self.id)),
      skill_(skill_level(grade)),
      arms_(field.model(), field.type_of(self), true) {}

Id Gunner::nearest_target(Field field, const Unit& self, std::vector<UnitIndex>& scratch) const {
  if (arms_.reach() <= 0) return 0;
  field.units_near(self.position, arms_.reach(), scratch);
  Id nearest = 0;
  float least = std::numeric_limits<float>::infinity();
  for (const UnitIndex index : scratch) {
    const Unit& other = field.units()[index];
    if (other.team == self.team || !other.working()) continue;
    const float range = distance(self.position, other.position);
    if (range < least && arms_.in_range(field, self, other) &&
        in_plain_sight(field, self, other, eye_range(field.model().world, skill_))) {
      least = range;
      nearest = other.id;
    }
  }
  return nearest;
}

Round Gunner::decide(Field field, std::vector<UnitIndex>& scratch) {
  const bool looking = each_second(field, phase_);
  if (!looking && target_ == 0 && !arms_.firing()) return {};
  Unit& self = field.units()[index_];
  // This also silences a paratrooper in the air, and a unit that an embedding game moves.
  if (!self.working() || self.hold_fire || self.driver != world::Driver::route) {
    target_ = 0;
    arms_.cease_fire(field);
    return {};
  }
  if (looking) target_ = nearest_target(field, self, scratch);
  if (target_ != 0 && !arms_.firing()) {
    const Unit& target = *field.find(target_);
    if (target.working()) arms_.start_burst(field, arms_.choose(field, self, target), target_);
  }
  return arms_.fire(field, self, skill_);
}

void Gunner::hash(kernels::Hasher& hasher) const {
  hasher.add(index_, phase_, skill_, target_);
  arms_.hash(hasher);
}

}  // namespace volley::air
