#include "host/record/study_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/record/csv.hpp"
#include "host/record/study_layout.hpp"

namespace volley::record {
namespace {

StudyRow unpacked(const StoredRow& row, std::size_t teams) {
  return {row.run,
          row.setting,
          row.seed,
          row.state_hash,
          row.ticks,
          row.threats,
          row.interceptors_fired,
          {row.damage.begin(), row.damage.begin() + teams},
          {row.destroyed.begin(), row.destroyed.begin() + teams}};
}

std::string csv_header(const StudyInfo& info) {
  std::string line = "run";
  for (const Sweep& sweep : info.sweeps) line += "," + csv_cell(sweep.key);
  line += ",seed,state_hash,ticks,launched,intercepted,leaked,expired,in_flight,refused";
  for (int i = 0; i < leak_reason_count; ++i)
    line += fmt::format(",leaked_{}", name_of(static_cast<LeakReason>(i)));
  line += ",interceptors_fired";
  for (const std::string& team : info.teams) {
    line += "," + csv_cell("damage_" + team) + "," + csv_cell("destroyed_" + team);
  }
  return line + "\n";
}

std::string csv_line(const StudyInfo& info, const StudyRow& row) {
  std::string line = std::to_string(row.run);
  for (const std::string& value : info.values(row.setting)) line += "," + csv_cell(value);
  const ThreatCounts& threats = row.threats;
  line +=
      fmt::format(",{},{:016x},{},{},{},{},{},{},{}", row.seed, row.state_hash, row.ticks, threats.launched,
                  threats.intercepted, threats.leaked, threats.expired, threats.in_flight, threats.refused);
  for (const std::uint64_t count : threats.leaked_by) line += fmt::format(",{}", count);
  line += fmt::format(",{}", row.interceptors_fired);
  for (std::size_t team = 0; team < row.damage.size(); ++team) {
    line += fmt::format(",{:.2f},{}", row.damage[team], row.destroyed[team]);
  }
  return line + "\n";
}

/// The CSV's columns from `ticks` onward, as names and values.
std::vector<std::pair<std::string, double>> figures_of(const StudyInfo& info, const StudyRow& row) {
  const ThreatCounts& threats = row.threats;
  std::vector<std::pair<std::string, double>> figures = {
      {"ticks", row.ticks},        {"launched", threats.launched}, {"intercepted", threats.intercepted},
      {"leaked", threats.leaked},  {"expired", threats.expired},   {"in_flight", threats.in_flight},
      {"refused", threats.refused}};
  for (int i = 0; i < leak_reason_count; ++i) {
    figures.emplace_back(fmt::format("leaked_{}", name_of(static_cast<LeakReason>(i))), threats.leaked_by[i]);
  }
  figures.emplace_back("interceptors_fired", row.interceptors_fired);
  for (std::size_t team = 0; team < info.teams.size(); ++team) {
    figures.emplace_back("damage_" + info.teams[team], row.damage[team]);
    figures.emplace_back("destroyed_" + info.teams[team], row.destroyed[team]);
  }
  return figures;
}

}  // namespace

std::uint32_t StudyInfo::setting_count() const {
  std::size_t count = 1;
  for (const Sweep& sweep : sweeps) count *= sweep.values.size();
  return static_cast<std::uint32_t>(count);
}

std::uint64_t StudyInfo::run_count() const { return std::uint64_t{setting_count()} * runs_per_setting; }

std::vector<std::size_t> StudyInfo::choices(std::uint32_t setting) const {
  std::vector<std::size_t> result(sweeps.size());
  std::size_t rest = setting;
  for (std::size_t i = sweeps.size(); i-- > 0; rest /= sweeps[i].values.size()) {
    result[i] = rest % sweeps[i].values.size();
  }
  return result;
}

std::vector<std::string> StudyInfo::values(std::uint32_t setting) const {
  std::vector<std::string> result;
  for (const std::size_t choice : choices(setting)) result.push_back(sweeps[result.size()].values[choice]);
  return result;
}

struct StudyFile::Reader : StudyReader {
  using StudyReader::StudyReader;
};

StudyFile::StudyFile(const std::string& path)
    : reader_(std::make_unique<Reader>(store::File::open(path, store::Accept::finished))) {}
StudyFile::StudyFile(StudyFile&&) noexcept = default;
StudyFile& StudyFile::operator=(StudyFile&&) noexcept = default;
StudyFile::~StudyFile() = default;

const std::string& StudyFile::path() const { return reader_->path(); }
const StudyInfo& StudyFile::info() const { return reader_->header().info; }
StoredScenario StudyFile::scenario(std::uint32_t setting) const {
  return reader_->header().scenario(setting);
}
std::uint64_t StudyFile::row_count() const { return reader_->row_count(); }

std::vector<StudyRow> StudyFile::rows(std::uint64_t first, std::size_t count) const {
  std::vector<StudyRow> result;
  for (const StoredRow& row : reader_->rows(first, count))
    result.push_back(unpacked(row, info().teams.size()));
  return result;
}

std::optional<StudyRow> StudyFile::find(std::uint64_t run) const {
  for (std::uint64_t low = 0, high = row_count(); low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    StudyRow row = rows(middle, 1).front();
    if (row.run == run) return row;
    if (row.run < run) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

void StudyFile::each_row(const std::function<void(const StudyRow&)>& visit) const {
  reader_->each_block(row_count(), [&](const std::vector<StoredRow>& block) {
    for (const StoredRow& row : block) visit(unpacked(row, info().teams.size()));
  });
}

std::string figure_difference(const StudyInfo& info, const StudyRow& row, const Summary& summary) {
  const auto kept = figures_of(info, row);
  const auto now = figures_of(info, unpacked(row_of(info, row.run, summary), info.teams.size()));
  const auto [was, is] = std::ranges::mismatch(kept, now);
  return was == kept.end() ? "" : fmt::format("{} {}, not {}", is->first, is->second, was->second);
}

void write_csv(const StudyFile& study, const std::function<void(const std::string&)>& write) {
  write(csv_header(study.info()));
  study.each_row([&](const StudyRow& row) { write(csv_line(study.info(), row)); });
}

void write_csv(const StudyFile& study, std::ostream& out) {
  write_csv(study, [&](const std::string& line) { out << line; });
}

}  // namespace volley::record
