#include "analysis/export/acmi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/export/line.hpp"
#include "analysis/report/movers.hpp"
#include "analysis/story/cast.hpp"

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

const char* acmi_type(const record::RecordedUnit& unit, const story::ScenarioFacts& facts) {
  if (unit.domain == Domain::air) return unit.helicopter ? "Air+Rotorcraft" : "Air+FixedWing";
  if (unit.domain == Domain::sea) return "Sea+Watercraft";
  constexpr std::array by_shape{"Ground+Vehicle", "Ground+AntiAircraft", "Ground+Static+Building",
                                "Ground+Light+Human+Infantry", "Ground+Heavy+Armor+Vehicle+Tank"};
  return by_shape.at(static_cast<std::size_t>(facts.types[unit.type].shape));
}

const char* acmi_type(story::ShotShape shape) {
  constexpr std::array by_shape{"Weapon+Missile",   "Weapon+Rocket",     "Weapon+Bomb",
                                "Projectile+Shell", "Projectile+Bullet", "Weapon+Beam"};
  return by_shape.at(static_cast<std::size_t>(shape));
}

class AcmiWriter {
 public:
  AcmiWriter(const record::Recording& recording, files::OutputFile& out)
      : info_(recording.info()), facts_(story::scenario_facts(recording)), out_(out) {
    out_.write(
        fmt::format("FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime=2000-01-01T12:00:00Z\n"
                    "0,ReferenceLongitude=0\n0,ReferenceLatitude=0\n0,DataSource=Volley\n0,Title={}\n",
                    acmi_text(info_.name)));
  }

  /// A launch has no velocity, so a new projectile takes its attitude from the frame that follows.
  void look_ahead(const record::Frame& frame) {
    for (const record::ProjectileState& projectile : frame.projectiles) {
      attitudes_[projectile.id] = attitude_along(projectile.velocity);
    }
  }

  void write(const Event& event) {
    const std::string_view reason = event.reason;
    if (event.kind == EventKind::launch) {
      launch(event);
    } else if (story::fate_of(event.kind) != story::Fate::none) {
      line(event.time, place(event.id, event.position, attitudes_[event.id]).text());
      attitudes_.erase(event.id);
      remove(event, event.kind == EventKind::intercept ? "Destroyed"
                    : event.kind == EventKind::expire  ? "LeftArea"
                                                       : nullptr);
    } else if (event.kind == EventKind::spawn && !units_.contains(event.id) &&
               info_.unit(event.id) != nullptr) {
      // It may fire, or be gone, before the next frame.
      write_unit(event.time, {.id = event.id, .position = event.position, .team = event.team});
    } else if (event.kind == EventKind::destroy || event.kind == EventKind::despawn) {
      gone_.insert(event.id);
      if (units_.erase(event.id) > 0)
        remove(event, event.kind == EventKind::destroy ? "Destroyed" : "LeftArea");
    } else if (event.kind == EventKind::victory) {
      line(event.time, fmt::format("0,Event=Bookmark|{} wins", acmi_text(info_.teams.at(event.team))));
    } else if (event.kind == EventKind::trigger && reason == "fired") {
      line(event.time, fmt::format("0,Event=Message|Trigger {:.0f}", event.value));
    } else if (units_.contains(event.id) &&
               (event.kind == EventKind::stun || (event.kind == EventKind::shield && reason != "hit"))) {
      line(event.time, fmt::format("0,Event=Message|{:x}|{}{}", event.id,
                                   event.kind == EventKind::shield ? "shield " : "", acmi_text(reason)));
    }
  }

  void write(const record::Frame& frame) {
    advance(frame.time);
    for (const record::UnitState& unit : frame.units) {
      // A wreck that predates the recording has had no event to put it among the gone.
      if (unit.health > 0 && !gone_.contains(unit.id)) write_unit(frame.time, unit);
    }
    for (const record::ProjectileState& projectile : frame.projectiles) {
      line(frame.time, place(projectile.id, projectile.position, attitudes_[projectile.id]).text());
    }
  }

 private:
  struct Written {
    std::string text;
    std::int32_t millisecond = 0;
    bool disabled = false;
    std::uint8_t team = 0;
  };

  /// Time never runs back, whatever the recording says.
  void advance(double time) {
    if (millisecond_of(time) <= now_) return;
    now_ = millisecond_of(time);
    out_.write(stamp_.clear().add("#").fixed(now_ / 1000.0, 3).add("\n").text());
  }

  void line(double time, const std::string& text) {
    advance(time);
    out_.write(text);
    out_.write("\n");
  }

  void launch(const Event& event) {
    const std::string name = event.weapon == no_weapon ? "" : info_.weapons.at(event.weapon);
    place(event.id, event.position, attitudes_[event.id]).add(",");
    line_.add(identity(name, acmi_type(facts_.weapon(event.weapon).shape), event.team));
    if (info_.unit(event.unit) != nullptr) line_.add(",Parent=").whole(event.unit, 16);
    line(event.time, line_.text());
  }

  /// A viewer takes an object that is removed with no word of `how` to have been destroyed.
  void remove(const Event& event, const char* how) {
    if (how != nullptr) line(event.time, fmt::format("0,Event={}|{:x}|", how, event.id));
    line(event.time, fmt::format("-{:x}", event.id));
  }

  void write_unit(double time, const record::UnitState& state) {
    const record::RecordedUnit& unit = *info_.unit(state.id);
    const double pitch =
        unit.domain == Domain::air && !unit.helicopter ? attitude_along(state.velocity).pitch : 0;
    place(unit.id, state.position, {pitch, state.heading}).add(",Health=").fixed(state.health / 100, 2);
    const auto [entry, first] = units_.try_emplace(unit.id);
    Written& last = entry->second;
    const bool disabled = state.disabled || state.stunned;
    if (std::exchange(last.disabled, disabled) != disabled)
      line_.add(disabled ? ",Disabled=1" : ",Disabled=0");
    const bool introduce = std::exchange(last.team, state.team) != state.team || first;
    if (!introduce && line_.text() == last.text && now_ - last.millisecond < idle_milliseconds) return;
    last.text = line_.text();
    last.millisecond = now_;
    if (introduce) line_.add(",").add(identity(unit.name, acmi_type(unit, facts_), state.team));
    line(time, line_.text());
  }

  /// Starts `line_` afresh with an object's id and transform.
  Line& place(Id id, Vec3 position, Attitude attitude) {
    const double east = position.x * metres_per_wm;
    const double north = position.y * metres_per_wm;
    const double heading = std::fmod(std::fmod(attitude.heading, 360) + 360, 360);
    line_.clear().whole(id, 16).add(",T=").fixed(east / metres_per_degree, 7);
    line_.add("|").fixed(north / metres_per_degree, 7);
    line_.add("|").fixed((position.z - info_.sea_level) * metres_per_wm, 1).add("|0");
    for (const double value : {attitude.pitch, heading, east, north, heading}) line_.add("|").fixed(value, 1);
    return line_;
  }

  [[nodiscard]] std::string identity(std::string_view name, const char* type, std::uint8_t team) const {
    constexpr std::array colours{"Blue", "Red", "Green", "Orange", "Violet"};
    return fmt::format("Name={},Type={},Coalition={},Color={}", acmi_text(name), type,
                       acmi_text(info_.teams.at(team)), colours[team % colours.size()]);
  }

  const record::RecordingInfo& info_;
  const story::ScenarioFacts facts_;
  files::OutputFile& out_;
  Line line_;
  Line stamp_;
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
  AcmiWriter writer(recording, out);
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
