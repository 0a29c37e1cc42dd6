// The data for web/study/main.js, whose types are in web/study/study.js.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/report/page.hpp"
#include "analysis/statistics/study_answer.hpp"

namespace volley::analysis {
namespace {

/// The page's tables list this many settings, so only these need their changes and breakdowns.
constexpr std::size_t most_settings_tabled = 1000;

/// A page may hold a million figures, so each keeps six digits. What is unknown becomes null.
double short_figure(double value) {
  return std::isfinite(value) ? *number_from(fmt::format("{:.6g}", value)) : unknown;
}

nlohmann::json estimates_json(const std::vector<Estimate>& estimates, const std::vector<std::size_t>& shown) {
  nlohmann::json list = nlohmann::json::array();
  for (const std::size_t measure : shown) {
    const auto& [mean, low, high] = estimates[measure];
    list.push_back({short_figure(mean), short_figure(low), short_figure(high)});
  }
  return list;
}

nlohmann::json setting_json(const StudyStatistics& study, std::uint32_t number,
                            const std::vector<std::size_t>& shown, bool tabled) {
  const SettingStatistics& setting = study.settings[number];
  nlohmann::json result{
      {"choices", study.info.choices(number)},
      {"runs", setting.runs},
      {"values", estimates_json(setting.values, shown)},
      {"changes", estimates_json(setting.changes, tabled ? shown : std::vector<std::size_t>())},
      {"breakdown", nlohmann::json::array()}};
  for (const Threats& threats : setting.incoming)
    result["incoming"].push_back({{"launched", threats.launched}, {"leakedBy", threats.leaked_by}});
  if (!tabled) return result;
  const auto runs = static_cast<double>(setting.runs);
  for (const record::Detail& detail : setting.breakdown) {
    result["breakdown"].push_back({{"weapon", detail.kind == record::Detail::weapon},
                                   {"team", detail.team},
                                   {"name", name_in(study.info, detail)},
                                   {"count", short_figure(detail.count / runs)},
                                   {"kills", short_figure(detail.kills / runs)},
                                   {"damage", short_figure(detail.damage / runs)}});
  }
  return result;
}

/// Leaves out the measures of teams that took no part.
std::vector<std::size_t> page_measures(const StudyStatistics& study) {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < study.measures.size(); ++i) {
    const Measure& measure = study.measures[i];
    const auto owns = [&](std::size_t team) { return study.info.teams[team] == measure.whose; };
    if (measure.whose.empty() || measure.quantity == "survival_rate" || owns(study.team) ||
        std::ranges::any_of(study.sides, owns)) {
      shown.push_back(i);
    }
  }
  return shown;
}

}  // namespace

std::string study_page_data(const record::StudyFile& file, double saturation) {
  constexpr std::array questions{"victory", "leaks", "damage"};
  const StudyStatistics study = study_statistics(file, saturation);
  nlohmann::json data{{"name", study.info.name},
                      {"runs", study.runs()},
                      {"runsPerSetting", study.info.runs_per_setting},
                      {"firstSeed", std::to_string(study.info.first_seed)},
                      {"overrides", study.info.overrides},
                      {"teams", study.info.teams},
                      {"byTeam", study.info.by_team},
                      {"sides", study.sides},
                      {"team", study.team},
                      {"defender", study.defended ? static_cast<int>(study.defender) : -1},
                      {"question", questions.at(static_cast<std::size_t>(study.question))},
                      {"answer", study_answer(study)},
                      {"cautions", study_cautions(study)},
                      {"mostTabled", most_settings_tabled},
                      {"saturationShare", study.saturation_share},
                      {"sizeSweep", study.size_sweep ? static_cast<int>(*study.size_sweep) : -1}};
  for (const char* list : {"reasons", "measures", "sweeps", "settings", "saturations"})
    data[list] = nlohmann::json::array();
  for (std::size_t reason = 0; reason < Reasons().size(); ++reason)
    data["reasons"].push_back(reason_name(reason));
  const std::vector<std::size_t> shown = page_measures(study);
  for (const std::size_t number : shown) {
    const Measure& measure = study.measures[number];
    data["measures"].push_back({{"quantity", measure.quantity},
                                {"whose", measure.whose},
                                {"title", measure.title},
                                {"fraction", is_fraction(measure.scale)},
                                {"seen", study.is_seen(number)}});
  }
  for (const record::Sweep& sweep : study.info.sweeps) {
    data["sweeps"].push_back({{"key", sweep.key}, {"values", sweep.values}, {"numbers", numbers_of(sweep)}});
  }
  nlohmann::json& settings = data["settings"];
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    if (study.settings[setting].runs == 0) continue;
    settings.push_back(setting_json(study, setting, shown, settings.size() < most_settings_tabled));
  }
  for (const Saturation& found : study.saturations) {
    data["saturations"].push_back({{"choices", study.info.choices(found.setting)},
                                   {"under", found.under},
                                   {"over", found.over},
                                   {"text", saturation_text(found)}});
  }
  return data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace volley::analysis
