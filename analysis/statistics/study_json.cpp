#include "analysis/statistics/study_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/statistics/study_answer.hpp"

namespace volley::analysis {
namespace {

/// It writes NaN and infinity as null.
using Json = nlohmann::json;

Json bounds_json(const Estimate& estimate) {
  return {{"mean", estimate.mean}, {"low", estimate.low}, {"high", estimate.high}};
}

Json swept_json(const record::StudyInfo& info, std::uint32_t setting,
                std::optional<std::size_t> without = {}) {
  Json values = Json::object();
  const std::vector<std::string> texts = info.values(setting);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (i != without) values[info.sweeps[i].key] = texts[i];
  }
  return values;
}

Json measured_json(const StudyStatistics& study, std::uint32_t number) {
  const SettingStatistics& setting = study.settings[number];
  Json result{{"values", swept_json(study.info, number)},
              {"runs", setting.runs},
              {"measures", Json::object()},
              {"changes", Json::object()},
              {"weapons", Json::array()},
              {"types", Json::array()}};
  for (std::size_t i = 0; i < study.measures.size(); ++i) {
    const Measure& measure = study.measures[i];
    result["measures"][measure.name()] = bounds_json(setting.values[i]);
    if (number > 0 && measure.scale != Scale::ratio)
      result["changes"][measure.name()] = bounds_json(setting.changes[i]);
  }
  const auto runs = static_cast<double>(setting.runs);
  for (const record::Detail& detail : setting.breakdown) {
    const bool weapon = detail.kind == record::Detail::weapon;
    result[weapon ? "weapons" : "types"].push_back({{"team", study.info.teams[detail.team]},
                                                    {"name", name_in(study.info, detail)},
                                                    {weapon ? "launched" : "destroyed", detail.count / runs},
                                                    {"damage", detail.damage / runs},
                                                    {"kills", detail.kills / runs}});
  }
  return result;
}

}  // namespace

std::string study_json(const StudyStatistics& study, const std::vector<Finding>& findings) {
  const record::StudyInfo& info = study.info;
  Json result{{"name", info.name},
              {"runs", study.runs()},
              {"runs_per_setting", info.runs_per_setting},
              {"first_seed", info.first_seed},
              {"teams", info.teams},
              {"answer", study_answer(study)},
              {"cautions", study_cautions(study)},
              {"met", std::ranges::all_of(findings, &Finding::met)}};
  for (const char* list : {"settings", "saturations", "expectations"}) result[list] = Json::array();
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting)
    result["settings"].push_back(measured_json(study, setting));
  for (const Saturation& found : study.saturations) {
    result["saturations"].push_back({{"values", swept_json(info, found.setting, study.size_sweep)},
                                     {"team", info.by_team ? Json(info.teams[study.defender]) : Json()},
                                     {"under", found.under},
                                     {"over", found.over},
                                     {"low", found.low},
                                     {"high", found.high}});
  }
  for (const Finding& finding : findings) {
    result["expectations"].push_back({{"expect", finding.expectation->text},
                                      {"setting", finding.setting},
                                      {"value", bounds_json(finding.value)},
                                      {"met", finding.met}});
  }
  return result.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace volley::analysis
