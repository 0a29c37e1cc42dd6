#include "host/record/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/record/read_ahead.hpp"
#include "host/record/run_layout.hpp"

namespace volley::record {
namespace {

constexpr std::size_t event_block_rows = 16384;

/// Release 0.1 wrote no `disabled` column, and disabled every unit at this health.
constexpr float first_disabling_health = 50;

}  // namespace

const RecordedUnit* RecordingInfo::unit(Id id) const {
  const auto found = std::lower_bound(units.begin(), units.end(), id,
                                      [](const RecordedUnit& one, Id wanted) { return one.id < wanted; });
  return found != units.end() && found->id == id ? &*found : nullptr;
}

struct Recording::Reader {
  store::File file;
  RecordingInfo info = read_run_header(file);
  RunTableReaders tables{file};
  std::vector<FrameEntry> frames;
  std::vector<std::array<std::uint64_t, 2>> starts;  ///< Each frame's first projectile and first unit.
  FrameRow last{};
  std::vector<std::string> reasons;
  ReadAhead<ProjectileRow> projectiles_ahead;
  ReadAhead<UnitRow> units_ahead;
  bool marks_disabled = tables[unit_table].has("disabled");
  bool marks_teams = tables[unit_table].has("team");

  explicit Reader(const std::string& path) : file(store::File::open(path, store::Accept::finished)) {
    read_frames();
    each<ReasonRow>([&](const ReasonRow& row) { reasons.push_back(row.name.str()); });
    each<RosterRow>([&](const RosterRow& row) { add_unit(row); });
    each<TeamRow>([&](const TeamRow& row) { add_results(row); });
    read_summary();
  }

  void expect(bool sound, const char* column) const {
    if (!sound) file.damaged(fmt::format("{} holds a value that cannot be right", column));
  }

  /// Reads a whole table without ever holding much of it.
  template <class Row, class Visit>
  void each_of(std::uint64_t count, const Visit& visit) const {
    constexpr std::uint64_t block = 1024;
    for (std::uint64_t first = 0; first < count; first += block) {
      for (const Row& row : tables.read<Row>(first, std::min(block, count - first))) visit(row);
    }
  }

  template <class Row, class Visit>
  void each(const Visit& visit) const {
    each_of<Row>(last.ends[Row::table], visit);
  }

  template <class Row>
  [[nodiscard]] std::vector<Row> up_to(std::uint64_t first, std::uint64_t count) const {
    const std::uint64_t end = last.ends[Row::table];
    return first >= end ? std::vector<Row>() : tables.read<Row>(first, std::min(count, end - first));
  }

  void read_frames() {
    each_of<FrameRow>(file.whole("saved_frames", 1), [&](const FrameRow& row) {
      expect(frames.empty() ? row.tick == info.start.tick : row.tick > last.tick, "/frames/tick");
      if (frames.empty()) {
        info.start.threats = row.threats;
        info.start.interceptors = row.interceptors;
      }
      for (std::size_t table = 0; table < row.ends.size(); ++table) {
        tables[table].require_rows(last.ends[table], row.ends[table] - last.ends[table]);
      }
      const auto added = [&](RunTable table) {
        return static_cast<std::uint32_t>(row.ends[table] - last.ends[table]);
      };
      frames.push_back({row.tick, static_cast<double>(row.tick) / info.tick_rate, added(projectile_table),
                        added(unit_table)});
      starts.push_back({last.ends[projectile_table], last.ends[unit_table]});
      last = row;
    });
    expect(last.tick == info.ticks && last.ends[tick_table] == info.ticks - info.start.tick,
           "the attribute 'ticks'");
  }

  void add_unit(const RosterRow& row) {
    expect(info.units.empty() || row.id > info.units.back().id, "/roster/id");
    expect(row.type < info.types.size(), "/roster/type");
    expect(row.team < info.teams.size(), "/roster/team");
    expect(row.domain <= static_cast<std::uint8_t>(Domain::air), "/roster/domain");
    info.units.push_back(
        {row.id, row.name.str(), row.type, row.team, static_cast<Domain>(row.domain), row.helicopter != 0});
  }

  void add_results(const TeamRow& row) {
    expect(row.team < info.teams.size(), "/teams/team");
    std::vector<TeamSummary>& teams = info.summary.teams;
    teams.resize(info.teams.size());
    teams[row.team] = {
        info.teams[row.team], row.spent,       row.lost, {row.launched, row.intercepted, row.leaked},
        row.damage_done,      row.damage_taken};
    if (row.won != 0) info.summary.winner = info.teams[row.team];
    if (row.tick == info.start.tick) info.start.teams = teams;
  }

  std::span<const ProjectileRow> projectile_rows(std::size_t frame) {
    return projectiles_ahead.rows(tables, starts[frame][0], frames[frame].projectiles,
                                  last.ends[projectile_table]);
  }

  std::span<const UnitRow> unit_rows(std::size_t frame) {
    const auto rows = units_ahead.rows(tables, starts[frame][1], frames[frame].units, last.ends[unit_table]);
    for (const UnitRow& row : rows) expect(info.unit(row.id) != nullptr, "/units/id");
    return rows;
  }

  [[nodiscard]] bool is_disabled(const UnitRow& row) const {
    return marks_disabled ? row.disabled != 0 : row.health > 0 && row.health <= first_disabling_health;
  }

  [[nodiscard]] std::uint8_t team_of(const UnitRow& row) const {
    expect(row.team < info.teams.size(), "/units/team");
    return marks_teams ? row.team : info.unit(row.id)->team;
  }

  void read_summary() {
    info.summary.threats = last.threats;
    info.summary.interceptors = last.interceptors;
    for (const UnitRow& row : unit_rows(frames.size() - 1)) {
      const RecordedUnit& unit = *info.unit(row.id);
      info.summary.units.push_back({.name = unit.name,
                                    .team = info.teams[team_of(row)],
                                    .type = info.types[unit.type],
                                    .health = row.health,
                                    .disabled = is_disabled(row),
                                    .present = row.present != 0});
    }
  }

  [[nodiscard]] Event event(const EventRow& row) const {
    expect(row.kind < event_kind_count, "/events/kind");
    expect(row.team < info.teams.size(), "/events/team");
    expect(row.weapon < info.weapons.size() || row.weapon == no_weapon, "/events/weapon");
    expect(row.reason < reasons.size(), "/events/reason");
    return {row.time,
            row.tick,
            static_cast<EventKind>(row.kind),
            row.team,
            row.weapon,
            row.id,
            row.other,
            row.unit,
            row.position,
            row.value,
            reasons[row.reason].c_str()};
  }
};

Recording::Recording(const std::string& path) : reader_(std::make_unique<Reader>(path)) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

const std::string& Recording::path() const { return reader_->file.name(); }
const RecordingInfo& Recording::info() const { return reader_->info; }
const std::vector<FrameEntry>& Recording::frames() const { return reader_->frames; }
std::uint64_t Recording::event_count() const { return reader_->last.ends[event_table]; }

Frame Recording::frame(std::size_t index) const {
  const FrameEntry& entry = frames().at(index);
  Frame result{entry.tick, entry.time};
  result.projectiles.reserve(entry.projectiles);
  result.units.reserve(entry.units);
  for (const ProjectileRow& row : reader_->projectile_rows(index)) {
    reader_->expect(row.weapon < info().weapons.size(), "/projectiles/weapon");
    reader_->expect(row.team < info().teams.size(), "/projectiles/team");
    result.projectiles.push_back(
        {row.id, row.weapon, row.team, row.interceptor != 0, row.position, row.velocity});
  }
  for (const UnitRow& row : reader_->unit_rows(index)) {
    if (row.present == 0) continue;
    result.units.push_back({row.id, row.position, row.velocity, row.heading, row.health, row.hold_fire != 0,
                            row.radar_on != 0, row.radar_range, row.radar_arc, reader_->is_disabled(row),
                            row.stunned != 0, row.shield, reader_->team_of(row)});
  }
  return result;
}

std::vector<Event> Recording::events(std::uint64_t first, std::size_t count) const {
  std::vector<Event> result;
  for (const EventRow& row : reader_->up_to<EventRow>(first, count)) result.push_back(reader_->event(row));
  return result;
}

void Recording::each_event_block(const std::function<void(std::span<const Event>)>& visit) const {
  for (std::uint64_t first = 0; first < event_count(); first += event_block_rows) {
    visit(events(first, event_block_rows));
  }
}

std::vector<Event> Recording::earlier_launches() const {
  const Frame first = frame(0);
  std::vector<Event> launches;
  launches.reserve(first.projectiles.size());
  for (const ProjectileState& shot : first.projectiles) {
    launches.push_back({.time = first.time,
                        .tick = first.tick,
                        .kind = EventKind::launch,
                        .team = shot.team,
                        .weapon = shot.weapon,
                        .id = shot.id,
                        .position = shot.position,
                        .reason = shot.interceptor ? "interceptor" : "threat"});
  }
  std::ranges::sort(launches, {}, &Event::id);
  return launches;
}

std::vector<RecordedCommand> Recording::commands() const {
  std::vector<RecordedCommand> result;
  reader_->each<CommandRow>([&](const CommandRow& row) {
    reader_->expect(
        row.tick < info().ticks && row.tick >= (result.empty() ? info().start.tick : result.back().tick),
        "/commands/tick");
    const std::string text = row.text.str();
    if (!text.starts_with(CommandRow::continued)) return result.push_back({row.tick, text});
    reader_->expect(!result.empty() && result.back().tick == row.tick, "/commands/text");
    result.back().text.append(text, 1);
  });
  return result;
}

std::vector<RecordedStatus> Recording::statuses() const {
  std::vector<RecordedStatus> result;
  reader_->each<StatusRow>([&](const StatusRow& row) {
    reader_->expect(row.team < info().teams.size(), "/statuses/team");
    result.push_back({row.tick,
                      static_cast<double>(row.tick) / info().tick_rate,
                      row.team,
                      row.state.str(),
                      {row.lines[0].str(), row.lines[1].str(), row.lines[2].str()}});
  });
  return result;
}

std::vector<TickHashes> Recording::hashes(std::uint32_t first, std::size_t count) const {
  std::vector<TickHashes> result;
  for (const TickRow& row : reader_->up_to<TickRow>(first - info().start.tick, count)) {
    result.push_back(
        {first++, row.event_hash, row.state_hash == 0 ? std::nullopt : std::optional(row.state_hash)});
  }
  return result;
}

}  // namespace volley::record
