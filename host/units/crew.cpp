#include "host/units/crew.hpp"

#include <algorithm>

namespace volley::units {
namespace {

/// A cloud is a flattened ball. Stretching heights makes it a sphere.
Vec3 stretched(const scenario::CloudSpec& cloud, const Vec3& from_centre) {
  return raised(level(from_centre), from_centre.z * 2 * cloud.radius / cloud.thickness);
}

bool cloud_between(const Field& field, const scenario::CloudSpec& cloud, const Vec3& from, const Vec3& to) {
  const Vec3 centre = field.locate(cloud.position);
  const Vec3 start = stretched(cloud, from - centre);
  const Vec3 path = stretched(cloud, to - centre) - start;
  const float part = bounded(-dot(start, path) / greater(dot(path, path), 1e-12F), 0.0F, 1.0F);
  return length(start + path * part) < cloud.radius;
}

}  // namespace

bool deep_in_cloud(const Field& field, const Unit& observer) {
  return std::ranges::any_of(field.model().world.cloud, [&](const scenario::CloudSpec& cloud) {
    // The margin leaves the exact edge to cloud_between().
    return length(stretched(cloud, centre_of(observer) - field.locate(cloud.position))) <
           0.99F * cloud.radius;
  });
}

bool in_plain_sight(const Field& field, const Unit& observer, const Unit& other, float range) {
  return distance(observer.position(), other.position()) <= range &&
         clear_view(field, centre_of(observer), centre_of(other));
}

bool clear_view(const Field& field, const Vec3& from, const Vec3& to) {
  const auto& clouds = field.model().world.cloud;
  return std::none_of(
             clouds.begin(), clouds.end(),
             [&](const scenario::CloudSpec& cloud) { return cloud_between(field, cloud, from, to); }) &&
         field.ground().in_sight(from, to);
}

}  // namespace volley::units
