// What pilots and gunners can see.
#pragma once

#include <span>

#include "host/air/nearest.hpp"
#include "host/air/pilot.hpp"

namespace volley::air {

/// The lesser of the visibility and 5 to 10 scaled nautical miles, by skill.
float eye_range(const scenario::WorldSpec& world, float skill);

/// Within a range, with no ground or cloud in the way.
bool in_plain_sight(Field field, const Unit& observer, const Unit& other, float range);

/// Whether this tick's look, by radar, ground sensors or eyes, finds a unit.
bool sees(Field field, const Pilot& pilot, const Unit& other);

/// Sorts of target.
enum class Layer : std::uint8_t { air, air_defence, ground };

Layer layer_of(Field field, const Unit& unit);

/// Where every team's working units were at most a second ago, to tell pilots which ones to look at.
class Lookout {
 public:
  /// A pilot weighs this many enemies of each sort at a look.
  static constexpr std::size_t attention = 16;

  /// The nearest enemies of one sort that might be seen, nearest first. Valid until the next call.
  std::span<const Nearest::Found> nearest(Field field, const Pilot& pilot, Layer layer);
  [[nodiscard]] std::uint64_t examined() const { return index_.examined(); }

 private:
  void refresh(Field field);

  Nearest index_;
  std::uint32_t stale_at_ = 0;
  float greatest_echo_ = 0;
};

}  // namespace volley::air
