// Where a member of the group is going, and where troops can cut it off.
#pragma once

#include <array>

#include "host/director/orders.hpp"

namespace volley::director {

/// A forecast of a unit's level movement: along its next few legs, and then at rest.
class Course {
 public:
  /// `bound_for` is where a unit that has never had a route is about to be sent.
  Course(const Field& field, const Unit& unit, const std::optional<Vec3>& bound_for = {});

  [[nodiscard]] Vec3 at(float seconds) const;

  struct Meeting {
    Vec3 place;
    bool in_time = false;  ///< The chaser gets there before the unit has finished its course.
  };
  /// The first place at which a chaser that sets off after `delay` seconds can be within `gap` of the unit,
  /// by going straight. If there is none, it is where the unit will stop.
  [[nodiscard]] Meeting meet(const Vec3& from, float speed, float gap, float delay = 0) const;

 private:
  struct Corner {
    Vec3 place;
    float seconds = 0;
  };
  void add(const Vec3& place, float speed);

  std::array<Corner, 8> corners_;
  std::size_t count_ = 1;
};

}  // namespace volley::director
