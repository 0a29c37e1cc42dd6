// The data for web/study/main.js, whose types are in web/study/study.js.
#include <nlohmann/json.hpp>

#include "analysis/report/page.hpp"
#include "analysis/statistics/study_text.hpp"

namespace volley::analysis {
namespace {

/// JSON has no NaN, so what is unknown becomes null.
nlohmann::json estimate_json(const Estimate& estimate) {
  return {{"mean", estimate.mean}, {"low", estimate.low}, {"high", estimate.high}};
}

nlohmann::json setting_json(const StudyStatistics& study, std::uint32_t number) {
  const SettingStatistics& setting = study.settings[number];
  nlohmann::json damage = nlohmann::json::array();
  for (const Estimate& team : setting.damage) damage.push_back(estimate_json(team));
  return {{"choices", study.info.choices(number)},
          {"runs", setting.runs},
          {"launched", setting.threats.launched},
          {"leakedBy", setting.threats.leaked_by},
          {"leakRate", estimate_json(setting.leak_rate)},
          {"leakChange", estimate_json(setting.leak_change)},
          {"roundsPerKill", estimate_json(setting.rounds_per_kill)},
          {"damage", damage}};
}

nlohmann::json saturation_json(const StudyStatistics& study, const Saturation& saturation) {
  const bool found = saturation.kind == Saturation::Kind::within;
  return {{"choices", study.info.choices(saturation.setting)},
          {"size", found ? saturation.size.mean : unknown},
          {"text", saturation_text(saturation)}};
}

}  // namespace

std::string study_page_data(const record::StudyFile& file, double saturation) {
  const StudyStatistics study = study_statistics(file, saturation);
  nlohmann::json data{{"name", study.info.name},
                      {"runs", study.runs()},
                      {"runsPerSetting", study.info.runs_per_setting},
                      {"firstSeed", std::to_string(study.info.first_seed)},
                      {"overrides", study.info.overrides},
                      {"teams", study.info.teams},
                      {"player", study.player()},
                      {"answer", study_answer(study)},
                      {"cautions", study_cautions(study)},
                      {"saturationShare", study.saturation_share},
                      {"sizeSweep", study.size_sweep ? static_cast<int>(*study.size_sweep) : -1}};
  for (const char* list : {"reasons", "sweeps", "settings", "saturations"})
    data[list] = nlohmann::json::array();
  for (int reason = 0; reason < leak_reason_count; ++reason) {
    data["reasons"].push_back(name_of(static_cast<LeakReason>(reason)));
  }
  for (const record::Sweep& sweep : study.info.sweeps) {
    data["sweeps"].push_back({{"key", sweep.key}, {"values", sweep.values}, {"numbers", numbers_of(sweep)}});
  }
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    if (study.settings[setting].runs > 0) data["settings"].push_back(setting_json(study, setting));
  }
  for (const Saturation& found : study.saturations)
    data["saturations"].push_back(saturation_json(study, found));
  return data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace volley::analysis
