// Reads a study's file: what was swept, and one row for each run. docs/studies.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "host/record/hash_kind.hpp"
#include "volley/summary.hpp"
#include "volley/terrain.hpp"

namespace volley::record {

/// One swept key, with its values as the user wrote them.
struct Sweep {
  std::string key;
  std::vector<std::string> values;

  bool operator==(const Sweep&) const = default;
};

inline constexpr std::size_t max_study_teams = 16;
inline constexpr std::size_t max_study_units = 256;
inline constexpr std::uint32_t max_settings = 10'000;
inline constexpr std::uint64_t max_study_runs = 100'000'000;

/// What a study set out to do. A setting is one value of each sweep. Settings are numbered from 0 with the
/// last sweep changing fastest, and with no sweep there is one setting.
struct StudyInfo {
  std::string name;
  std::vector<Sweep> sweeps;
  std::vector<std::string> overrides;  ///< From --set. The same in every setting.
  std::uint32_t runs_per_setting = 0;
  std::uint64_t first_seed = 0;  ///< Every setting uses the seeds from here upward.
  std::vector<std::string> teams;
  std::string player;
  std::string written_by;   ///< As in "volley 0.1.0".
  std::uint32_t shard = 1;  ///< The file is for the runs whose number, modulo `shards`, is `shard` - 1.
  std::uint32_t shards = 1;
  std::uint64_t hash_kind = current_hash_kind;  ///< Of every row.

  /// False for a file of release 0.1, which has only the totals, and none of the members below.
  bool by_team = true;
  bool has_victory = false;  ///< Some setting has a [[victory]].
  bool has_raids = false;
  /// For each setting and then each team, a bit for each of that team's enemies.
  std::vector<std::uint32_t> enemies;
  /// The names that details refer to by number.
  std::vector<std::string> weapons;
  std::vector<std::string> types;
  std::vector<std::string> units;  ///< Those whose survival is kept.

  [[nodiscard]] std::uint32_t setting_count() const;
  /// Of the whole study. One shard's file, or a repaired one, holds fewer.
  [[nodiscard]] std::uint64_t run_count() const;
  /// Whether a run falls to this file's shard, and how many do.
  [[nodiscard]] bool holds(std::uint64_t run) const { return run % shards == shard - 1; }
  [[nodiscard]] std::uint64_t share_count() const { return (run_count() + shards - shard) / shards; }
  [[nodiscard]] std::uint64_t seed_of(std::uint64_t run) const { return first_seed + run % runs_per_setting; }
  /// For each sweep, the index of the value that a setting takes.
  [[nodiscard]] std::vector<std::size_t> choices(std::uint32_t setting) const;
  /// For each sweep, the value that a setting takes.
  [[nodiscard]] std::vector<std::string> values(std::uint32_t setting) const;
};

/// As in TeamSummary.
struct TeamResult {
  double spent = 0;
  double lost = 0;
  IncomingCounts incoming;
  double damage_done = 0;
  double damage_taken = 0;
};

/// One line of a run's breakdown. A run has only those that apply to it.
struct Detail {
  /// What `name` numbers, and what `count` counts.
  enum Kind : std::uint8_t {
    weapon,  ///< StudyInfo::weapons; launches.
    type,    ///< StudyInfo::types; the team's own units of it that were destroyed.
    unit,    ///< StudyInfo::units; 1 if it survived, and otherwise 0.
    leak,    ///< A LeakReason; the team's incoming threats that are known to have leaked for it.
  };
  std::uint8_t kind = weapon;
  std::uint8_t team = 0;
  std::uint32_t name = 0;
  std::uint64_t count = 0;
  std::uint64_t kills = 0;
  double damage = 0;

  Detail& operator+=(const Detail& more) {
    count += more.count;
    kills += more.kills;
    damage += more.damage;
    return *this;
  }
};

inline constexpr std::uint8_t no_winner = 255;

struct StudyRow {
  std::uint64_t run = 0;  ///< From 0: setting * runs_per_setting + (seed - first_seed).
  std::uint32_t setting = 0;
  std::uint64_t seed = 0;
  std::uint64_t state_hash = 0;
  std::uint32_t ticks = 0;
  ThreatCounts threats;
  std::uint64_t interceptors_fired = 0;
  /// For each of StudyInfo::teams, the health that its units lost, and how many of them were destroyed.
  std::vector<double> damage;
  std::vector<std::uint32_t> destroyed;

  std::uint8_t winner = no_winner;  ///< A number in StudyInfo::teams.
  std::vector<TeamResult> teams;    ///< Empty unless StudyInfo::by_team.
  std::vector<Detail> details;      ///< By kind and then name.

  /// Whether one of StudyInfo::units was alive at the end. Empty if it took no part.
  [[nodiscard]] std::optional<bool> survived(std::uint32_t unit) const;
};

/// A setting's scenario, for Scenario::restore.
struct StoredScenario {
  std::string resolved;
  Terrain terrain;
};

/// Every call throws InputError, naming the file and the cause, if the file is not a sound study.
class StudyFile {
 public:
  explicit StudyFile(const std::string& path);
  StudyFile(StudyFile&&) noexcept;
  StudyFile& operator=(StudyFile&&) noexcept;
  ~StudyFile();

  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] const StudyInfo& info() const;
  [[nodiscard]] StoredScenario scenario(std::uint32_t setting) const;

  /// Rows are in run order. A setting may have fewer than `runs_per_setting`, or none.
  [[nodiscard]] std::uint64_t row_count() const;
  /// Up to `count` rows from number `first`, and none past the end.
  [[nodiscard]] std::vector<StudyRow> rows(std::uint64_t first, std::size_t count) const;
  /// The row of one run, if the file holds it.
  [[nodiscard]] std::optional<StudyRow> find(std::uint64_t run) const;
  void each_row(const std::function<void(const StudyRow&)>& visit) const;

 private:
  struct Reader;
  std::unique_ptr<Reader> reader_;
};

/// The first of a row's figures that a battle's summary does not match, as in "leaked 3, not 4". Empty if all
/// match. The state hash is not compared.
std::string figure_difference(const StudyInfo& info, const StudyRow& row, const Summary& summary);

/// The CSV of `volley study --csv`: a header, then one line a run.
void write_csv(const StudyFile& study, std::ostream& out);
/// The same, passed on a line at a time.
void write_csv(const StudyFile& study, const std::function<void(const std::string&)>& write);

}  // namespace volley::record
