#include "host/defence/interceptor.hpp"

#include <algorithm>

namespace volley::defence {
namespace {

constexpr unsigned hunter_bit = 1U << static_cast<unsigned>(scenario::Prey::radar_hunter);
/// A missile needs this long after it links up to find its target.
constexpr float least_homing_time = 0.5F;

/// The speed that the first two burns have given by a time. The second pulse lights during final homing.
float impulse(const scenario::Weapon& type, float time) {
  return type.boost_thrust * lesser(time, type.boost_time) +
         type.sustain_thrust * bounded(time - type.boost_time, 0.0F, type.sustain_time);
}

/// Seconds that a vertical launch loses in turning over to level flight, which it does during its boost.
float turn_over_time(const scenario::Weapon& type) {
  return lesser(0.1F + 0.6F * (type.speed + impulse(type, 1)) / greater(type.steer_limit, 1.0F), 3.0F);
}

}  // namespace

Interceptor::Interceptor(int weapon, const Rulebook& rules)
    : spec_(&*rules.weapons[weapon].interceptor),
      weapon_(weapon),
      furthest_(length(Vec3{spec_->reach, spec_->ceiling, 0})),
      endurance_(0.95F * rules.weapons[weapon].life) {
  for (const scenario::Prey prey : spec_->against) prey_ |= 1U << static_cast<unsigned>(prey);
  if (rules.weapons[weapon].flight == scenario::Flight::beam) {
    // The margin is for how far the target moves while the beam is on its way.
    beam_range_ = 0.95F * rules.weapons[weapon].range;
    return;
  }
  for (int row = 0; row < rows; ++row) fly_out(row, rules.weapons[weapon], rules);
}

/// Flies a straight line at one elevation, and notes when each column's distance is passed.
void Interceptor::fly_out(int row, const scenario::Weapon& type, const Rulebook& rules) {
  const float sine = static_cast<float>(row) / (rows - 1);
  const float step = greater(lesser(0.25F, type.life / 32), type.life / 400);
  const float blind_time = layer() == outer && row == 0 ? rules.spec->link_delay + least_homing_time : 0;
  const float turning = type.vertical_launch ? turn_over_time(type) * (1 - sine) : 0;
  float time = 0;
  float flown = 0;
  float speed = type.speed;
  float top_speed = speed;
  for (int column = 1; column < columns;) {
    const float density = rules.physics.density(rules.physics.sea_level + sine * flown);
    float next =
        speed + impulse(type, time + step) - impulse(type, time) - rules.physics.gravity * sine * step;
    next = greater(next, 0.0F) / (1 + type.drag * density * speed * step);
    top_speed = greater(top_speed, next);
    // A missile that has lost most of its speed can no longer manoeuvre, so it is taken to crawl.
    const bool spent = time > type.life || next < top_speed / 3;
    const float pace = spent ? 1.0F : greater((speed + next) / 2, 1e-3F);
    for (; column < columns; ++column) {
      const float place = static_cast<float>(column) / (columns - 1);
      const float ahead = furthest_ * place * place - flown;
      if (!spent && ahead > pace * step) break;
      times_[row][column] = turning + time + ahead / pace;
    }
    flown += pace * step;
    time += step;
    speed = next;
    if (time <= blind_time) blind_range_ = flown;
  }
}

std::uint8_t Interceptor::classes() const {
  return (prey_ & 0xFU) | ((prey_ & hunter_bit) != 0 ? 1U << static_cast<unsigned>(ThreatClass::cm) : 0U);
}

bool Interceptor::takes(ThreatClass threat, const Habits& habits, float peak) const {
  const unsigned is = 1U << static_cast<unsigned>(threat) | (habits.hunts_radars ? hunter_bit : 0U);
  return (prey_ & is) != 0 && (spec_->least_peak == 0 || (habits.falls && peak >= spec_->least_peak));
}

float Interceptor::look_up(float range, float sine) const {
  const float across = lesser(root(range / furthest_) * (columns - 1), 1e4F);
  const float up = bounded(sine, 0.0F, 1.0F) * (rows - 1);
  const int column = std::min(static_cast<int>(across), columns - 2);
  const int row = std::min(static_cast<int>(up), rows - 2);
  const auto along = [&](const std::array<float, columns>& times) {
    return times[column] + (times[column + 1] - times[column]) * (across - static_cast<float>(column));
  };
  const float lower = along(times_[row]);
  return lower + (along(times_[row + 1]) - lower) * (up - static_cast<float>(row));
}

float Interceptor::flight_time(const Vec3& offset) const {
  const float range = greater(length(offset), 1e-3F);
  return look_up(range, offset.z / range);
}

float Interceptor::time_to_go(float flown, float speed, const Vec3& offset) const {
  const float range = greater(length(offset), 1e-3F);
  const float sine = offset.z / range;
  const float so_far = look_up(flown, sine);
  // The table gives the shape of the remaining flight, and the missile's own speed corrects its scale.
  const float probe = furthest_ / 200;
  const float table_speed = probe / greater(look_up(flown + probe, sine) - so_far, 1e-6F);
  const float by_table = (look_up(flown + range, sine) - so_far) * table_speed / greater(speed, 1.0F);
  return bounded(by_table, range / greater(3 * speed, 1.0F), 1.5F * range / greater(speed, 1.0F));
}

bool Interceptor::encloses(const Vec3& offset, const Habits& habits) const {
  const float least = habits.aircraft() ? spec_->least_range : greater(spec_->least_range, blind_range_);
  const float level_squared = offset.x * offset.x + offset.y * offset.y;
  if (beam_range_ > 0 && length(offset) > beam_range_) return false;
  return offset.z <= spec_->ceiling && (spec_->floor == 0 || offset.z >= spec_->floor) &&
         level_squared <= reach(habits) * reach(habits) &&
         level_squared + offset.z * offset.z >= least * least;
}

std::optional<float> Interceptor::meeting(const Vec3& from, const Forecast& forecast, const Habits& habits,
                                          float deadline) const {
  Interval during = forecast.near(from, reach(habits), {0, lesser(deadline, endurance_)});
  // Most of an arc lies above the ceiling, and need not be searched.
  if (habits.falls && forecast.at(0).z > from.z + spec_->ceiling)
    during.from = forecast.sinks_through(from.z + spec_->ceiling);
  const auto time =
      first_meeting(forecast, during, [&](const Vec3& point) { return flight_time(point - from); });
  return time && encloses(forecast.at(*time) - from, habits) ? time : std::nullopt;
}

std::optional<float> Interceptor::last_launch(const Vec3& from, const Forecast& forecast,
                                              const Habits& habits, float deadline) const {
  constexpr int samples = 16;
  constexpr int halvings = 5;
  const Interval during = forecast.near(from, 0.999F * reach(habits), {0, deadline});
  if (during.empty()) return {};
  const auto wait_for = [&](float time) -> std::optional<float> {
    const Vec3 offset = forecast.at(time) - from;
    if (!encloses(offset, habits)) return {};
    const float flight = flight_time(offset);
    return flight <= endurance_ ? std::optional(time - flight) : std::nullopt;
  };

  // Walks back from the deadline. A later meeting allows a later launch, unless the track outruns the
  // missile.
  const float step = (during.to - during.from) / samples;
  std::optional<float> best;
  for (int sample = 0; sample <= samples; ++sample) {
    float time = during.to - step * static_cast<float>(sample);
    if (best && time <= *best) break;
    const std::optional<float> wait = wait_for(time);
    if (!wait) continue;
    if (best && *wait <= *best) break;
    const bool at_edge = !best && sample > 0;
    best = wait;
    float gap = step;
    for (int round = 0; at_edge && round < halvings; ++round) {
      gap /= 2;
      if (const std::optional<float> later = wait_for(time + gap)) {
        time += gap;
        best = greater(*best, *later);
      }
    }
  }
  return best;
}

}  // namespace volley::defence
