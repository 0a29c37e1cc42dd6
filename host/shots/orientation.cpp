#include <Eigen/Geometry>

#include "volley/views.hpp"

namespace volley {

Quaternion orientation(Vec3 velocity, Vec3 acceleration, float gravity, float heading) {
  constexpr float radians_per_degree = 0.0174532925F;
  constexpr float degrees_per_g = 3;
  const float run = length(level(velocity));
  // Near the vertical, the heading of the velocity is only noise.
  const float yaw = run > 1e-3F * magnitude(velocity.z) ? heading_of(velocity) : heading;
  const float pitch = atan2_degrees(velocity.z, run);
  const Vec3 top = along_heading(yaw) * -sin_degrees(pitch) + Vec3{0, 0, cos_degrees(pitch)};
  const float lift = dot(acceleration + Vec3{0, 0, gravity}, top) / greater(gravity, 1.0F);
  const float nose_up = bounded(lift * degrees_per_g, -12.0F, 12.0F);
  const Eigen::Quaternionf turn =
      Eigen::AngleAxisf(-yaw * radians_per_degree, Eigen::Vector3f::UnitZ()) *
      Eigen::AngleAxisf((pitch + nose_up) * radians_per_degree, Eigen::Vector3f::UnitX());
  return {turn.w(), turn.x(), turn.y(), turn.z()};
}

}  // namespace volley
