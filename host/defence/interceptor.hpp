#pragma once

#include <array>
#include <optional>

#include "host/defence/forecast.hpp"

namespace volley::defence {

/// Missiles on the data link form the outer layer, and guns and beam riders the inner. Neither waits for
/// the other.
enum Layer : std::uint8_t { outer, inner };
inline constexpr std::array layers{outer, inner};

/// What the network knows of one of its own weapons: what it is for, where it reaches, and how soon.
class Interceptor {
 public:
  Interceptor(int weapon, const Rulebook& rules);

  [[nodiscard]] int weapon() const { return weapon_; }
  [[nodiscard]] const scenario::InterceptorSpec& spec() const { return *spec_; }
  [[nodiscard]] scenario::Guidance guidance() const { return spec_->guidance; }
  [[nodiscard]] Layer layer() const { return guidance() >= scenario::Guidance::beam ? inner : outer; }
  /// Bit n: it is fired at some tracks of ThreatClass n.
  [[nodiscard]] std::uint8_t classes() const;
  [[nodiscard]] bool takes(ThreatClass threat, const Habits& habits, float peak) const;
  [[nodiscard]] float reach(const Habits& habits) const {
    const float stated = habits.weaves ? spec_->reach * spec_->weaver_reach : spec_->reach;
    return beam_range_ > 0 ? lesser(stated, beam_range_) : stated;
  }
  /// The longest flight that it can be trusted with.
  [[nodiscard]] float endurance() const { return endurance_; }

  /// A missile would pass this point before it had linked up and found its target. It can still meet an
  /// aircraft there, by homing from the rail.
  [[nodiscard]] bool too_near_to_link(const Vec3& offset) const {
    return dot(offset, offset) < blind_range_ * blind_range_;
  }

  /// Seconds from launch to a point, given from the launcher. It keeps rising beyond the envelope.
  [[nodiscard]] float flight_time(const Vec3& offset) const;
  /// Seconds more for a missile that has flown a distance, and now has this speed.
  [[nodiscard]] float time_to_go(float flown, float speed, const Vec3& offset) const;

  /// When a shot fired now from `from` would meet a track, if that is inside the envelope and the deadline.
  [[nodiscard]] std::optional<float> meeting(const Vec3& from, const Forecast& forecast, const Habits& habits,
                                             float deadline) const;
  /// How long such a shot can wait, which may be negative. Nothing if the path misses the envelope.
  [[nodiscard]] std::optional<float> last_launch(const Vec3& from, const Forecast& forecast,
                                                 const Habits& habits, float deadline) const;

 private:
  static constexpr int rows = 5;      ///< Evenly spaced in the sine of the elevation.
  static constexpr int columns = 33;  ///< Evenly spaced in the root of the distance.

  void fly_out(int row, const scenario::Weapon& type, const Rulebook& rules);
  [[nodiscard]] float look_up(float range, float sine) const;
  [[nodiscard]] bool encloses(const Vec3& offset, const Habits& habits) const;

  const scenario::InterceptorSpec* spec_;
  int weapon_;
  std::uint8_t prey_ = 0;  ///< Bit n is Prey n.
  float furthest_;
  float blind_range_ = 0;
  float endurance_;
  float beam_range_ = 0;  ///< 0 unless it is a beam, which takes no time and has no table.
  std::array<std::array<float, columns>, rows> times_{};
};

}  // namespace volley::defence
