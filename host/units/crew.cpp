#include "host/units/crew.hpp"

#include <algorithm>

namespace volley::units {
namespace {

/// A cloud is a flattened ball. Stretching heights makes it a sphere.
bool cloud_between(const Field& field, const scenario::CloudSpec& cloud, const Vec3& from, const Vec3& to) {
  const Vec3 centre = field.locate(cloud.position);
  const auto stretched = [&](const Vec3& point) {
    return raised(level(point - centre), (point.z - centre.z) * 2 * cloud.radius / cloud.thickness);
  };
  const Vec3 start = stretched(from);
  const Vec3 path = stretched(to) - start;
  const float part = bounded(-dot(start, path) / greater(dot(path, path), 1e-12F), 0.0F, 1.0F);
  return length(start + path * part) < cloud.radius;
}

}  // namespace

bool in_plain_sight(const Field& field, const Unit& observer, const Unit& other, float range) {
  if (distance(observer.position(), other.position()) > range) return false;
  const Vec3 from = centre_of(observer);
  const Vec3 to = centre_of(other);
  const auto& clouds = field.model().world.cloud;
  return std::none_of(
             clouds.begin(), clouds.end(),
             [&](const scenario::CloudSpec& cloud) { return cloud_between(field, cloud, from, to); }) &&
         field.ground().in_sight(from, to);
}

}  // namespace volley::units
