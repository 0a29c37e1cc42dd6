#include "host/air/senses.hpp"

#include <algorithm>

namespace volley::air {
namespace {

constexpr float nautical_mile = 185.2F;
/// The chance that one look takes in the blind cone.
constexpr float rookie_checks_behind = 0.15F;
constexpr float ace_checks_behind = 0.85F;

/// A cloud is a flattened ball. Stretching heights makes it a sphere.
bool cloud_between(Field field, const scenario::CloudSpec& cloud, const Vec3& from, const Vec3& to) {
  const Vec3 centre = field.locate(cloud.position);
  const auto stretched = [&](const Vec3& point) {
    return raised(level(point - centre), (point.z - centre.z) * 2 * cloud.radius / cloud.thickness);
  };
  const Vec3 start = stretched(from);
  const Vec3 path = stretched(to) - start;
  const float part = bounded(-dot(start, path) / greater(dot(path, path), 1e-12F), 0.0F, 1.0F);
  return length(start + path * part) < cloud.radius;
}

/// The share of a radar's range at which it sees a type.
float echo_of(const scenario::UnitType& type) { return type.signature / (1 + type.jamming); }

bool on_instruments(Field field, const Pilot& pilot, const Unit& other, float range, float ahead) {
  const scenario::AircraftSpec& spec = pilot.spec();
  if (other.domain != Domain::air) return range < spec.sensor_range;
  return range < spec.radar_range * echo_of(field.type_of(other)) &&
         (spec.radar_cone >= 180 || ahead >= cos_degrees(spec.radar_cone));
}

std::uint32_t lookout_group(std::size_t team, Layer layer) {
  return static_cast<std::uint32_t>(team) * 3 + static_cast<std::uint32_t>(layer);
}

}  // namespace

float eye_range(const scenario::WorldSpec& world, float skill) {
  return lesser(world.visibility, nautical_mile * by_skill(5, 10, skill));
}

bool in_plain_sight(Field field, const Unit& observer, const Unit& other, float range) {
  if (distance(observer.position, other.position) > range) return false;
  const Vec3 from = centre_of(observer);
  const Vec3 to = centre_of(other);
  const auto& clouds = field.model().world.cloud;
  return std::none_of(
             clouds.begin(), clouds.end(),
             [&](const scenario::CloudSpec& cloud) { return cloud_between(field, cloud, from, to); }) &&
         field.ground().in_sight(from, to);
}

bool sees(Field field, const Pilot& pilot, const Unit& other) {
  const Unit& self = pilot.self(field);
  const Vec3 offset = other.position - self.position;
  const float ahead = dot(nose_of(self), unit(offset));
  if (on_instruments(field, pilot, other, length(offset), ahead)) {
    return field.ground().in_sight(centre_of(self), centre_of(other));
  }
  if (pilot.spec().blind_cone > 0 && -ahead > cos_degrees(pilot.spec().blind_cone)) {
    const float chance = by_skill(rookie_checks_behind, ace_checks_behind, pilot.skill);
    if (roll(field, pilot.id, Draw::check_behind) >= chance) return false;
  }
  return in_plain_sight(field, self, other, eye_range(field.model().world, pilot.skill));
}

Layer layer_of(Field field, const Unit& unit) {
  if (unit.domain == Domain::air) return Layer::air;
  const scenario::UnitType& type = field.type_of(unit);
  return type.radar || !type.launchers.empty() ? Layer::air_defence : Layer::ground;
}

void Lookout::refresh(Field field) {
  stale_at_ = field.tick() + static_cast<std::uint32_t>(field.model().tick_rate);
  greatest_echo_ = 0;
  index_.clear();
  for (const Unit& unit : field.units()) {
    if (!unit.working()) continue;
    index_.add(lookout_group(unit.team, layer_of(field, unit)), index_of(field, unit), unit.position);
    if (unit.domain == Domain::air) greatest_echo_ = greater(greatest_echo_, echo_of(field.type_of(unit)));
  }
  index_.build();
}

std::span<const Nearest::Found> Lookout::nearest(Field field, const Pilot& pilot, Layer layer) {
  if (field.tick() >= stale_at_) refresh(field);
  const Unit& self = pilot.self(field);
  const scenario::AircraftSpec& spec = pilot.spec();
  const float instruments = layer == Layer::air ? spec.radar_range * greatest_echo_ : spec.sensor_range;
  index_.begin(self.position, greater(instruments, eye_range(field.model().world, pilot.skill)), attention);
  for (std::size_t team = 0; team < field.model().teams.size(); ++team) {
    if (team != self.team) index_.search(lookout_group(team, layer));
  }
  return index_.found();
}

}  // namespace volley::air
