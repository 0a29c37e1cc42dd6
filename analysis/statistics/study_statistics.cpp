#include "analysis/statistics/study_statistics.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace volley::analysis {
namespace {

void add_counts(ThreatCounts& total, const ThreatCounts& run) {
  total.launched += run.launched;
  total.intercepted += run.intercepted;
  total.leaked += run.leaked;
  total.expired += run.expired;
  total.in_flight += run.in_flight;
  total.refused += run.refused;
  for (int reason = 0; reason < leak_reason_count; ++reason) total.leaked_by[reason] += run.leaked_by[reason];
}

std::optional<std::size_t> find_size_sweep(const std::vector<record::Sweep>& sweeps) {
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const std::string& key = sweeps[i].key;
    if (key.starts_with("raid") && key.ends_with(".count") && numbers_of(sweeps[i]).size() > 1) return i;
  }
  return {};
}

std::vector<Saturation> find_saturations(const StudyStatistics& study, std::size_t sweep) {
  const std::vector<double> sizes = numbers_of(study.info.sweeps[sweep]);
  std::map<std::vector<std::size_t>, std::vector<CurvePoint>> curves;
  for (std::uint32_t setting = 0; setting < study.settings.size(); ++setting) {
    std::vector<std::size_t> others = study.info.choices(setting);
    const double size = sizes[std::exchange(others[sweep], 0)];
    curves[others].push_back({size, study.settings[setting].leak_rate, setting});
  }
  std::vector<Saturation> found;
  for (const auto& [others, curve] : curves) {
    if (const auto saturation = find_saturation(curve, study.saturation_share)) found.push_back(*saturation);
  }
  return found;
}

/// Sums a figure of one team's threats over the settings.
std::uint64_t total_of(const StudyStatistics& study, std::size_t team, std::uint64_t Threats::* figure) {
  std::uint64_t total = 0;
  for (const SettingStatistics& setting : study.settings) total += setting.incoming[team].*figure;
  return total;
}

std::size_t player_of(const record::StudyInfo& info) {
  const auto found = std::ranges::find(info.teams, info.player);
  return found == info.teams.end() ? 0 : found - info.teams.begin();
}

/// The team whose threats grow most with a swept raid; or else the one that stops the most; or else the
/// player, if anything threatens it; or else the most threatened.
std::size_t find_defender(const StudyStatistics& study) {
  if (!study.info.by_team) return player_of(study.info);
  const auto claim = [&](std::size_t team) {
    double least = unbounded;
    double most = 0;
    const std::size_t threats = study.measure("incoming", team);
    for (const SettingStatistics& setting : study.settings) {
      least = std::fmin(least, setting.values[threats].mean);
      most = std::fmax(most, setting.values[threats].mean);
    }
    return std::tuple(study.size_sweep ? most - least : 0, total_of(study, team, &Threats::intercepted),
                      team == player_of(study.info) && most > 0, most);
  };
  return std::ranges::max(study.sides, {}, claim);
}

std::vector<std::size_t> find_sides(const StudyStatistics& study) {
  const record::StudyInfo& info = study.info;
  std::vector<std::size_t> sides;
  for (std::size_t team = 0; team < info.teams.size(); ++team) {
    // A player who can win has a part in the answer, even with nothing to show.
    const bool can_win = info.has_victory && team == player_of(info);
    for (std::size_t i = 0; i < study.measures.size(); ++i) {
      const Measure& measure = study.measures[i];
      if (measure.whose != info.teams[team] || measure.quantity == "survival_rate") continue;
      if (!can_win && !study.is_seen(i)) continue;
      sides.push_back(team);
      break;
    }
  }
  if (sides.empty()) sides.push_back(player_of(info));
  return sides;
}

void choose_question(StudyStatistics& study) {
  const record::StudyInfo& info = study.info;
  study.sides = find_sides(study);
  study.defender = find_defender(study);
  const bool threatened = total_of(study, study.defender, &Threats::launched) > 0;
  study.defended =
      !info.by_team || (threatened && (info.has_raids || study.is_seen(study.measure("rounds_per_kill", 0))));
  const Question otherwise = study.defended ? Question::leaks : Question::damage;
  study.question = info.has_victory ? Question::victory : otherwise;
  study.team = std::ranges::count(study.sides, player_of(info)) > 0 ? player_of(info) : study.sides.front();
  if (study.question == Question::leaks) study.team = study.defender;
}

/// Finds the first setting's row for each seed in turn, holding one block of them at a time.
class Partners {
 public:
  explicit Partners(const record::StudyFile& file) : file_(file) {}

  const record::StudyRow* of(const record::StudyRow& row) {
    if (row.setting == 0) return nullptr;
    if (std::exchange(setting_, row.setting) != row.setting && (start_ > 0 || block_.empty())) load(0);
    const std::uint64_t run = row.run % file_.info().runs_per_setting;
    while (block_.size() == block_rows && block_.back().run < run) load(start_ + block_rows);
    const auto found = std::ranges::lower_bound(block_, run, {}, &record::StudyRow::run);
    return found != block_.end() && found->run == run ? &*found : nullptr;
  }

 private:
  static constexpr std::size_t block_rows = 1024;

  void load(std::uint64_t start) {
    start_ = start;
    block_ = file_.rows(start, block_rows);
  }

  const record::StudyFile& file_;
  std::uint32_t setting_ = 0;
  std::uint64_t start_ = 0;
  std::vector<record::StudyRow> block_;
};

}  // namespace

const char* reason_name(std::size_t place) {
  return place < leak_reason_count ? name_of(static_cast<LeakReason>(place)) : "unknown";
}

std::uint64_t StudyStatistics::runs() const {
  std::uint64_t total = 0;
  for (const SettingStatistics& setting : settings) total += setting.runs;
  return total;
}

std::size_t StudyStatistics::measure(std::string_view quantity, std::size_t of_team) const {
  const auto found = std::ranges::find_if(measures, [&](const Measure& one) {
    return one.quantity == quantity && (one.whose.empty() || one.whose == info.teams[of_team]);
  });
  return static_cast<std::size_t>(found - measures.begin());
}

std::size_t StudyStatistics::lead() const {
  if (question == Question::victory) return measure("win_rate", team);
  return measure(question == Question::leaks ? "leak_rate" : "damage_margin", team);
}

bool StudyStatistics::is_seen(std::size_t number) const {
  return std::ranges::any_of(
      settings, [&](const SettingStatistics& setting) { return std::abs(setting.values[number].mean) > 0; });
}

StudyTally::StudyTally(const record::StudyInfo& info) : study_{.info = info, .measures = measures_of(info)} {
  const std::vector<Estimate> none(study_.measures.size());
  study_.settings.assign(
      info.setting_count(),
      {.incoming = std::vector<Threats>(info.teams.size()), .values = none, .changes = none});
  for (const Measure& measure : study_.measures) samples_.emplace_back(measure.scale);
}

void StudyTally::add(const record::StudyRow& row, const record::StudyRow* partner) {
  if (row.setting != setting_) close_setting();
  setting_ = row.setting;
  add_totals(row);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const std::optional<Observation> seen = study_.measures[i].observe(row);
    if (!seen) continue;
    samples_[i].add(*seen);
    if (partner == nullptr) continue;
    if (const auto other = study_.measures[i].observe(*partner)) samples_[i].add_pair(*seen, *other);
  }
}

void StudyTally::add_totals(const record::StudyRow& row) {
  SettingStatistics& setting = study_.settings.at(row.setting);
  ++setting.runs;
  add_counts(setting.threats, row.threats);
  for (std::size_t team = 0; team < row.teams.size(); ++team) {
    setting.incoming[team].launched += row.teams[team].incoming.launched - row.teams[team].incoming.split;
    setting.incoming[team].intercepted += row.teams[team].incoming.intercepted;
    setting.incoming[team].leaked += row.teams[team].incoming.leaked;
  }
  for (const record::Detail& detail : row.details) {
    if (detail.kind == record::Detail::leak) {
      setting.incoming[detail.team].leaked_by[detail.name] += detail.count;
    } else if (detail.kind != record::Detail::unit) {
      const auto [entry, fresh] = breakdown_.try_emplace({detail.kind, detail.team, detail.name}, detail);
      if (!fresh) entry->second += detail;
    }
  }
}

void StudyTally::close_setting() {
  SettingStatistics& setting = study_.settings.at(setting_);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    setting.values[i] = samples_[i].estimate();
    setting.changes[i] = samples_[i].difference();
    samples_[i] = Sample(study_.measures[i].scale);
  }
  for (const auto& [key, detail] : std::exchange(breakdown_, {})) setting.breakdown.push_back(detail);
  for (Threats& threats : setting.incoming) {
    if (!study_.info.by_team) {
      threats = {setting.threats.launched, setting.threats.intercepted, setting.threats.leaked};
      std::ranges::copy(setting.threats.leaked_by, threats.leaked_by.begin());
    }
    const std::uint64_t known = std::reduce(threats.leaked_by.begin(), threats.leaked_by.end());
    threats.leaked_by.back() += threats.leaked - std::min(known, threats.leaked);
  }
}

StudyStatistics StudyTally::finish(double saturation) {
  close_setting();
  StudyStatistics study = std::move(study_);
  study.saturation_share = saturation;
  study.size_sweep = find_size_sweep(study.info.sweeps);
  choose_question(study);
  const std::size_t leak_rate = study.measure("leak_rate", study.defender);
  for (SettingStatistics& setting : study.settings) setting.leak_rate = setting.values[leak_rate];
  // A victory ends a battle before the rest of a raid can leak.
  if (study.size_sweep && study.question == Question::leaks)
    study.saturations = find_saturations(study, *study.size_sweep);

  // Interceptors are counted for all teams together, so they are one team's only if no other stopped any
  // and it has no ally to fire for it.
  const auto stops = [&](std::size_t team) { return total_of(study, team, &Threats::intercepted) > 0; };
  if (study.info.by_team && stops(study.defender) && std::ranges::count_if(study.sides, stops) == 1 &&
      std::popcount(study.info.enemies.at(study.defender)) + 1 == std::ssize(study.info.teams)) {
    study.measures[study.measure("rounds_per_kill", 0)].title =
        "Interceptors per kill of " + study.info.teams[study.defender];
  }
  return study;
}

StudyStatistics study_statistics(const record::StudyFile& study, double saturation) {
  StudyTally tally(study.info());
  Partners partners(study);
  study.each_row([&](const record::StudyRow& row) { tally.add(row, partners.of(row)); });
  return tally.finish(saturation);
}

const std::string& name_in(const record::StudyInfo& info, const record::Detail& detail) {
  return (detail.kind == record::Detail::weapon ? info.weapons : info.types)[detail.name];
}

std::vector<double> numbers_of(const record::Sweep& sweep) {
  std::vector<double> numbers;
  for (const std::string& text : sweep.values) {
    const std::optional<double> number = number_from(text);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<double> number_from(std::string text) {
  // TOML allows 1_000 and +5.
  std::erase_if(text, [](char c) { return c == '_' || c == '+' || c == ' '; });
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

}  // namespace volley::analysis
