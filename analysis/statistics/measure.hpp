// The figures that a study estimates, under the names that --expect and --until take.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "host/record/study_file.hpp"

namespace volley::analysis {

enum class Scale : std::uint8_t {
  chance,  ///< Each run gives 0 or 1.
  share,   ///< Each run gives a value from 0 to 1.
  points,  ///< An amount that is large enough to show without decimals.
  amount,
  ratio,  ///< Of two totals over the runs.
};

constexpr bool is_fraction(Scale scale) { return scale == Scale::chance || scale == Scale::share; }

/// What one run gives. Only a ratio has a `bottom`.
struct Observation {
  double top = 0;
  double bottom = 1;
};

struct Measure {
  std::string quantity;  ///< Such as "win_rate".
  std::string whose;     ///< A team's or a unit's name. Empty if it is of the whole battle.
  std::string title;     ///< Such as "Wins of red".
  Scale scale = Scale::amount;
  /// Empty for a run that says nothing of it, as one with no threats says nothing of a leak rate.
  std::function<std::optional<Observation>(const record::StudyRow&)> observe;

  /// Such as "win_rate.red".
  [[nodiscard]] std::string name() const { return whose.empty() ? quantity : quantity + "." + whose; }
};

/// All that the study can estimate.
std::vector<Measure> measures_of(const record::StudyInfo& info);

/// A name with no team means the player's. Throws InputError, which starts with `option`, if there is none.
std::size_t find_measure(const std::vector<Measure>& measures, const record::StudyInfo& info,
                         const std::string& name, std::string_view option);

/// One measure's observations over some runs.
class Sample {
 public:
  explicit Sample(Scale scale) : scale_(scale) {}

  void add(const Observation& seen);
  /// Adds one run's observation less that of its partner, the run with the same seed in another setting.
  /// Ratios are not compared.
  void add_pair(const Observation& seen, const Observation& partner);

  [[nodiscard]] std::uint64_t count() const { return values_.count(); }
  [[nodiscard]] Estimate estimate() const;
  [[nodiscard]] Estimate difference() const;

 private:
  Scale scale_;
  Mean values_;
  Mean differences_;
  Ratio ratio_;
};

/// Such as "62%", "0.4%", "310" or "1.25".
std::string figure_text(double value, Scale scale);
/// Such as "62% (48% to 75%)".
std::string estimate_text(const Estimate& estimate, Scale scale);

}  // namespace volley::analysis
