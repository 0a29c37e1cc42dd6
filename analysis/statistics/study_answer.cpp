#include "analysis/statistics/study_answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volley::analysis {
namespace {

/// Each follows "N% of the leakers".
constexpr std::array<const char*, leak_reason_count> reason_phrases{
    "were never seen by a radar",        "were seen but never held in a firm track",
    "could not be fired on in time",     "found the launchers out of interceptors",
    "found every guidance channel busy", "were fired on and missed",
};

std::string percent(double share) { return figure_text(share, Scale::share); }

/// The clause must start with a word of Volley's own, since a team's name keeps its case.
std::string sentence(const std::string& label, std::string clause) {
  if (!label.empty()) return fmt::format("With {}, {}.", label, clause);
  clause[0] = static_cast<char>(clause[0] - 'a' + 'A');
  return clause + ".";
}

std::string defence_of(const StudyStatistics& study) {
  return study.info.by_team ? study.info.teams[study.defender] + "'s defence" : "all the defences together";
}

/// Such as "34% of the threats leak through blue's defence, and 80% of the leakers were fired on and missed".
std::string leaks_clause(const StudyStatistics& study, std::uint32_t number, bool naming = true) {
  const SettingStatistics& setting = study.settings[number];
  const Threats& threats = setting.incoming[study.defender];
  const std::string through = naming ? " through " + defence_of(study) : "";
  if (threats.leaked == 0) return "nothing leaks" + through;
  std::string clause = fmt::format("{} of the threats leak{}", percent(setting.leak_rate.mean), through);
  const std::size_t chief = chief_reason(threats);
  if (chief == reason_phrases.size()) return clause;
  return fmt::format(
      "{}, and {}{} of the leakers {}", clause, threats.leaked_by.back() > 0 ? "at least " : "",
      percent(static_cast<double>(threats.leaked_by[chief]) / threats.leaked), reason_phrases[chief]);
}

/// Such as "blue wins 62% (48% to 75%) of the runs and red 38% (25% to 52%)", and the exchange of cost.
std::string victory_clause(const StudyStatistics& study, std::uint32_t number) {
  const std::vector<Estimate>& values = study.settings[number].values;
  const auto text = [&](const char* quantity, std::size_t team) {
    const std::size_t measure = study.measure(quantity, team);
    return estimate_text(values[measure], study.measures[measure].scale);
  };
  const std::string& name = study.info.teams[study.team];
  std::string clause = fmt::format("{} wins {} of the runs", name, text("win_rate", study.team));
  for (const std::size_t team : study.sides) {
    if (team == study.team || values[study.measure("win_rate", team)].mean == 0) continue;
    clause += fmt::format(", {} wins {}", study.info.teams[team], text("win_rate", team));
  }
  if (const double draws = values[study.measure("draw_rate", 0)].mean; draws > 0)
    clause += fmt::format(", and {} have no winner", percent(draws));
  const auto total = [&](const char* quantity) { return values[study.measure(quantity, study.team)].mean; };
  if (total("spent") + total("lost") == 0) return clause;
  return fmt::format("{}; for each 1 that {} spends or loses, its enemies spend or lose {}", clause, name,
                     text("exchange", study.team));
}

std::string damage_clause(const StudyStatistics& study, std::uint32_t number) {
  const auto text = [&](const char* quantity) {
    return estimate_text(study.settings[number].values[study.measure(quantity, study.team)], Scale::points);
  };
  return fmt::format("{} does {} damage and takes {}", study.info.teams[study.team], text("damage_done"),
                     text("damage_taken"));
}

std::string outcome_clause(const StudyStatistics& study, std::uint32_t setting) {
  if (study.question == Question::leaks) return leaks_clause(study, setting);
  return study.question == Question::victory ? victory_clause(study, setting) : damage_clause(study, setting);
}

std::string saturation_sentence(const StudyStatistics& study, const Saturation& saturation) {
  const std::string label = setting_label(study.info, saturation.setting, study.size_sweep);
  const std::string size = study.info.values(saturation.setting)[*study.size_sweep];
  const std::string leaks = leaks_clause(study, saturation.setting, false);
  if (!std::isnan(saturation.over)) {
    return sentence(label, fmt::format("a raid of {} swamps {}: at {}, {}", saturation_text(saturation),
                                       defence_of(study), size, leaks));
  }
  return sentence(label,
                  fmt::format("no raid tried swamps {}{}: at {}, the largest, {}", defence_of(study),
                              saturation.low == saturation.under ? "" : " in these few runs", size, leaks));
}

std::string saturation_answer(const StudyStatistics& study) {
  // A defence that holds out everywhere is judged by how much it leaks at the end.
  const auto [weakest, strongest] =
      std::ranges::minmax_element(study.saturations, {}, [&](const Saturation& s) {
        return std::pair(std::isnan(s.over) ? unbounded : s.over, -study.settings[s.setting].leak_rate.mean);
      });
  const std::string first = saturation_sentence(study, *weakest);
  return weakest == strongest ? first : first + " " + saturation_sentence(study, *strongest);
}

/// Says whether chance alone could have put the best setting above the worst. Those two were picked from
/// many, so among more than two their own intervals must not meet.
std::string difference_sentence(const StudyStatistics& study, std::uint32_t best, std::uint32_t worst,
                                std::size_t settings) {
  const std::size_t lead = study.lead();
  const Scale scale = study.measures[lead].scale;
  const std::uint32_t later = std::max(best, worst);
  const Estimate& change = study.settings[later].changes[lead];
  if (settings == 2 && std::min(best, worst) == 0 && !std::isnan(change.low)) {
    return fmt::format(" Seed by seed, {} changes {} by {}{}{}.", setting_label(study.info, later),
                       study.measures[lead].name(), change_text(change, scale),
                       is_fraction(scale) ? " points" : "",
                       change.low > 0 || change.high < 0 ? "" : ", which could be chance");
  }
  const Estimate& a = study.settings[best].values[lead];
  const Estimate& b = study.settings[worst].values[lead];
  return a.low > b.high || b.low > a.high ? "" : " The difference could be chance.";
}

std::string comparison_answer(const StudyStatistics& study) {
  const std::size_t lead = study.lead();
  const auto merit = [&](std::uint32_t setting) {
    return (study.question == Question::leaks ? -1 : 1) * study.settings[setting].values[lead].mean;
  };
  std::vector<std::uint32_t> fought;
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    if (!std::isnan(merit(setting))) fought.push_back(setting);
  }
  if (fought.empty()) return "No threat was stopped or came down in any run.";
  const std::uint32_t worst = std::ranges::min(fought, {}, merit);
  const std::uint32_t best = std::ranges::max(fought, {}, merit);
  const std::string outcome = outcome_clause(study, worst);
  if (fought.size() == 1) return fmt::format("On average, {}.", outcome);
  if (std::ranges::all_of(fought, [&](std::uint32_t one) { return outcome_clause(study, one) == outcome; }))
    return fmt::format("In every setting, {}.", outcome);
  const std::string subject =
      study.info.by_team ? "Team " + study.info.teams[study.team] + " does" : "Defences do";
  if (merit(best) == merit(worst)) {
    return fmt::format("{} as well in every setting. {}", subject,
                       sentence(setting_label(study.info, worst), outcome));
  }
  const auto label = [&](std::uint32_t setting) {
    const auto others = std::ranges::count(fought, merit(setting), merit) - 1;
    const std::string text = setting_label(study.info, setting);
    return others == 0 ? text : fmt::format("{} (level with {} more)", text, others);
  };
  return fmt::format("{} best with {}: {}. It goes worst with {}: {}.{}", subject, label(best),
                     outcome_clause(study, best), label(worst), outcome,
                     difference_sentence(study, best, worst, fought.size()));
}

}  // namespace

std::string setting_label(const record::StudyInfo& info, std::uint32_t setting,
                          std::optional<std::size_t> without) {
  const std::vector<std::string> values = info.values(setting);
  std::string label;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == without || info.sweeps[i].values.size() == 1) continue;
    label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", info.sweeps[i].key, values[i]);
  }
  return label;
}

std::size_t chief_reason(const Threats& threats) {
  return std::ranges::max_element(threats.leaked_by) - threats.leaked_by.begin();
}

std::string change_text(const Estimate& change, Scale scale) {
  std::string text = (change.mean > 1e-11 ? "+" : "") + estimate_text(change, scale);
  std::erase(text, '%');
  return text;
}

std::string study_answer(const StudyStatistics& study) {
  if (study.runs() == 0) return "The file holds no runs.";
  if (study.question == Question::damage && std::ranges::none_of(study.sides, [&](std::size_t team) {
        return study.is_seen(study.measure("damage_taken", team));
      })) {
    return "No team takes any damage in any run.";
  }
  if (study.saturations.empty() || !study.is_seen(study.measure("leak_rate", study.defender)))
    return comparison_answer(study);
  return saturation_answer(study);
}

std::vector<std::string> study_cautions(const StudyStatistics& study) {
  const record::StudyInfo& info = study.info;
  std::vector<std::string> cautions;
  if (!info.by_team) {
    cautions.push_back(
        fmt::format("This file, from {}, has no results by team. Its leak rate counts every team's shots, a "
                    "defender's own "
                    "among them, and the health that a team lacks includes any that it lacked at the start. "
                    "Run the study "
                    "again to tell the teams apart.",
                    info.written_by));
  }
  if (study.runs() < info.run_count())
    cautions.push_back(
        fmt::format("This file holds {} of the study's {} runs.", study.runs(), info.run_count()));
  double unfinished = 0;
  for (const SettingStatistics& setting : study.settings) {
    const Threats& threats = setting.incoming[study.defender];
    // Shots in flight are counted for all teams, so this is the most that can be the defender's.
    const std::uint64_t flying =
        std::min(setting.threats.in_flight, threats.launched - threats.intercepted - threats.leaked);
    if (flying > 0) unfinished = std::max(unfinished, static_cast<double>(flying) / threats.launched);
  }
  if (study.defended && unfinished >= 0.01) {
    cautions.push_back(fmt::format(
        "Up to {} of a setting's threats were still in flight at the end, and later ones may not have been "
        "launched. They do not count as leaks{}.",
        percent(unfinished), info.has_victory ? "" : "; raise `duration` to see the whole raid"));
  }
  if (info.runs_per_setting == 1) {
    cautions.emplace_back("One run for each setting gives no intervals.");
  } else if (info.runs_per_setting < least_runs_for_amounts) {
    cautions.push_back(
        fmt::format("With fewer than {} runs for each setting, only percentages have intervals.",
                    least_runs_for_amounts));
  }
  if (info.units.size() == record::max_study_units)
    cautions.push_back(fmt::format("Survival is kept for at most {} units.", record::max_study_units));
  return cautions;
}

}  // namespace volley::analysis
