// A study's rows as named figures, for its CSV and for checking a replay.
#include <fmt/core.h>

#include <algorithm>

#include "host/record/csv.hpp"
#include "host/record/study_row.hpp"

namespace volley::record {
namespace {

/// Calls `visit(name, whose, text)` for each of the CSV's columns from `ticks` onward. The column is called
/// by the first two, joined.
template <class Visit>
void each_figure(const StudyInfo& info, const StudyRow& row, const Visit& visit) {
  const auto count = [&](const char* name, std::string_view whose, std::uint64_t value) {
    visit(name, whose, std::to_string(value));
  };
  const auto amount = [&](const char* name, std::string_view whose, double value) {
    visit(name, whose, fmt::format("{:.2f}", value));
  };
  const ThreatCounts& threats = row.threats;
  count("ticks", "", row.ticks);
  count("launched", "", threats.launched);
  count("intercepted", "", threats.intercepted);
  count("leaked", "", threats.leaked);
  count("expired", "", threats.expired);
  count("in_flight", "", threats.in_flight);
  count("refused", "", threats.refused);
  for (int i = 0; i < leak_reason_count; ++i)
    count("leaked_", name_of(static_cast<LeakReason>(i)), threats.leaked_by[i]);
  count("interceptors_fired", "", row.interceptors_fired);
  for (std::size_t team = 0; team < info.teams.size(); ++team) {
    amount("damage_", info.teams[team], row.damage[team]);
    count("destroyed_", info.teams[team], row.destroyed[team]);
  }
  if (!info.by_team) return;

  visit("winner", "", row.winner == no_winner ? "" : csv_cell(info.teams[row.winner]));
  for (std::size_t team = 0; team < info.teams.size(); ++team) {
    const std::string& name = info.teams[team];
    const TeamResult& result = row.teams[team];
    // Costs are in the designer's own units, which may be small.
    visit("spent_", name, fmt::format("{:.12g}", result.spent));
    visit("lost_", name, fmt::format("{:.12g}", result.lost));
    count("incoming_launched_", name, result.incoming.launched);
    count("incoming_intercepted_", name, result.incoming.intercepted);
    count("incoming_leaked_", name, result.incoming.leaked);
    amount("damage_done_", name, result.damage_done);
    amount("damage_taken_", name, result.damage_taken);
  }
  for (std::uint32_t unit = 0; unit < info.units.size(); ++unit) {
    const std::optional<bool> survived = row.survived(unit);
    visit("survived_", info.units[unit], survived ? std::to_string(static_cast<int>(*survived)) : "");
  }
}

/// Each column's name and text.
std::vector<std::pair<std::string, std::string>> figures_of(const StudyInfo& info, const StudyRow& row) {
  std::vector<std::pair<std::string, std::string>> figures;
  each_figure(info, row, [&](const char* name, std::string_view whose, const std::string& text) {
    figures.emplace_back(name + std::string(whose), text);
  });
  return figures;
}

std::string csv_header(const StudyInfo& info) {
  std::string line = "run";
  for (const Sweep& sweep : info.sweeps) line += "," + csv_cell(sweep.key);
  line += ",seed,state_hash";
  for (const auto& [name, text] : figures_of(info, RowMaker(info).row(0, {}))) line += "," + csv_cell(name);
  return line + "\n";
}

std::string csv_line(const StudyInfo& info, const StudyRow& row) {
  std::string line = std::to_string(row.run);
  for (const std::string& value : info.values(row.setting)) line += "," + csv_cell(value);
  line += fmt::format(",{},{:016x}", row.seed, row.state_hash);
  each_figure(info, row, [&](const char* /*name*/, std::string_view /*whose*/, const std::string& text) {
    line.append(",").append(text);
  });
  return line + "\n";
}

}  // namespace

std::string figure_difference(const StudyInfo& info, const StudyRow& row, const Summary& summary) {
  const auto kept = figures_of(info, row);
  const auto now = figures_of(info, RowMaker(info).row(row.run, summary));
  const auto [was, is] = std::ranges::mismatch(kept, now);
  const auto shown = [](const std::string& text) { return text.empty() ? "none" : text; };
  return was == kept.end() ? ""
                           : fmt::format("{} {}, not {}", is->first, shown(is->second), shown(was->second));
}

void write_csv(const StudyFile& study, const std::function<void(const std::string&)>& write) {
  write(csv_header(study.info()));
  study.each_row([&](const StudyRow& row) { write(csv_line(study.info(), row)); });
}

void write_csv(const StudyFile& study, std::ostream& out) {
  write_csv(study, [&](const std::string& line) { out << line; });
}

}  // namespace volley::record
