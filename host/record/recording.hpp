// Reads the recording of one battle, a piece at a time. docs/recordings.md describes the file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/record/hash_kind.hpp"
#include "volley/event.hpp"
#include "volley/summary.hpp"
#include "volley/terrain.hpp"
#include "volley/views.hpp"

namespace volley::record {

struct RecordedUnit {
  Id id = 0;
  std::string name;
  std::uint16_t type = 0;
  std::uint8_t team = 0;  ///< Its first in the recording. A frame has its team at that time.
  Domain domain = Domain::ground;
  bool helicopter = false;
};

enum class Ending : std::uint8_t {
  complete,  ///< The battle ran its whole duration.
  stopped,   ///< It was stopped early, and the recording closed properly.
  repaired,  ///< The recording was salvaged, and ends at the last tick that had been saved.
};

/// Where a recording begins. All of it is zero or empty unless the battle was already under way.
struct Start {
  std::uint32_t tick = 0;       ///< Ticks completed.
  std::vector<std::byte> save;  ///< For Battle::load.
  ThreatCounts threats;
  InterceptorCounts interceptors;
  std::vector<TeamSummary> teams;  ///< Empty in a file of release 0.1.
};

/// The parts of a recording that do not grow with its length. Every team, weapon and type number in the file
/// is checked to be an index into the lists here, except that an event's weapon may be `no_weapon`.
struct RecordingInfo {
  std::string name;
  std::string scenario;    ///< The resolved TOML, for Scenario::restore.
  std::string written_by;  ///< As in "volley 0.1.0".
  std::string player;
  std::uint64_t seed = 0;
  int tick_rate = 30;
  std::uint32_t ticks = 0;  ///< Completed when it ends, with any that came before its start.
  Ending ending = Ending::complete;
  float width = 0;
  float depth = 0;
  float sea_level = 0;
  Terrain terrain;
  std::vector<std::string> teams;
  std::vector<std::string> weapons;
  std::vector<std::string> types;
  std::vector<RecordedUnit> units;  ///< Every unit there has been, in order of id.
  /// As it stood after the last recorded tick, without `weapons` and `types`. Release 0.1 kept no `teams`.
  Summary summary;
  std::uint64_t hash_kind = current_hash_kind;
  Start start;

  [[nodiscard]] double duration() const { return static_cast<double>(ticks) / tick_rate; }
  /// Null if the id is not a unit's.
  [[nodiscard]] const RecordedUnit* unit(Id id) const;
};

/// Positions are rounded to 1/64 wm, and velocities to 1/16 wm/s.
struct ProjectileState {
  Id id = 0;
  std::uint16_t weapon = 0;
  std::uint8_t team = 0;
  bool interceptor = false;
  Vec3 position;
  Vec3 velocity;
};

struct UnitState {
  Id id = 0;  ///< Always one of RecordingInfo::units.
  Vec3 position;
  Vec3 velocity;
  float heading = 0;
  float health = 100;
  bool hold_fire = false;
  bool radar_on = false;
  float radar_range = 0;  ///< 0 with no radar.
  float radar_arc = 0;    ///< Degrees searched, centred on the heading.
  bool disabled = false;  ///< Alive, but too badly hurt to act.
  bool stunned = false;
  float shield = 0;  ///< The share of its shield's strength that is left, or 0 while that is down.
  std::uint8_t team = 0;
};

/// Frames are in order of time but not evenly spaced. The first is at the start and the last at the end.
/// A projectile that lives and dies between two frames appears only in the events.
struct FrameEntry {
  std::uint32_t tick = 0;  ///< Ticks completed.
  double time = 0;
  std::uint32_t projectiles = 0;
  std::uint32_t units = 0;  ///< Counts those that have left the battle, which the frame omits.
};

struct Frame {
  std::uint32_t tick = 0;
  double time = 0;
  std::vector<ProjectileState> projectiles;  ///< In no particular order.
  std::vector<UnitState> units;              ///< Those present, wrecks included, in order of id.
};

/// A command given from outside. The scenario's own are in its text.
struct RecordedCommand {
  std::uint32_t tick = 0;  ///< The step that obeyed it.
  std::string text;        ///< For parse_command.
};

/// A team's network status, which holds until that team's next entry.
struct RecordedStatus {
  std::uint32_t tick = 0;
  double time = 0;
  std::uint8_t team = 0;
  std::string state;  ///< As NetworkView::state.
  std::array<std::string, 3> lines;
};

/// What a replay compares after one step.
struct TickHashes {
  std::uint32_t tick = 0;  ///< The step, as its events number it.
  std::uint64_t events = 0;
  std::optional<std::uint64_t> state;  ///< Battle::state_hash() after the step, where it was kept.
};

/// Every call throws InputError, naming the file and the cause, if the file is not a sound recording.
/// Use one from one thread at a time.
class Recording {
 public:
  explicit Recording(const std::string& path);
  Recording(Recording&&) noexcept;
  Recording& operator=(Recording&&) noexcept;
  ~Recording();

  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] const RecordingInfo& info() const;

  [[nodiscard]] const std::vector<FrameEntry>& frames() const;
  /// Any order works. Rising order is much the quickest, since many frames are read at once.
  [[nodiscard]] Frame frame(std::size_t index) const;

  /// Events are in order of tick. Their `reason` strings live as long as this Recording.
  [[nodiscard]] std::uint64_t event_count() const;
  /// Up to `count` events from number `first`, and none past the end.
  [[nodiscard]] std::vector<Event> events(std::uint64_t first, std::size_t count) const;
  /// Passes every event to `visit`, in order, some thousands at a time.
  void each_event_block(const std::function<void(std::span<const Event>)>& visit) const;
  /// A stand-in `launch` for each projectile that was already in flight at the start, placed where it then
  /// was. Its launcher and target are not known.
  [[nodiscard]] std::vector<Event> earlier_launches() const;

  [[nodiscard]] std::vector<RecordedCommand> commands() const;
  /// In order of tick, and only where something changed. A team that never had a network has none.
  [[nodiscard]] std::vector<RecordedStatus> statuses() const;
  /// One entry a tick, for up to `count` ticks from `first`, which is not before the start.
  [[nodiscard]] std::vector<TickHashes> hashes(std::uint32_t first, std::size_t count) const;

 private:
  struct Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace volley::record
