#include "host/record/run_layout.hpp"

#include "host/record/counts.hpp"
#include "host/record/terrain_layout.hpp"
#include "host/scenario/fingerprint.hpp"
#include "kernels/hasher.hpp"

namespace volley::record {
namespace {

constexpr std::array<const char*, 3> ending_names = {"complete", "stopped", "repaired"};

template <class Row>
void add_vector(store::Layout<Row>& layout, const std::string& prefix, Vec3 Row::* member) {
  const Row row{};
  layout.add(prefix + "x", row, (row.*member).x);
  layout.add(prefix + "y", row, (row.*member).y);
  layout.add(prefix + "z", row, (row.*member).z);
}

store::TableLayout projectile_layout() {
  using Row = ProjectileRow;
  store::Layout<Row> layout("projectiles");
  layout.add("id", &Row::id).add("weapon", &Row::weapon).add("team", &Row::team);
  layout.add("interceptor", &Row::interceptor);
  add_vector(layout, "", &Row::position);
  add_vector(layout, "v", &Row::velocity);
  return layout;
}

store::TableLayout unit_layout() {
  using Row = UnitRow;
  store::Layout<Row> layout("units");
  layout.add("id", &Row::id).add("heading", &Row::heading).add("health", &Row::health);
  layout.add("present", &Row::present).add("hold_fire", &Row::hold_fire).add("radar_on", &Row::radar_on);
  layout.add("radar_range", &Row::radar_range).add("radar_arc", &Row::radar_arc);
  layout.add_optional("disabled", &Row::disabled).add_optional("stunned", &Row::stunned);
  layout.add_optional("shield", &Row::shield).add_optional("team", &Row::team);
  add_vector(layout, "", &Row::position);
  add_vector(layout, "v", &Row::velocity);
  return layout;
}

store::TableLayout roster_layout() {
  using Row = RosterRow;
  store::Layout<Row> layout("roster");
  layout.add("id", &Row::id).add("name", &Row::name).add("type", &Row::type).add("team", &Row::team);
  return layout.add("domain", &Row::domain).add("helicopter", &Row::helicopter);
}

store::TableLayout event_layout() {
  using Row = EventRow;
  store::Layout<Row> layout("events");
  layout.add("time", &Row::time).add("tick", &Row::tick).add("kind", &Row::kind).add("team", &Row::team);
  layout.add("weapon", &Row::weapon).add("id", &Row::id).add("other", &Row::other).add("unit", &Row::unit);
  add_vector(layout, "", &Row::position);
  return layout.add("value", &Row::value).add("reason", &Row::reason);
}

store::TableLayout status_layout() {
  using Row = StatusRow;
  store::Layout<Row> layout("statuses");
  layout.add("tick", &Row::tick).add("team", &Row::team).add("state", &Row::state);
  const Row row{};
  for (std::size_t i = 0; i < row.lines.size(); ++i) {
    layout.add("line" + std::to_string(i + 1), row, row.lines[i]);
  }
  return layout;
}

store::TableLayout team_layout() {
  using Row = TeamRow;
  store::Layout<Row> layout("teams");
  layout.add_optional("tick", &Row::tick).add_optional("team", &Row::team).add_optional("won", &Row::won);
  layout.add_optional("spent", &Row::spent).add_optional("lost", &Row::lost);
  layout.add_optional("incoming_launched", &Row::launched);
  layout.add_optional("incoming_intercepted", &Row::intercepted);
  layout.add_optional("incoming_leaked", &Row::leaked);
  return layout.add_optional("damage_done", &Row::damage_done)
      .add_optional("damage_taken", &Row::damage_taken);
}

store::TableLayout frame_layout() {
  using Row = FrameRow;
  store::Layout<Row> layout("frames");
  layout.add("tick", &Row::tick).add("time", &Row::time);
  add_threat_columns(layout);
  const Row row{};
  layout.add("interceptors_fired", row, row.interceptors.fired);
  layout.add("interceptors_in_flight", row, row.interceptors.in_flight);
  for (std::size_t table = 0; table < frame_table; ++table) {
    layout.add(run_layout(static_cast<RunTable>(table)).group + "_end", row, row.ends[table]);
    layout.columns.back().optional = table == team_table;
  }
  return layout;
}

/// Large chunks compress faster and better. But each save leaves a dead copy of every unfilled chunk, and a
/// paced battle saves many times for each chunk that it fills.
std::size_t run_chunk_rows(RunTable table, bool paced) {
  switch (table) {
    case projectile_table:
      return paced ? 1024 : 16384;
    case event_table:
      return paced ? 256 : 16384;
    case unit_table:
      return paced ? 256 : 4096;
    case tick_table:
    case team_table:
    case frame_table:
      return paced ? 128 : 1024;
    default:
      return 64;
  }
}

}  // namespace

store::TableLayout run_layout(RunTable table) {
  switch (table) {
    case projectile_table:
      return projectile_layout();
    case unit_table:
      return unit_layout();
    case roster_table:
      return roster_layout();
    case event_table:
      return event_layout();
    case reason_table:
      return store::Layout<ReasonRow>("reasons").add("name", &ReasonRow::name);
    case command_table:
      return store::Layout<CommandRow>("commands")
          .add("tick", &CommandRow::tick)
          .add("text", &CommandRow::text);
    case status_table:
      return status_layout();
    case tick_table:
      return store::Layout<TickRow>("hashes")
          .add("events", &TickRow::event_hash)
          .add("state", &TickRow::state_hash);
    case team_table:
      return team_layout();
    default:
      return frame_layout();
  }
}

void write_run_header(store::File& file, const RecordingInfo& info) {
  file.set_whole("saved_frames", 0);
  file.set_whole("first_tick", info.start.tick);
  file.set_whole("ticks", info.start.tick);
  write_hash_kind(file, info.hash_kind);
  file.set_whole("state_hash", info.summary.state_hash);
  file.set_whole("seed", info.seed);
  file.set_whole("tick_rate", static_cast<std::uint64_t>(info.tick_rate));
  file.set_real("width", info.width);
  file.set_real("depth", info.depth);
  file.set_real("sea_level", info.sea_level);
  file.set_text("written_by", info.written_by);
  file.set_text("backend", info.summary.backend);
  file.set_text("player", info.player);
  file.set_text("name", info.name);
  file.write_texts("/scenario", {info.scenario});
  write_terrain(file, "/terrain", info.terrain);
  if (info.start.tick > 0) file.write("/save", info.start.save);
  file.write_texts("/names/teams", info.teams);
  file.write_texts("/names/weapons", info.weapons);
  file.write_texts("/names/types", info.types);
  std::vector<std::string> kinds;
  kinds.reserve(event_kind_count);
  for (int kind = 0; kind < event_kind_count; ++kind)
    kinds.emplace_back(name_of(static_cast<EventKind>(kind)));
  file.write_texts("/names/event_kinds", kinds);
}

RecordingInfo read_run_header(const store::File& file) {
  file.require(FileKind::run);
  RecordingInfo info;
  info.ticks = info.summary.ticks = static_cast<std::uint32_t>(file.whole("ticks", 0, UINT32_MAX));
  if (file.has("first_tick"))
    info.start.tick = static_cast<std::uint32_t>(file.whole("first_tick", 0, info.ticks));
  info.hash_kind = read_hash_kind(file);
  info.summary.state_hash = file.whole("state_hash");
  info.seed = info.summary.seed = file.whole("seed");
  info.tick_rate = static_cast<int>(file.whole("tick_rate", 1, 1'000'000));
  info.width = static_cast<float>(file.real("width"));
  info.depth = static_cast<float>(file.real("depth"));
  info.sea_level = static_cast<float>(file.real("sea_level"));
  info.written_by = file.text("written_by");
  info.summary.backend = file.text("backend");
  info.player = file.text("player");
  info.name = file.text("name");
  const auto* ending = std::find(ending_names.begin(), ending_names.end(), file.text("ending"));
  info.ending =
      ending == ending_names.end() ? Ending::stopped : static_cast<Ending>(ending - ending_names.begin());
  info.scenario = file.read_text("/scenario");
  info.terrain = read_terrain(file, "/terrain");
  info.summary.rules_hash = scenario::fingerprint(info.scenario, info.terrain);
  if (info.start.tick > 0) info.start.save = file.read<std::byte>("/save");
  info.teams = file.read_texts("/names/teams");
  info.weapons = file.read_texts("/names/weapons");
  info.types = file.read_texts("/names/types");
  return info;
}

RunTableWriters::RunTableWriters(store::File& file, bool paced) : file_(file) {
  for (std::size_t i = 0; i < run_table_count; ++i) {
    const auto table = static_cast<RunTable>(i);
    tables_.emplace_back(file, run_layout(table), run_chunk_rows(table, paced));
  }
}

RunTableWriters::RunTableWriters(store::File& file, const RunTableReaders& source) : file_(file) {
  for (std::size_t i = 0; i < run_table_count; ++i) {
    tables_.emplace_back(file, source[i].layout(), run_chunk_rows(static_cast<RunTable>(i), false));
  }
}

void RunTableWriters::save() {
  for (store::TableWriter& table : tables_) table.flush();
  file_.flush();
  file_.set_whole("saved_frames", tables_[frame_table].rows());
  file_.flush();
}

void RunTableWriters::finish(Ending ending, std::uint32_t ticks, std::uint64_t state_hash) {
  save();
  file_.set_whole("ticks", ticks);
  file_.set_whole("state_hash", state_hash);
  file_.set_text("ending", ending_names.at(static_cast<std::size_t>(ending)));
  tables_.clear();
  file_.close();
}

RunTableReaders::RunTableReaders(const store::File& file) {
  for (std::size_t i = 0; i < run_table_count; ++i) {
    tables_.emplace_back(file, run_layout(static_cast<RunTable>(i)));
  }
}

std::uint64_t event_hash(std::span<const Event> events) {
  std::uint64_t sum = 0;
  const char* reason = nullptr;
  std::uint64_t reason_hash = 0;
  for (const Event& event : events) {
    if (event.reason != reason) {
      reason = event.reason;
      kernels::Hasher letters;
      for (const char letter : std::string_view(reason)) letters.add(letter);
      reason_hash = letters.value();
    }
    kernels::Hasher hasher;
    hasher.add(reason_hash, event.time, event.kind, event.team, event.weapon, event.id, event.other,
               event.unit, event.position, event.value);
    sum += hasher.value();
  }
  return sum;
}

}  // namespace volley::record
