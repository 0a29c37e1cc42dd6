#include "analysis/statistics/study_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volley::analysis {
namespace {

constexpr std::size_t most_settings_listed = 40;
constexpr std::size_t most_names_listed = 12;

using Table = std::vector<std::vector<std::string>>;

/// The heading and the first `most` rows after it, and then how many more `things` there are.
std::string aligned_rows(Table rows, std::size_t most, const char* things) {
  if (rows.size() == 1) return {};
  const std::size_t left_out = rows.size() - std::min(rows.size(), most + 1);
  rows.resize(rows.size() - left_out);
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (auto& row : rows) {
    // A name must not be able to break a line or work the terminal.
    for (std::string& cell : row) std::ranges::replace_if(cell, [](unsigned char c) { return c < ' '; }, ' ');
    for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return text + (left_out == 0 ? "" : fmt::format("... and {} more {}\n", left_out, things)) + "\n";
}

/// The measures that the table of settings shows, with the answer's first.
std::vector<std::size_t> table_measures(const StudyStatistics& study) {
  std::vector<std::size_t> shown{study.lead()};
  const auto add = [&](const char* quantity, std::size_t team, bool always = false) {
    const std::size_t measure = study.measure(quantity, team);
    if ((always || study.is_seen(measure)) && std::ranges::count(shown, measure) == 0)
      shown.push_back(measure);
  };
  if (study.question == Question::victory) {
    for (const std::size_t team : study.sides) add("win_rate", team);
    add("exchange", study.team);
    if (study.defended) add("leak_rate", study.defender, true);
  } else if (study.question == Question::leaks) {
    add(study.info.by_team ? "damage_taken" : "health_missing", study.team, true);
    add("rounds_per_kill", study.team);
  } else {
    for (const std::size_t team : study.sides) add("damage_taken", team, true);
  }
  return shown;
}

std::string reason_cell(const Threats& threats) {
  if (threats.leaked == 0) return "-";
  const std::size_t chief = chief_reason(threats);
  const double share = static_cast<double>(threats.leaked_by[chief]) / threats.leaked;
  return fmt::format("{} {}", reason_name(chief), figure_text(share, Scale::share));
}

std::string settings_table(const StudyStatistics& study) {
  const std::vector<std::size_t> shown = table_measures(study);
  const bool compared = study.settings.size() > 1 && study.settings.front().runs > 0;
  const bool reasons = study.question == Question::leaks;
  Table rows(1);
  for (const record::Sweep& sweep : study.info.sweeps) rows[0].push_back(sweep.key);
  rows[0].emplace_back("runs");
  for (const std::size_t measure : shown) {
    rows[0].push_back(study.measures[measure].name());
    if (compared && measure == shown.front()) rows[0].emplace_back("change");
  }
  if (reasons) rows[0].emplace_back("chief reason");
  for (std::uint32_t number = 0; number < study.settings.size(); ++number) {
    const SettingStatistics& setting = study.settings[number];
    if (setting.runs == 0) continue;
    std::vector<std::string>& row = rows.emplace_back(study.info.values(number));
    row.push_back(std::to_string(setting.runs));
    for (const std::size_t measure : shown) {
      const Scale scale = study.measures[measure].scale;
      row.push_back(estimate_text(setting.values[measure], scale));
      if (compared && measure == shown.front()) row.push_back(change_text(setting.changes[measure], scale));
    }
    if (reasons) row.push_back(reason_cell(setting.incoming[study.defender]));
  }
  return aligned_rows(rows, most_settings_listed, "settings");
}

/// The mean of a run, over every setting, with the most harmful first.
std::string breakdown_table(const StudyStatistics& study, record::Detail::Kind kind) {
  std::map<std::pair<std::uint8_t, std::uint32_t>, record::Detail> sums;
  for (const SettingStatistics& setting : study.settings) {
    for (const record::Detail& detail : setting.breakdown) {
      if (detail.kind != kind) continue;
      const auto [entry, fresh] = sums.try_emplace({detail.team, detail.name}, detail);
      if (!fresh) entry->second += detail;
    }
  }
  std::vector<record::Detail> lines;
  lines.reserve(sums.size());
  for (const auto& [key, sum] : sums) lines.push_back(sum);
  std::ranges::stable_sort(lines, std::greater(), &record::Detail::damage);

  const bool weapons = kind == record::Detail::weapon;
  const auto runs = static_cast<double>(study.runs());
  Table rows{{weapons ? "weapon" : "type", "team", "damage", "kills", weapons ? "launched" : "destroyed"}};
  for (const record::Detail& line : lines) {
    rows.push_back({name_in(study.info, line), study.info.teams[line.team],
                    figure_text(line.damage / runs, Scale::points),
                    figure_text(line.kills / runs, Scale::amount),
                    figure_text(line.count / runs, Scale::amount)});
  }
  return aligned_rows(rows, most_names_listed, weapons ? "weapons" : "types");
}

std::string survival_table(const StudyStatistics& study) {
  Table rows{
      {"unit", study.settings.size() > 1 ? "survives, from its worst setting to its best" : "survives"}};
  for (std::size_t i = 0; i < study.measures.size(); ++i) {
    if (study.measures[i].quantity != "survival_rate") continue;
    double least = unknown;
    double most = unknown;
    for (const SettingStatistics& setting : study.settings) {
      least = std::fmin(least, setting.values[i].mean);
      most = std::fmax(most, setting.values[i].mean);
    }
    if (std::isnan(least)) continue;
    std::string text = figure_text(least, Scale::chance);
    if (most > least) text += " to " + figure_text(most, Scale::chance);
    if (study.settings.size() == 1) text = estimate_text(study.settings[0].values[i], Scale::chance);
    rows.push_back({study.measures[i].whose, text});
  }
  return aligned_rows(rows, most_names_listed, "units");
}

}  // namespace

std::string study_text(const StudyStatistics& study) {
  std::string text = settings_table(study);
  const std::string breakdown =
      breakdown_table(study, record::Detail::weapon) + breakdown_table(study, record::Detail::type);
  if (!breakdown.empty()) text += "In the average run of the whole study:\n" + breakdown;
  text += survival_table(study) + study_answer(study) + "\n";
  if (!study.saturations.empty() && study.is_seen(study.measure("leak_rate", study.defender))) {
    text += fmt::format("Swamped means that {} or more leak; 'volley balance' finds the size more closely.\n",
                        figure_text(study.saturation_share, Scale::share));
  }
  text += "Brackets hold 95% intervals over runs.";
  text += study.settings.size() > 1 ? " A change is from the first setting, seed by seed.\n" : "\n";
  for (const std::string& caution : study_cautions(study)) text += "Note: " + caution + "\n";
  return text;
}

}  // namespace volley::analysis
