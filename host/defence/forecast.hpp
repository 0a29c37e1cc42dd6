// Where a track is expected to go.
#pragma once

#include <array>
#include <optional>

#include "host/defence/reports.hpp"

namespace volley::defence {

/// How a recognised type of threat behaves, from the catalogue.
struct Habits {
  // clang-format off
  VOLLEY_STATE(Habits,
    (float, drag),
    (float, climb_time, 4),  ///< Seconds for which a straight forecast keeps the present climb or dive.
    (bool, falls),
    (bool, boosts),
    (bool, weaves),
    (bool, wobbles),
    (bool, hunts_radars),
    (int, unit_type, -1))    ///< An aircraft's, or -1 for a projectile.
  // clang-format on

  [[nodiscard]] bool aircraft() const { return unit_type >= 0; }
};

Habits habits_of(const state::Plot& plot, const Rulebook& rules);

/// Seconds after some moment. It is empty if `to` is before `from`.
struct Interval {
  float from = 0;
  float to = -1;

  [[nodiscard]] bool empty() const { return !(from <= to); }
};

/// A straight line or a falling arc. Its times are seconds after the moment last given to set_time().
class Forecast {
 public:
  void make(double time, const Vec3& position, const Vec3& velocity, const Habits& habits,
            const Physics& physics, const scenario::Ground& map);
  void set_time(double now) { elapsed = static_cast<float>(now - made); }

  /// An arc is costly to make, so it is kept while it is young and the track stays on it.
  [[nodiscard]] bool still_fits(const Vec3& position) const;
  [[nodiscard]] Vec3 at(float time) const;
  /// When it meets the ground, or the forecast gives out.
  [[nodiscard]] float end() const { return span - elapsed; }
  /// The same, by the battle's clock.
  [[nodiscard]] double end_time() const { return made + span; }
  /// The height of an arc's top, passed or to come.
  [[nodiscard]] float peak() const { return top; }
  /// When an arc last sinks through a height. Negative if that is past.
  [[nodiscard]] float sinks_through(float z) const;
  /// The part of `during` for which it may be within a level distance of a point. Exact for a line.
  [[nodiscard]] Interval near(const Vec3& point, float radius, Interval during) const;
  [[nodiscard]] bool sound() const { return steps >= 0 && steps <= max_steps; }

 private:
  static constexpr int max_steps = 24;

  void make_line(const Habits& habits, const scenario::Ground& map);
  void make_arc(const Habits& habits, const Physics& physics, const scenario::Ground& map);

  using Points = std::array<Vec3, max_steps + 1>;
  // clang-format off
  VOLLEY_STATE(Forecast,
    (double, made),
    (float, elapsed),
    (float, span),
    (float, climb_time),
    (float, step_time, 1),
    (float, sag),   ///< Bends the chord between two points of an arc into a parabola.
    (float, top),
    (int, steps),   ///< 0 for a line.
    (Vec3, start_velocity),
    (Points, points))
  // clang-format on
};

/// Follows a falling body's arc backwards to the ground. Nothing if it does not get there.
std::optional<Vec3> trace_back(Vec3 position, Vec3 velocity, float drag, const Physics& physics,
                               const scenario::Ground& map);

/// Seconds for a body to sink to `height` below itself with no air.
float fall_time(float height, float climb, float gravity);

/// The first time in `during` at which something that takes `flight(point)` seconds to get to a point meets
/// the forecast. Nothing if it never does, or would be there early even at the start.
template <class Flight>
std::optional<float> first_meeting(const Forecast& forecast, Interval during, const Flight& flight) {
  constexpr int samples = 10;
  constexpr int refinements = 3;
  if (during.empty()) return {};
  const auto spare = [&](float time) { return time - flight(forecast.at(time)); };
  float before = during.from;
  float short_by = spare(before);
  if (short_by > 0) return {};
  for (int sample = 1; sample <= samples; ++sample) {
    float after = during.from + (during.to - during.from) * static_cast<float>(sample) / samples;
    float over_by = spare(after);
    if (over_by > 0) {
      const auto secant = [&] { return before - (after - before) * short_by / (over_by - short_by); };
      for (int round = 0; round < refinements; ++round) {
        const float time = secant();
        const float left = spare(time);
        (left > 0 ? after : before) = time;
        (left > 0 ? over_by : short_by) = left;
      }
      return secant();
    }
    before = after;
    short_by = over_by;
  }
  return {};
}

}  // namespace volley::defence
