// What the recording of a run holds, row by row. docs/recordings.md says the same for other readers.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "host/record/recording.hpp"
#include "host/record/store/table.hpp"

namespace volley::record {

/// The tables that grow between frames. Each frame notes their lengths, so any frame can end a recording.
enum RunTable : std::uint8_t {
  projectile_table,
  unit_table,
  roster_table,
  event_table,
  reason_table,
  command_table,
  status_table,
  tick_table,
  team_table,
  frame_table,
};
inline constexpr std::size_t run_table_count = frame_table + 1;

struct ProjectileRow {
  static constexpr RunTable table = projectile_table;
  Id id;
  std::uint16_t weapon;
  std::uint8_t team;
  std::uint8_t interceptor;
  Vec3 position;
  Vec3 velocity;
};

struct UnitRow {
  static constexpr RunTable table = unit_table;
  Id id;
  Vec3 position;
  Vec3 velocity;
  float heading;
  float health;
  float radar_range;
  float radar_arc;
  std::uint8_t present;
  std::uint8_t hold_fire;
  std::uint8_t radar_on;
  std::uint8_t disabled;
  std::uint8_t stunned;
  std::uint8_t team;
  float shield;
};

struct RosterRow {
  static constexpr RunTable table = roster_table;
  Id id;
  std::uint16_t type;
  std::uint8_t team;
  std::uint8_t domain;
  std::uint8_t helicopter;
  store::Text<256> name;
};

struct EventRow {
  static constexpr RunTable table = event_table;
  double time;
  std::uint32_t tick;
  std::uint8_t kind;
  std::uint8_t team;
  std::uint16_t weapon;
  Id id;
  Id other;
  Id unit;
  Vec3 position;
  float value;
  std::uint16_t reason;
};

struct ReasonRow {
  static constexpr RunTable table = reason_table;
  store::Text<64> name;
};

struct CommandRow {
  static constexpr RunTable table = command_table;
  /// A row that starts with this holds more of the last row's command.
  static constexpr char continued = '+';
  std::uint32_t tick;
  store::Text<2048> text;
};

struct StatusRow {
  static constexpr RunTable table = status_table;
  std::uint32_t tick;
  std::uint8_t team;
  store::Text<32> state;
  std::array<store::Text<384>, 3> lines;
};

struct TickRow {
  static constexpr RunTable table = tick_table;
  std::uint64_t event_hash;
  std::uint64_t state_hash;  ///< 0 where it was not kept.
};

/// A team's results so far, in a frame where they have changed. Older files have no such table.
struct TeamRow {
  static constexpr RunTable table = team_table;
  std::uint32_t tick;
  std::uint8_t team;
  std::uint8_t won;
  double spent;
  double lost;
  std::uint64_t launched;  ///< This and the next two are its IncomingCounts.
  std::uint64_t intercepted;
  std::uint64_t leaked;
  double damage_done;
  double damage_taken;

  bool operator==(const TeamRow&) const = default;
};

struct FrameRow {
  static constexpr RunTable table = frame_table;
  std::uint32_t tick;
  double time;
  ThreatCounts threats;
  InterceptorCounts interceptors;
  std::array<std::uint64_t, frame_table> ends;  ///< The length of each other table, this frame included.
};

store::TableLayout run_layout(RunTable table);

/// Everything in RecordingInfo that is known before the first tick.
void write_run_header(store::File& file, const RecordingInfo& info);
RecordingInfo read_run_header(const store::File& file);

class RunTableReaders;

/// The tables of a new file.
class RunTableWriters {
 public:
  RunTableWriters(store::File& file, bool paced);
  /// For a copy, which must not gain columns that its source has no values for.
  RunTableWriters(store::File& file, const RunTableReaders& source);

  store::TableWriter& operator[](std::size_t table) { return tables_[table]; }
  /// Writes everything, and only then raises the count of frames that a reader may trust.
  void save();
  void finish(Ending ending, std::uint32_t ticks, std::uint64_t state_hash);

 private:
  store::File& file_;
  std::vector<store::TableWriter> tables_;
};

class RunTableReaders {
 public:
  explicit RunTableReaders(const store::File& file);

  const store::TableReader& operator[](std::size_t table) const { return tables_[table]; }
  template <class Row>
  [[nodiscard]] std::vector<Row> read(std::uint64_t first, std::uint64_t count) const {
    return tables_[Row::table].template read<Row>(first, count);
  }

 private:
  std::vector<store::TableReader> tables_;
};

/// Depends on what the events say, and not on their order within the tick.
std::uint64_t event_hash(std::span<const Event> events);

}  // namespace volley::record
