#include "host/pilots/senses.hpp"

#include <utility>

namespace volley::pilots {
namespace {

/// The chance that one look takes in the blind cone.
constexpr float rookie_checks_behind = 0.15F;
constexpr float ace_checks_behind = 0.85F;

bool on_instruments(const Unit& self, const Unit& other, float range, float ahead) {
  const scenario::AircraftSpec& spec = self.aircraft();
  if (!other.aloft()) return range < spec.sensor_range;
  return range < spec.radar_range * other.echo() &&
         (spec.radar_cone >= 180 || ahead >= cos_degrees(spec.radar_cone));
}

}  // namespace

bool sees(const Field& field, const Pilot& pilot, const Unit& other) {
  const Unit self = field.unit(pilot.row);
  const Vec3 offset = other.position() - self.position();
  const float ahead = dot(nose_of(self), unit(offset));
  if (on_instruments(self, other, length(offset), ahead)) {
    return field.ground().in_sight(centre_of(self), centre_of(other));
  }
  if (self.aircraft().blind_cone > 0 && -ahead > cos_degrees(self.aircraft().blind_cone)) {
    const float chance = by_skill(rookie_checks_behind, ace_checks_behind, pilot.skill);
    if (roll(field, pilot.id, Draw::check_behind) >= chance) return false;
  }
  return in_plain_sight(field, self, other, eye_range(field.model().world, pilot.skill));
}

bool on_sensors(const Field& field, const Unit& self, const Unit& other) {
  const Vec3 offset = other.position() - self.position();
  return on_instruments(self, other, length(offset), dot(nose_of(self), unit(offset))) &&
         field.ground().in_sight(centre_of(self), centre_of(other));
}

std::span<const kernels::Neighbour> Survey::nearest(const Field& field, const Pilot& eyes, Sort sort) {
  if ((quarry_.sorts & units::bit_of(sort)) == 0) return {};
  List& list = lists_[static_cast<std::size_t>(sort)];
  if (std::exchange(list.eyes, eyes.row) != eyes.row) {
    const Unit self = field.unit(eyes.row);
    const float instruments = sort == Sort::air ? self.aircraft().radar_range * field.greatest_echo()
                                                : self.aircraft().sensor_range;
    const kernels::Wanted wanted{quarry_.teams, units::bit_of(sort), quarry_.kinds};
    const float radius = greater(instruments, eye_range(field.model().world, eyes.skill));
    list.count = field.nearest(wanted, self.position(), radius).several(list.enemies).size();
  }
  return std::span(list.enemies).first(list.count);
}

}  // namespace volley::pilots
