#include "analysis/statistics/study_statistics.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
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

}  // namespace

std::uint64_t StudyStatistics::runs() const {
  std::uint64_t total = 0;
  for (const SettingStatistics& setting : settings) total += setting.runs;
  return total;
}

std::size_t StudyStatistics::player() const {
  const auto found = std::ranges::find(info.teams, info.player);
  return found == info.teams.end() ? 0 : found - info.teams.begin();
}

StudyTally::StudyTally(record::StudyInfo info)
    : info_(std::move(info)),
      sums_(info_.setting_count(),
            {.damage = std::vector<Mean>(std::max<std::size_t>(info_.teams.size(), 1))}) {}

void StudyTally::add(const record::StudyRow& row) {
  Sums& sums = sums_.at(row.setting);
  ++sums.totals.runs;
  add_counts(sums.totals.threats, row.threats);
  sums.rounds_per_kill.add(row.interceptors_fired, row.threats.intercepted);
  for (std::size_t team = 0; team < row.damage.size(); ++team) sums.damage.at(team).add(row.damage[team]);
  if (row.threats.launched == 0) return;

  const double rate = static_cast<double>(row.threats.leaked) / row.threats.launched;
  sums.leak_rate.add(rate);
  if (row.setting == 0) {
    if (sums_.size() > 1) first_rates_[row.seed] = rate;
  } else if (const auto first = first_rates_.find(row.seed); first != first_rates_.end()) {
    sums.leak_change.add(rate - first->second);
  }
}

StudyStatistics StudyTally::statistics(double saturation) const {
  StudyStatistics study{.info = info_, .saturation_share = saturation};
  for (const Sums& sums : sums_) {
    SettingStatistics& setting = study.settings.emplace_back(sums.totals);
    setting.leak_rate = sums.leak_rate.estimate().within(0, 1);
    setting.leak_change = sums.leak_change.estimate().within(-1, 1);
    setting.rounds_per_kill = sums.rounds_per_kill.estimate().within(0);
    for (const Mean& damage : sums.damage) setting.damage.push_back(damage.estimate().within(0));
  }
  study.size_sweep = find_size_sweep(info_.sweeps);
  if (study.size_sweep) study.saturations = find_saturations(study, *study.size_sweep);
  return study;
}

StudyStatistics study_statistics(const record::StudyFile& study, double saturation) {
  StudyTally tally(study.info());
  study.each_row([&](const record::StudyRow& row) { tally.add(row); });
  return tally.statistics(saturation);
}

std::vector<double> numbers_of(const record::Sweep& sweep) {
  std::vector<double> numbers;
  for (std::string text : sweep.values) {
    // TOML allows 1_000 and +5.
    std::erase_if(text, [](char c) { return c == '_' || c == '+' || c == ' '; });
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace volley::analysis
