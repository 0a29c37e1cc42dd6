#pragma once

#include <optional>
#include <span>
#include <vector>

#include "host/battle/census.hpp"

namespace volley::battle {

/// Tests the conditions of triggers and victories. They see a world only as it stands between two ticks, so
/// it makes no difference whether they are tested at the end of one or the start of the next.
class Script {
 public:
  Script(Core& core, const Groups& groups);

  /// The scenario has a condition. If it has none, the other functions but check() need not be called.
  [[nodiscard]] bool in_use() const { return in_use_; }

  /// The numbers of the triggers that fire in the tick that is about to start.
  std::span<const std::uint32_t> due();
  /// Counts a firing, and reports it.
  void note_firing(std::uint32_t trigger);
  /// At the end of a tick: names the winner, if a victory condition is true.
  void judge();

  /// Throws state::Fault if the triggers or the winner of a save could not belong to its scenario.
  void check() const;
  void rebuild() { census_.forget(); }

 private:
  [[nodiscard]] bool is_true(const scenario::Condition& condition, std::uint32_t ticks) const;
  [[nodiscard]] double value_of(const scenario::Query& query, std::uint32_t ticks) const;
  [[nodiscard]] bool all_are(const scenario::Subject& subject, Standing one, Standing other) const;
  [[nodiscard]] double health_of(const scenario::Subject& subject) const;
  [[nodiscard]] std::optional<Vec3> place_of(const scenario::Subject& subject) const;
  [[nodiscard]] int count_near(const scenario::Subject& who, const Vec3& place, float radius) const;

  Core& core_;
  const Groups& groups_;
  Census census_;
  bool in_use_;
  std::vector<std::uint32_t> due_;
};

}  // namespace volley::battle
