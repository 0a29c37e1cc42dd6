#include "analysis/statistics/expectation.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/statistics/study_answer.hpp"
#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::analysis {
namespace {

std::string without_spaces(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::string finding_text(const StudyStatistics& study, const Finding& finding) {
  const Estimate& value = finding.value;
  std::string found = std::isnan(value.mean) ? "has no value" : fmt::format("is {:.4g}", value.mean);
  if (!std::isnan(value.low)) found += fmt::format(" ({:.3g} to {:.3g})", value.low, value.high);
  const std::string label = setting_label(study.info, finding.setting);
  return fmt::format("--expect {} is not met: {}it {}", finding.expectation->text,
                     label.empty() ? "" : "with " + label + ", ", found);
}

}  // namespace

NamedRange parse_range(const std::string& text, std::string_view option, std::string_view example) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("{} {}: {}", option, scenario::in_quotes(text), cause));
  };
  const std::size_t equals = text.rfind('=');
  const std::size_t dots = text.find("..", equals);
  NamedRange range{without_spaces(text.substr(0, equals))};
  if (dots == std::string::npos || range.name.empty())
    throw refuse(fmt::format("write a name and a range, as in {}", example));
  const auto read = [&](const std::string& end, double& value) {
    if (end.empty()) return;
    const std::optional<double> number = number_from(end);
    if (!number) throw refuse(scenario::in_quotes(end) + " is not a number");
    value = *number;
  };
  read(without_spaces(text.substr(equals + 1, dots - equals - 1)), range.low);
  read(without_spaces(text.substr(dots + 2)), range.high);
  if (std::isinf(range.low) && std::isinf(range.high)) throw refuse("the range has neither end");
  if (range.low > range.high) throw refuse("the lower end must come first");
  return range;
}

Expectation parse_expectation(const std::string& text, const record::StudyInfo& info) {
  constexpr std::string_view change = "change.";
  Expectation expectation{text, parse_range(text, "--expect", "win_rate.red=0.4..0.6")};
  const NamedRange& range = expectation.range;
  const std::vector<Measure> measures = measures_of(info);
  expectation.of_change = range.name.starts_with(change);
  expectation.measure =
      find_measure(measures, info, range.name.substr(expectation.of_change ? change.size() : 0), "--expect");

  const Scale scale = measures[expectation.measure].scale;
  const auto refuse = [&](const char* cause) {
    return InputError(fmt::format("--expect {}: {}", scenario::in_quotes(text), cause));
  };
  const auto past_one = [](double end) { return std::isfinite(end) && std::abs(end) > 1; };
  if (is_fraction(scale) && (past_one(range.low) || past_one(range.high)))
    throw refuse("a rate is from 0 to 1, so write 40% as 0.4");
  if (expectation.of_change && info.setting_count() == 1)
    throw refuse("a change needs a --sweep of two values or more");
  if (expectation.of_change && scale == Scale::ratio) throw refuse("a ratio is not compared seed by seed");
  return expectation;
}

std::vector<Finding> check_expectations(const StudyStatistics& study,
                                        const std::vector<Expectation>& expectations) {
  std::vector<Finding> findings;
  for (const Expectation& expectation : expectations) {
    for (std::uint32_t number = expectation.of_change ? 1 : 0; number < study.settings.size(); ++number) {
      const SettingStatistics& setting = study.settings[number];
      const Estimate value = (expectation.of_change ? setting.changes : setting.values)[expectation.measure];
      // A mean that lies on an end of the range may round to just outside it.
      const double slack = 1e-12 * std::fmax(1, std::abs(value.mean));
      const NamedRange& range = expectation.range;
      findings.push_back(
          {&expectation, number, value, value.mean >= range.low - slack && value.mean <= range.high + slack});
    }
  }
  return findings;
}

std::string unmet_text(const StudyStatistics& study, const std::vector<Finding>& findings) {
  constexpr std::size_t most_listed = 20;
  std::string text;
  std::size_t unmet = 0;
  for (const Finding& finding : findings) {
    if (!finding.met && ++unmet <= most_listed)
      text += (text.empty() ? "" : "\n") + finding_text(study, finding);
  }
  return unmet > most_listed ? fmt::format("{}\n... and {} more", text, unmet - most_listed) : text;
}

}  // namespace volley::analysis
