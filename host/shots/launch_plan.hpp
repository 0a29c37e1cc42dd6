// Whether a shot can be launched, and how it leaves.
#pragma once

#include "host/shots/armoury.hpp"
#include "host/state/clock.hpp"
#include "host/state/launch_order.hpp"

namespace volley::shots {

class RouteBook;

/// Ids are 32 bits, and the last of them are kept for units.
inline constexpr Id last_shot_id = 0xFFF00000;

/// Fills in the spawn of the shot that takes the clock's next id, with `in_flight` others in the air. Returns
/// why its launch is refused, or null. With no `routes`, only that answer is of use.
const char* plan_launch(const Armoury& armoury, const state::Clock& clock, std::uint64_t in_flight,
                        const state::LaunchOrder& order, RouteBook* routes, kernels::Spawn& spawn);

/// Tells the writer of a list of launches which will be refused and what ids the rest will have, provided
/// that the list is obeyed before anything else is launched or spawned.
class LaunchForecast {
 public:
  LaunchForecast(const Armoury& armoury, const state::Clock& clock, std::uint64_t in_flight)
      : armoury_(&armoury), clock_(clock), in_flight_(in_flight) {}

  /// Why the shot would be refused if it were the next, or null.
  [[nodiscard]] const char* refusal(const state::LaunchOrder& order) const {
    kernels::Spawn spawn;
    return plan_launch(*armoury_, clock_, in_flight_, order, nullptr, spawn);
  }

  /// The shot's id, or 0 if it will be refused.
  Id add(const state::LaunchOrder& order) {
    if (refusal(order) != nullptr) return 0;
    ++in_flight_;
    return clock_.next_id++;
  }

 private:
  const Armoury* armoury_;
  state::Clock clock_;
  std::uint64_t in_flight_;
};

}  // namespace volley::shots
