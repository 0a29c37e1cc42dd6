// A study's rows, reduced to estimates for each setting.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/statistics/measure.hpp"
#include "analysis/statistics/saturation.hpp"

namespace volley::analysis {

/// Leakers by reason. The last place is for those whose reason could not be told from another team's.
using Reasons = std::array<std::uint64_t, leak_reason_count + 1>;
const char* reason_name(std::size_t place);

/// One team's threats, as totals over runs.
struct Threats {
  std::uint64_t launched = 0;
  std::uint64_t intercepted = 0;
  std::uint64_t leaked = 0;
  Reasons leaked_by{};
};

struct SettingStatistics {
  std::uint64_t runs = 0;
  ThreatCounts threats;           ///< Of all teams, as totals over the runs.
  std::vector<Threats> incoming;  ///< By team. With no results by team, each has those of all.
  std::vector<Estimate> values;   ///< By measure.
  /// By measure: the value less the first setting's, paired seed by seed.
  std::vector<Estimate> changes;
  Estimate leak_rate;                     ///< Against the study's `defender`.
  std::vector<record::Detail> breakdown;  ///< By weapon and by type, as totals over the runs.
};

/// What a study leads with.
enum class Question : std::uint8_t { victory, leaks, damage };

struct StudyStatistics {
  record::StudyInfo info;
  std::vector<Measure> measures;
  std::vector<SettingStatistics> settings;
  std::vector<std::size_t> sides;  ///< The teams that took part.
  Question question = Question::leaks;
  std::size_t team = 0;      ///< The team that the answer speaks of.
  bool defended = false;     ///< A raid or an interceptor makes leaks worth a mention.
  std::size_t defender = 0;  ///< The team whose leaks are quoted.
  double saturation_share = default_saturation;
  std::optional<std::size_t> size_sweep;  ///< The first sweep over several counts of a raid.
  std::vector<Saturation> saturations;    ///< One for each combination of the other sweeps' values.

  [[nodiscard]] std::uint64_t runs() const;
  /// The number of a team's measure, or else of the whole battle's. It must exist.
  [[nodiscard]] std::size_t measure(std::string_view quantity, std::size_t of_team) const;
  /// The measure that answers the question.
  [[nodiscard]] std::size_t lead() const;
  /// Whether any setting gave it a value other than 0.
  [[nodiscard]] bool is_seen(std::size_t number) const;
};

/// Takes a study's rows one at a time, in run order.
class StudyTally {
 public:
  explicit StudyTally(const record::StudyInfo& info);

  /// `partner` is the first setting's run with the same seed, if there is one.
  void add(const record::StudyRow& row, const record::StudyRow* partner = nullptr);
  /// Call it once.
  [[nodiscard]] StudyStatistics finish(double saturation = default_saturation);

 private:
  void add_totals(const record::StudyRow& row);
  void close_setting();

  StudyStatistics study_;
  std::uint32_t setting_ = 0;  ///< The one that the members below are for.
  std::vector<Sample> samples_;
  std::map<std::tuple<std::uint8_t, std::uint8_t, std::uint32_t>, record::Detail> breakdown_;
};

StudyStatistics study_statistics(const record::StudyFile& study, double saturation = default_saturation);

/// A weapon's or a type's name.
const std::string& name_in(const record::StudyInfo& info, const record::Detail& detail);

/// A sweep's values as numbers. Empty unless every one is a finite number.
std::vector<double> numbers_of(const record::Sweep& sweep);
/// A finite number, as TOML writes one.
std::optional<double> number_from(std::string text);

}  // namespace volley::analysis
