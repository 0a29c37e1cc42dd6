#pragma once

#include <vector>

#include "host/units/forces.hpp"
#include "kernels/scene.hpp"

namespace volley::units {

/// A world's shields. Their strengths are in the units' columns, and all that is kept here is a cache.
/// A `team` is the one whose shot is in question, and a `fraction` is of the tick that was last moved.
class Shields {
 public:
  Shields(Forces& forces, state::EventLog& log) : forces_(forces), log_(log) { forces.shields = this; }
  Shields(const Shields&) = delete;
  Shields& operator=(const Shields&) = delete;
  ~Shields() = default;

  [[nodiscard]] bool in_use() const { return !domes_.empty(); }
  [[nodiscard]] kernels::Crowd crowd() const { return {domes_, index_.trees()}; }

  /// After the units have moved: recharges the shields, and brings their domes up to date.
  Forces::Moved follow(kernels::Tasks& tasks);
  /// After the units have been filled in from outside.
  void rebuild();

  /// The first shield that is up of those that a shot crosses inward on its way to the end of the tick, or
  /// no_row.
  [[nodiscard]] Row first_crossed(std::uint8_t team, const Vec3& from, const Vec3& to, float fraction) const;
  /// The shield that stands between a blast and a unit, or no_row.
  [[nodiscard]] Row sheltering(std::uint8_t team, const Vec3& blast, Row row, float fraction) const;
  /// A point, moved on by any shield that has come over it since that fraction of the tick.
  [[nodiscard]] Vec3 kept_outside(std::uint8_t team, const Vec3& point, float fraction) const;
  /// Charges a shield for what it has stopped.
  void absorb(Row row, float potency, Id shot);

 private:
  template <class Visitor>
  void each_up(std::uint8_t team, const kernels::Box& box, const Visitor& visit) const;
  [[nodiscard]] kernels::Body dome_of(const Unit& owner) const;
  void add_new();
  void recharge(const MutableUnit& owner);

  Forces& forces_;
  state::EventLog& log_;
  Row rows_seen_ = 0;
  std::vector<Row> owners_;  ///< Of each dome.
  std::vector<kernels::Body> domes_;
  kernels::SpaceIndex index_;
};

}  // namespace volley::units
