#include "host/record/study_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "host/record/counts.hpp"
#include "host/record/terrain_layout.hpp"
#include "host/scenario/fingerprint.hpp"

namespace volley::record {
namespace {

constexpr std::uint64_t study_block_rows = 1024;

store::TableLayout study_row_layout(std::size_t teams) {
  using Row = StoredRow;
  store::Layout<Row> layout("runs");
  layout.add("run", &Row::run).add("setting", &Row::setting).add("seed", &Row::seed);
  layout.add("state_hash", &Row::state_hash).add("ticks", &Row::ticks);
  add_threat_columns(layout);
  layout.add("interceptors_fired", &Row::interceptors_fired);
  const Row row;
  for (std::size_t team = 0; team < teams; ++team) {
    layout.add(fmt::format("damage_{}", team), row, row.damage.at(team));
    layout.add(fmt::format("destroyed_{}", team), row, row.destroyed.at(team));
  }
  return layout;
}

/// Settings nearly always share their ground, so each terrain is stored once.
void write_scenarios(store::File& file, const StudyHeader& header) {
  std::map<std::uint64_t, std::uint32_t> numbers;
  std::vector<std::uint32_t> terrains;
  for (std::uint32_t setting = 0; setting < header.fingerprints.size(); ++setting) {
    const StoredScenario stored = header.scenario(setting);
    file.write_texts(fmt::format("/scenarios/{}", setting), {stored.resolved});
    const auto [entry, fresh] =
        numbers.try_emplace(scenario::fingerprint({}, stored.terrain), numbers.size());
    if (fresh) write_terrain(file, fmt::format("/terrains/{}", entry->second), stored.terrain);
    terrains.push_back(entry->second);
  }
  file.write("/settings/terrain", terrains);
  file.write("/settings/fingerprint", header.fingerprints);
}

void write_study_header(store::File& file, const StudyHeader& header) {
  const StudyInfo& info = header.info;
  file.set_whole("saved_rows", 0);
  file.set_whole("runs_per_setting", info.runs_per_setting);
  file.set_whole("first_seed", info.first_seed);
  file.set_whole("shard", info.shard);
  file.set_whole("shards", info.shards);
  write_hash_kind(file, info.hash_kind);
  file.set_text("written_by", info.written_by);
  file.set_text("player", info.player);
  file.set_text("name", info.name);
  file.write_texts("/names/teams", info.teams);
  file.write_texts("/overrides", info.overrides);
  std::vector<std::string> keys;
  for (const Sweep& sweep : info.sweeps) {
    file.write_texts(fmt::format("/sweeps/values_{}", keys.size()), sweep.values);
    keys.push_back(sweep.key);
  }
  file.write_texts("/sweeps/keys", keys);
  write_scenarios(file, header);
}

StudyInfo read_study_info(const store::File& file) {
  StudyInfo info;
  std::uint64_t settings = 1;
  for (std::string& key : file.read_texts("/sweeps/keys")) {
    const std::string path = fmt::format("/sweeps/values_{}", info.sweeps.size());
    info.sweeps.push_back({std::move(key), file.read_texts(path)});
    settings *= info.sweeps.back().values.size();
    if (settings == 0 || settings > max_settings) file.damaged(path + " has too few or too many values");
  }
  info.runs_per_setting =
      static_cast<std::uint32_t>(file.whole("runs_per_setting", 1, max_study_runs / settings));
  info.first_seed = file.whole("first_seed");
  info.shards = static_cast<std::uint32_t>(file.whole("shards", 1, max_study_runs));
  info.shard = static_cast<std::uint32_t>(file.whole("shard", 1, info.shards));
  info.hash_kind = read_hash_kind(file);
  info.written_by = file.text("written_by");
  info.player = file.text("player");
  info.name = file.text("name");
  info.overrides = file.read_texts("/overrides");
  info.teams = file.read_texts("/names/teams");
  if (info.teams.size() > max_study_teams) file.damaged("/names/teams is too long");
  return info;
}

StudyHeader read_study_header(const store::File& file) {
  file.require(FileKind::study);
  StudyHeader header{read_study_info(file), file.read<std::uint64_t>("/settings/fingerprint")};
  auto terrains = file.read<std::uint32_t>("/settings/terrain");
  if (header.fingerprints.size() != header.info.setting_count() ||
      terrains.size() != header.fingerprints.size()) {
    file.damaged("/settings does not fit /sweeps");
  }
  header.scenario = [&file, terrains = std::move(terrains)](std::uint32_t setting) {
    return StoredScenario{file.read_text(fmt::format("/scenarios/{}", setting)),
                          read_terrain(file, fmt::format("/terrains/{}", terrains.at(setting)))};
  };
  return header;
}

}  // namespace

StoredRow row_of(const StudyInfo& info, std::uint64_t run, const Summary& summary) {
  StoredRow row{.run = run,
                .setting = static_cast<std::uint32_t>(run / info.runs_per_setting),
                .ticks = summary.ticks,
                .seed = info.seed_of(run),
                .state_hash = summary.state_hash,
                .threats = summary.threats,
                .interceptors_fired = summary.interceptors.fired};
  const std::vector<std::string>& teams = info.teams;
  for (const UnitSummary& unit : summary.units) {
    const auto team =
        static_cast<std::size_t>(std::find(teams.begin(), teams.end(), unit.team) - teams.begin());
    row.damage.at(team) += std::max(0.0, double{unit.starting_health} - unit.health);
    row.destroyed.at(team) += unit.health <= 0 ? 1 : 0;
  }
  return row;
}

StudyReader::StudyReader(store::File file)
    : file_(std::move(file)),
      header_(read_study_header(file_)),
      table_(file_, study_row_layout(header_.info.teams.size())),
      row_count_(file_.whole("saved_rows", 0, header_.info.run_count())),
      finished_(file_.finished()) {}

std::vector<StoredRow> StudyReader::rows(std::uint64_t first, std::uint64_t count) const {
  if (first >= row_count_) return {};
  std::vector<StoredRow> result = table_.read<StoredRow>(first, std::min(count, row_count_ - first));
  const StudyInfo& info = header_.info;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const StoredRow& row = result[i];
    if (row.run >= info.run_count() || !info.holds(row.run) ||
        row.setting != row.run / info.runs_per_setting || row.seed != info.seed_of(row.run) ||
        (finished_ && i > 0 && row.run <= result[i - 1].run)) {
      damaged(fmt::format("row {} of /runs does not belong there", first + i));
    }
  }
  return result;
}

void StudyReader::each_block(std::uint64_t count,
                             const std::function<void(const std::vector<StoredRow>&)>& visit) const {
  for (std::uint64_t first = 0; first < count; first += study_block_rows) {
    visit(rows(first, std::min(study_block_rows, count - first)));
  }
}

void StudyReader::mark_runs(const std::vector<StoredRow>& block, std::vector<bool>& seen) const {
  for (const StoredRow& row : block) {
    if (seen[row.run]) damaged(fmt::format("it holds run {} twice", row.run));
    seen[row.run] = true;
  }
}

StudyWriter::StudyWriter(store::Output& output, const StudyHeader& header, Use use)
    : file_(store::File::create(output.stage(), output.path(), FileKind::study,
                                use == Use::working ? store::Paging::paged : store::Paging::packed)),
      expected_rows_(header.info.share_count()) {
  write_study_header(file_, header);
  // Each save writes the unfilled chunk again, so a working file has small ones.
  table_.emplace(file_, study_row_layout(header.info.teams.size()),
                 use == Use::working ? 256 : study_block_rows);
}

void StudyWriter::start_streaming() {
  save();
  file_.start_streaming();
}

void StudyWriter::save() {
  table_->flush();
  file_.flush();
  file_.set_whole("saved_rows", table_->rows());
  file_.flush();
}

void StudyWriter::close() {
  table_.reset();
  file_.close();
}

void StudyWriter::finish() {
  save();
  file_.set_text("ending", row_count() == expected_rows_ ? "complete" : "partial");
  close();
}

void copy_in_run_order(const StudyReader& source, std::uint64_t count, store::Output& output) {
  // Knowing which runs are there tells when a row can go out. Rows come in nearly in order, so few wait.
  std::vector<bool> present(source.header().info.run_count());
  source.each_block(count, [&](const std::vector<StoredRow>& rows) { source.mark_runs(rows, present); });
  StudyWriter writer(output, source.header(), StudyWriter::Use::result);
  std::map<std::uint64_t, StoredRow> waiting;
  std::uint64_t next = 0;
  source.each_block(count, [&](const std::vector<StoredRow>& rows) {
    for (const StoredRow& row : rows) waiting.emplace(row.run, row);
    std::vector<StoredRow> ready;
    for (; next < present.size() && (!present[next] || waiting.contains(next)); ++next) {
      if (present[next]) ready.push_back(waiting.extract(next).mapped());
    }
    writer.append(ready);
  });
  writer.finish();
}

}  // namespace volley::record
