#pragma once

#include <memory>

#include "kernels/ground.hpp"
#include "volley/command.hpp"

namespace volley::scenario {

struct Model;

/// A scenario's terrain, as the kernels see it. Immutable, and cheap to copy.
class Ground {
 public:
  explicit Ground(const Model& model);

  /// The height of the ground or the sea, whichever is higher.
  [[nodiscard]] float surface(float x, float y) const { return view_.surface(x, y); }
  [[nodiscard]] float surface(const Vec3& at) const { return surface(at.x, at.y); }
  /// A place with its height filled in.
  [[nodiscard]] Vec3 locate(const Place& place) const {
    return {place.x, place.y, place.z.value_or(surface(place.x, place.y))};
  }
  [[nodiscard]] bool wet(const Vec3& at) const { return view_.land(at.x, at.y) < view_.sea_level; }
  /// No ground stands between two points. It is exact, so no ridge is too narrow to count.
  [[nodiscard]] bool in_sight(const Vec3& from, const Vec3& to) const {
    return view_.heights == nullptr || kernels::in_sight(view_, from, to);
  }
  /// The greatest height by which the surface stands above the segment; negative if it is clear.
  [[nodiscard]] float intrusion(const Vec3& from, const Vec3& to) const {
    return kernels::intrusion(view_, from, to);
  }
  /// The highest surface under the segment.
  [[nodiscard]] float highest(const Vec3& from, const Vec3& to) const {
    return intrusion(level(from), level(to));
  }

  [[nodiscard]] const std::shared_ptr<const kernels::GroundStore>& store() const { return store_; }

 private:
  std::shared_ptr<const kernels::GroundStore> store_;
  kernels::GroundView view_;
};

}  // namespace volley::scenario
