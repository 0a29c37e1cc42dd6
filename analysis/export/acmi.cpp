#include "analysis/export/acmi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>
#include <unordered_set>

#include "analysis/report/movers.hpp"

namespace volley::analysis {
namespace {

constexpr double metres_per_wm = 10;
/// The map's south-west corner lies at 0 N 0 E, in open sea, where a degree is this long either way.
constexpr double metres_per_degree = 111'320;
/// A unit that stands still is written this often, so that a viewer does not start it moving early.
constexpr std::int32_t idle_milliseconds = 2000;

struct Attitude {
  double pitch = 0;
  double heading = 0;
};

Attitude attitude_along(Vec3 velocity) {
  constexpr double degrees = 180 / std::numbers::pi;
  return {degrees * std::atan2(velocity.z, std::hypot(velocity.x, velocity.y)),
          degrees * std::atan2(velocity.x, velocity.y)};
}

const char* acmi_type(const record::RecordedUnit& unit, const record::UnitState& state) {
  if (unit.domain == Domain::air) return unit.helicopter ? "Air+Rotorcraft" : "Air+FixedWing";
  if (unit.domain == Domain::sea) return "Sea+Watercraft";
  return state.radar_range > 0 ? "Ground+AntiAircraft" : "Ground+Vehicle";
}

class AcmiWriter {
 public:
  AcmiWriter(const record::RecordingInfo& info, files::OutputFile& out) : info_(info), out_(out) {
    out_.write(
        fmt::format("FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime=2000-01-01T12:00:00Z\n"
                    "0,ReferenceLongitude=0\n0,ReferenceLatitude=0\n0,DataSource=Volley\n0,Title={}\n",
                    acmi_text(info.name)));
  }

  /// A launch has no velocity, so a new projectile takes its attitude from the frame that follows.
  void look_ahead(const record::Frame& frame) {
    for (const record::ProjectileState& projectile : frame.projectiles) {
      attitudes_[projectile.id] = attitude_along(projectile.velocity);
    }
  }

  void write(const Event& event) {
    if (event.kind == EventKind::launch) {
      const std::string name = event.weapon == no_weapon ? "" : info_.weapons.at(event.weapon);
      line(event.time, fmt::format("{:x},{},{}", event.id, transform(event.position, attitudes_[event.id]),
                                   identity(name, "Weapon+Missile", event.team)));
    } else if (fate_of(event.kind) != Fate::none) {
      line(event.time, fmt::format("{:x},{}", event.id, transform(event.position, attitudes_[event.id])));
      attitudes_.erase(event.id);
      remove(event, event.kind == EventKind::intercept);
    } else if (event.kind == EventKind::destroy || event.kind == EventKind::despawn) {
      gone_.insert(event.id);
      if (units_.erase(event.id) > 0) remove(event, event.kind == EventKind::destroy);
    }
  }

  void write(const record::Frame& frame) {
    advance(frame.time);
    for (const record::UnitState& unit : frame.units) {
      // A wreck that predates the recording has had no event to put it among the gone.
      if (unit.health > 0 && !gone_.contains(unit.id)) write_unit(frame.time, unit);
    }
    for (const record::ProjectileState& projectile : frame.projectiles) {
      line(frame.time,
           fmt::format("{:x},{}", projectile.id, transform(projectile.position, attitudes_[projectile.id])));
    }
  }

 private:
  struct Written {
    std::string text;
    std::int32_t millisecond = 0;
  };

  /// Time never runs back, whatever the recording says.
  void advance(double time) {
    if (millisecond_of(time) <= now_) return;
    now_ = millisecond_of(time);
    out_.write(fmt::format("#{:.3f}\n", now_ / 1000.0));
  }

  void line(double time, const std::string& text) {
    advance(time);
    out_.write(text);
    out_.write("\n");
  }

  void remove(const Event& event, bool destroyed) {
    if (destroyed) line(event.time, fmt::format("0,Event=Destroyed|{:x}|", event.id));
    line(event.time, fmt::format("-{:x}", event.id));
  }

  void write_unit(double time, const record::UnitState& state) {
    const record::RecordedUnit& unit = *info_.unit(state.id);
    const double pitch =
        unit.domain == Domain::air && !unit.helicopter ? attitude_along(state.velocity).pitch : 0;
    const std::string text =
        fmt::format("{:x},{},Health={:.2f}", unit.id, transform(state.position, {pitch, state.heading}),
                    state.health / 100);
    const auto [last, first] = units_.try_emplace(unit.id);
    if (text == last->second.text && now_ - last->second.millisecond < idle_milliseconds) return;
    last->second = {text, now_};
    line(time, first ? text + "," + identity(unit.name, acmi_type(unit, state), unit.team) : text);
  }

  [[nodiscard]] std::string transform(Vec3 position, Attitude attitude) const {
    const double east = position.x * metres_per_wm;
    const double north = position.y * metres_per_wm;
    const double heading = std::fmod(std::fmod(attitude.heading, 360) + 360, 360);
    return fmt::format("T={0:.7f}|{1:.7f}|{2:.1f}|0|{3:.1f}|{4:.1f}|{5:.1f}|{6:.1f}|{4:.1f}",
                       east / metres_per_degree, north / metres_per_degree,
                       (position.z - info_.sea_level) * metres_per_wm, attitude.pitch, heading, east, north);
  }

  [[nodiscard]] std::string identity(std::string_view name, const char* type, std::uint8_t team) const {
    constexpr std::array colours{"Blue", "Red", "Green", "Orange", "Violet"};
    return fmt::format("Name={},Type={},Coalition={},Color={}", acmi_text(name), type,
                       acmi_text(info_.teams.at(team)), colours[team % colours.size()]);
  }

  const record::RecordingInfo& info_;
  files::OutputFile& out_;
  std::int32_t now_ = -1;
  std::unordered_map<Id, Attitude> attitudes_;  ///< Of the projectiles in flight.
  std::unordered_map<Id, Written> units_;
  std::unordered_set<Id> gone_;
};

/// Hands out a recording's events a tick at a time, each tick's in order of time.
class TickReader {
 public:
  explicit TickReader(const record::Recording& recording) : recording_(recording) {}

  /// The next tick that has events, if it is before `end`. Otherwise nothing.
  std::vector<Event> next(std::uint32_t end) {
    std::vector<Event> tick;
    while (fill() && block_[at_].tick < end && (tick.empty() || block_[at_].tick == tick.front().tick)) {
      tick.push_back(block_[at_++]);
    }
    std::ranges::stable_sort(tick, {}, [](const Event& event) { return millisecond_of(event.time); });
    return tick;
  }

 private:
  bool fill() {
    if (at_ == block_.size()) {
      block_ = recording_.events(read_, 8192);
      read_ += block_.size();
      at_ = 0;
    }
    return !block_.empty();
  }

  const record::Recording& recording_;
  std::vector<Event> block_;
  std::size_t at_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace

void write_acmi(const record::Recording& recording, files::OutputFile& out,
                const std::function<void()>& checkpoint) {
  AcmiWriter writer(recording.info(), out);
  TickReader ticks(recording);
  for (std::size_t index = 0; index < recording.frames().size(); ++index) {
    checkpoint();
    const record::Frame frame = recording.frame(index);
    writer.look_ahead(frame);
    if (index == 0) {
      for (const Event& launch : recording.earlier_launches()) writer.write(launch);
    }
    for (auto events = ticks.next(frame.tick); !events.empty(); events = ticks.next(frame.tick)) {
      for (const Event& event : events) writer.write(event);
    }
    writer.write(frame);
  }
}

std::string acmi_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (c == ',') {
      safe += "\\,";
    } else if (c == '|' || c == '\\') {
      safe += '/';
    } else {
      safe += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
    }
  }
  for (const std::string_view line_break : {"\u0085", "\u2028", "\u2029"}) {
    for (auto at = safe.find(line_break); at != std::string::npos; at = safe.find(line_break, at)) {
      safe.replace(at, line_break.size(), " ");
    }
  }
  return safe;
}

}  // namespace volley::analysis
