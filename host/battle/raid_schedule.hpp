#pragma once

#include "host/battle/networks.hpp"

namespace volley::battle {

/// Starts raids, and starts again those that repeat.
class RaidSchedule {
 public:
  RaidSchedule(Core& core, Errands& errands) : core_(core), errands_(errands) {}

  /// A raid that is already repeating counts its `every` and `times` afresh from this start.
  void begin(std::size_t raid, double start);
  void repeat_due();
  /// The next tick in which one starts again.
  [[nodiscard]] std::uint32_t next_tick() const;

  /// Throws state::Fault if the repeats of a save could not belong to its scenario.
  void check() const;

 private:
  [[nodiscard]] double next_start(const Repeat& repeat) const;
  [[nodiscard]] bool is_over(const Repeat& repeat) const;
  void start_round(Repeat& repeat);

  Core& core_;
  Errands& errands_;
};

}  // namespace volley::battle
