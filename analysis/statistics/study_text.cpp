#include "analysis/statistics/study_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace volley::analysis {
namespace {

constexpr std::size_t most_table_rows = 40;

/// Each follows "N% of the leakers".
constexpr std::array<const char*, leak_reason_count> reason_phrases{
    "were never seen by a radar",        "were seen but never held in a firm track",
    "could not be fired on in time",     "found the launchers out of rounds",
    "found every guidance channel busy", "were fired on and missed",
};

std::string percent(double share) {
  const double value = 100 * share;
  const bool near_an_end = (value > 0 && value < 0.95) || (value > 99.05 && value < 100);
  return fmt::format("{:.{}f}%", value, near_an_end ? 1 : 0);
}

std::size_t chief_reason(const ThreatCounts& threats) {
  return std::ranges::max_element(threats.leaked_by) - threats.leaked_by.begin();
}

double share_of_leakers(const ThreatCounts& threats, std::size_t reason) {
  return static_cast<double>(threats.leaked_by[reason]) / threats.leaked;
}

std::string why_leaked(const ThreatCounts& threats) {
  const std::size_t chief = chief_reason(threats);
  return fmt::format("{} of the leakers {}", percent(share_of_leakers(threats, chief)),
                     reason_phrases[chief]);
}

/// Such as "raid.wave.count = 8, world.gravity = 5", leaving out one sweep if it is named.
std::string setting_label(const record::StudyInfo& info, std::uint32_t setting,
                          std::optional<std::size_t> without = {}) {
  const std::vector<std::string> values = info.values(setting);
  std::string label;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == without || info.sweeps[i].values.size() == 1) continue;
    label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", info.sweeps[i].key, values[i]);
  }
  return label;
}

/// Such as "34% of the threats leak, and 80% of the leakers were fired on and missed".
std::string outcome_text(const SettingStatistics& setting) {
  if (setting.threats.leaked == 0) return "nothing leaks";
  return fmt::format("{} of the threats leak, and {}", percent(setting.leak_rate.mean),
                     why_leaked(setting.threats));
}

std::string saturation_sentence(const StudyStatistics& study, const Saturation& saturation) {
  const std::string size = study.info.values(saturation.setting)[*study.size_sweep];
  const std::string outcome = outcome_text(study.settings[saturation.setting]);
  if (saturation.kind == Saturation::Kind::beyond) {
    return fmt::format("no raid tried swamps the defence: at {}, the largest, {}.", size, outcome);
  }
  if (saturation.kind == Saturation::Kind::before) {
    return fmt::format("even the smallest raid tried swamps the defence: at {}, {}.", size, outcome);
  }
  return fmt::format("a raid of {} swamps the defence: at {}, {}.", saturation_text(saturation), size,
                     outcome);
}

std::string saturation_answer(const StudyStatistics& study) {
  const auto sentence = [&](const Saturation& saturation) {
    const std::string label = setting_label(study.info, saturation.setting, study.size_sweep);
    std::string text = saturation_sentence(study, saturation);
    if (!label.empty()) return fmt::format("With {}, {}", label, text);
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
  };
  // A defence that holds out everywhere is judged by how much it leaks at the end.
  const auto [weakest, strongest] = std::ranges::minmax_element(
      study.saturations, {},
      [&](const Saturation& s) { return std::pair(s.size.mean, -study.settings[s.setting].leak_rate.mean); });
  return weakest == strongest ? sentence(*weakest) : sentence(*weakest) + " " + sentence(*strongest);
}

std::string comparison_answer(const StudyStatistics& study) {
  std::vector<std::uint32_t> fought;
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    if (study.settings[setting].threats.launched > 0) fought.push_back(setting);
  }
  if (fought.empty()) return "No threat was launched in any run.";
  const auto rate = [&](std::uint32_t setting) { return study.settings[setting].leak_rate.mean; };
  const auto [best, worst] = std::ranges::minmax(fought, {}, rate);
  const std::string outcome = outcome_text(study.settings[worst]);
  if (fought.size() == 1) return fmt::format("On average, {}.", outcome);
  if (rate(best) == rate(worst)) return fmt::format("In every setting, {}.", outcome);
  return fmt::format(
      "The defence does best with {}, where {} of the threats leak. It does worst with {}: {}.",
      setting_label(study.info, best), percent(rate(best)), setting_label(study.info, worst), outcome);
}

std::string estimate_cell(const Estimate& estimate, double scale, int decimals) {
  if (std::isnan(estimate.mean)) return "-";
  const auto number = [&](double value) { return fmt::format("{:.{}f}", scale * value, decimals); };
  if (std::isnan(estimate.low)) return number(estimate.mean);
  return fmt::format("{} ({}-{})", number(estimate.mean), number(estimate.low), number(estimate.high));
}

std::vector<std::string> table_row(const StudyStatistics& study, std::uint32_t number) {
  const SettingStatistics& setting = study.settings[number];
  const std::size_t chief = chief_reason(setting.threats);
  std::vector<std::string> row = study.info.values(number);
  row.push_back(std::to_string(setting.runs));
  row.push_back(estimate_cell(setting.leak_rate, 100, 1));
  row.push_back(estimate_cell(setting.damage[study.player()], 1, 0));
  row.push_back(estimate_cell(setting.rounds_per_kill, 1, 2));
  row.push_back(setting.threats.leaked == 0 ? "-"
                                            : fmt::format("{} {}", name_of(static_cast<LeakReason>(chief)),
                                                          percent(share_of_leakers(setting.threats, chief))));
  return row;
}

std::string aligned_rows(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return text;
}

std::string settings_table(const StudyStatistics& study) {
  std::vector<std::vector<std::string>> rows(1);
  for (const record::Sweep& sweep : study.info.sweeps) rows[0].push_back(sweep.key);
  rows[0].insert(rows[0].end(), {"runs", "leak %", "damage", "rounds/kill", "chief reason"});
  std::size_t left_out = 0;
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    if (study.settings[setting].runs == 0) continue;
    if (rows.size() > most_table_rows) {
      ++left_out;
    } else {
      rows.push_back(table_row(study, setting));
    }
  }
  return aligned_rows(rows) + (left_out == 0 ? "" : fmt::format("... and {} more settings\n", left_out));
}

}  // namespace

std::string saturation_text(const Saturation& saturation) {
  const Estimate& size = saturation.size;
  if (saturation.kind == Saturation::Kind::beyond) return fmt::format("over {:.0f}", size.mean);
  if (saturation.kind == Saturation::Kind::before) return fmt::format("{:.0f} or fewer", size.mean);
  std::string about = fmt::format("about {:.0f}", size.mean);
  if (std::isnan(size.low) && std::isnan(size.high)) return about + " (too few runs to bound it)";
  if (std::isnan(size.low)) return fmt::format("{} (at most {:.0f})", about, size.high);
  if (std::isnan(size.high)) return fmt::format("{} (at least {:.0f})", about, size.low);
  if (std::round(size.low) == std::round(size.high)) return about;
  return fmt::format("{} ({:.0f} to {:.0f})", about, size.low, size.high);
}

std::string study_answer(const StudyStatistics& study) {
  if (study.runs() == 0) return "The file holds no runs.";
  return study.saturations.empty() ? comparison_answer(study) : saturation_answer(study);
}

std::vector<std::string> study_cautions(const StudyStatistics& study) {
  std::vector<std::string> cautions;
  if (study.runs() < study.info.run_count()) {
    cautions.push_back(
        fmt::format("This file holds {} of the study's {} runs.", study.runs(), study.info.run_count()));
  }
  double unfinished = 0;
  for (const SettingStatistics& setting : study.settings) {
    if (setting.threats.launched == 0) continue;
    unfinished =
        std::max(unfinished, static_cast<double>(setting.threats.in_flight) / setting.threats.launched);
  }
  if (unfinished >= 0.01) {
    cautions.push_back(fmt::format(
        "Up to {} of a setting's threats were still in flight at the end, and later ones may not have been "
        "launched. Raise `duration` to see the whole raid.",
        percent(unfinished)));
  }
  if (study.info.runs_per_setting == 1) cautions.emplace_back("One run for each setting gives no intervals.");
  return cautions;
}

std::string study_text(const StudyStatistics& study) {
  std::string text = settings_table(study) + "\n" + study_answer(study) + "\n";
  if (!study.saturations.empty()) {
    text += fmt::format("Swamped means that {} or more leak. ", percent(study.saturation_share));
  }
  text += "Brackets hold 95% intervals over runs.\n";
  for (const std::string& caution : study_cautions(study)) text += "Note: " + caution + "\n";
  return text;
}

std::string study_text(const record::StudyFile& study, double saturation) {
  return study_text(study_statistics(study, saturation));
}

}  // namespace volley::analysis
