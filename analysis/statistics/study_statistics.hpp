// A study's rows, reduced to estimates for each setting.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "analysis/statistics/saturation.hpp"
#include "host/record/study_file.hpp"

namespace volley::analysis {

struct SettingStatistics {
  std::uint64_t runs = 0;
  ThreatCounts threats;  ///< Totals over the runs.
  Estimate leak_rate;    ///< The mean of each run's leaked / launched, over the runs that launched any.
  Estimate leak_change;  ///< The leak rate less the first setting's, paired seed by seed.
  Estimate rounds_per_kill;
  std::vector<Estimate> damage;  ///< Health lost by each team.
};

struct StudyStatistics {
  record::StudyInfo info;
  std::vector<SettingStatistics> settings;
  double saturation_share = default_saturation;
  std::optional<std::size_t> size_sweep;  ///< The first sweep over several counts of a raid.
  std::vector<Saturation> saturations;    ///< One for each combination of the other sweeps' values.

  [[nodiscard]] std::uint64_t runs() const;
  /// The defending team, whose damage is the one quoted: the scenario's player.
  [[nodiscard]] std::size_t player() const;
};

/// Takes a study's rows one at a time, in run order.
class StudyTally {
 public:
  explicit StudyTally(record::StudyInfo info);

  void add(const record::StudyRow& row);
  [[nodiscard]] StudyStatistics statistics(double saturation = default_saturation) const;

 private:
  struct Sums {
    SettingStatistics totals;
    Mean leak_rate;
    Mean leak_change;
    Ratio rounds_per_kill;
    std::vector<Mean> damage;
  };

  record::StudyInfo info_;
  std::vector<Sums> sums_;
  std::unordered_map<std::uint64_t, double> first_rates_;  ///< The first setting's leak rate, by seed.
};

StudyStatistics study_statistics(const record::StudyFile& study, double saturation = default_saturation);

/// A sweep's values as numbers. Empty unless every one is a finite number.
std::vector<double> numbers_of(const record::Sweep& sweep);

}  // namespace volley::analysis
