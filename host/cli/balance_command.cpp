// volley balance.
#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "analysis/statistics/crossing.hpp"
#include "analysis/statistics/expectation.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/results.hpp"
#include "host/scenario/suggest.hpp"
#include "host/study/trials.hpp"

namespace volley::cli {
namespace {

struct BalanceArguments {
  BattleArguments battle;
  std::string vary;
  std::string until;
  int runs = 200;
  bool json = false;
};

/// Fights a scenario with one key set to any value, and observes one measure.
class BalanceTrials {
 public:
  BalanceTrials(const BattleArguments& battle, std::string key, std::string measure)
      : battle_(battle), file_(battle.scenario), key_(std::move(key)), measure_(std::move(measure)) {}

  /// Throws InputError if the scenario cannot take the value, or then lacks the measure.
  [[nodiscard]] analysis::Measure measure_at(double value) const {
    const study::StudyRequest request = request_for(value, 1);
    return measure_in(study::Plan(request, file_));
  }

  /// A key whose limits allow two whole numbers, and which refuses the half between, takes no fractions.
  [[nodiscard]] bool takes_fractions(double whole) const {
    try {
      static_cast<void>(measure_at(whole + 0.5));
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  std::vector<analysis::Observation> fight(double value, std::uint32_t runs) {
    const study::StudyRequest request = request_for(value, runs);
    const study::Plan plan(request, file_);
    next_seed_ = plan.info().first_seed + runs;
    Progress progress(fmt::format("{} = {}", shown_text(key_), value), runs);
    const analysis::Measure measure = measure_in(plan);
    const auto waiting = [&](std::uint64_t done) {
      interrupt_.check();
      progress.update(done);
    };
    std::vector<analysis::Observation> observed;
    for (const record::StudyRow& row : study::fight_trials(plan, battle_.engine, waiting)) {
      if (const auto seen = measure.observe(row)) observed.push_back(*seen);
    }
    return observed;
  }

 private:
  [[nodiscard]] study::StudyRequest request_for(double value, std::uint32_t runs) const {
    return {.scenario = battle_.scenario,
            .overrides = battle_.overrides,
            .sweeps = {{key_, {fmt::format("{}", value)}}},
            .runs = runs,
            .seed = next_seed_ ? next_seed_ : battle_.seed,
            .sweep_option = "--vary"};
  }

  [[nodiscard]] analysis::Measure measure_in(const study::Plan& plan) const {
    const std::vector<analysis::Measure> measures = analysis::measures_of(plan.info());
    return measures[analysis::find_measure(measures, plan.info(), measure_, "--until")];
  }

  const BattleArguments& battle_;
  scenario::ScenarioFile file_;
  std::string key_;
  std::string measure_;
  std::optional<std::uint64_t> next_seed_;
  Interrupt interrupt_;
};

/// What was asked, and what was found.
struct Balance {
  std::string key;
  std::string measure;
  analysis::CrossingQuestion question;
  analysis::Crossing crossing;

  [[nodiscard]] bool found() const { return !std::isnan(crossing.value.mean); }
};

Balance find_balance(const BalanceArguments& arguments) {
  const analysis::NamedRange range =
      analysis::parse_range(arguments.vary, "--vary", "raid.wave.count=4..150");
  // Beyond this a double cannot tell a thousandth of a narrow range from its ends.
  constexpr double finest = 1e-9;
  const double span = range.high - range.low;
  if (!std::isfinite(span) || span <= finest * std::fmax(std::abs(range.low), 1)) {
    throw InputError(fmt::format("--vary {}: give two different ends", scenario::in_quotes(arguments.vary)));
  }
  const std::size_t equals = arguments.until.rfind('=');
  const auto target =
      equals == std::string::npos ? std::nullopt : analysis::number_from(arguments.until.substr(equals + 1));
  if (!target) {
    throw InputError(fmt::format("--until {}: write a measure and a number, as in win_rate.red=0.5",
                                 scenario::in_quotes(arguments.until)));
  }

  BalanceTrials trials(arguments.battle, range.name, std::string(study::key_of(arguments.until)));
  static_cast<void>(trials.measure_at(range.low));
  const analysis::Measure measure = trials.measure_at(range.high);
  if (analysis::is_fraction(measure.scale) && !(*target > 0 && *target < 1)) {
    throw InputError(
        fmt::format("--until {}: a rate can cross only a target between 0 and 1, such as 0.5 for 50%",
                    scenario::in_quotes(arguments.until)));
  }
  const bool whole = range.low == std::floor(range.low) && range.high == std::floor(range.high) &&
                     !trials.takes_fractions(range.low);
  const analysis::CrossingQuestion question{
      range.low, range.high, whole, measure.scale, *target, static_cast<std::uint32_t>(arguments.runs)};
  return {range.name, measure.name(), question,
          analysis::find_crossing(
              question, [&](double value, std::uint32_t runs) { return trials.fight(value, runs); })};
}

std::string no_crossing_text(const Balance& balance) {
  const analysis::CrossingQuestion& question = balance.question;
  double least = analysis::unknown;
  double most = analysis::unknown;
  for (const analysis::TriedValue& tried : balance.crossing.tried) {
    least = std::fmin(least, tried.measure.mean);
    most = std::fmax(most, tried.measure.mean);
  }
  const std::string start = fmt::format("No crossing was found for {} from {} to {}: {}", balance.key,
                                        question.from, question.to, balance.measure);
  if (std::isnan(least)) return start + " had no value in any run.";
  const std::string seen =
      fmt::format("from {:.3g} to {:.3g} at the {} values tried", least, most, balance.crossing.tried.size());
  if (!balance.crossing.certain) {
    return fmt::format("{} was {}, and some are too close to {} to tell. Try a wider range or more --runs.",
                       start, seen, question.target);
  }
  return fmt::format("{} stays {} {}, and was {}.", start, least < question.target ? "below" : "at or above",
                     question.target, seen);
}

std::string balance_answer(const Balance& balance) {
  if (!balance.found()) return no_crossing_text(balance);
  const analysis::Estimate& value = balance.crossing.value;
  const auto end = [](double bound, const char* beyond, double limit) {
    return std::isnan(bound) ? fmt::format("{} {}", beyond, limit) : fmt::format("{}", bound);
  };
  return fmt::format("{} {} through {} at {} = {}, with a 95% interval from {} to {}.{}", balance.measure,
                     balance.crossing.rising ? "rises" : "falls", balance.question.target, balance.key,
                     value.mean, end(value.low, "below", balance.question.from),
                     end(value.high, "above", balance.question.to),
                     balance.crossing.turns ? " It turns back, so the range holds other crossings too." : "");
}

std::string balance_text(const Balance& balance) {
  const std::size_t width = std::max<std::size_t>(balance.key.size(), 10);
  std::string text = fmt::format("{:<{}}  {:>6}  {}\n", balance.key, width, "runs", balance.measure);
  for (const analysis::TriedValue& tried : balance.crossing.tried) {
    text += fmt::format("{:<{}}  {:>6}  {}\n", tried.value, width, tried.runs,
                        analysis::estimate_text(tried.measure, balance.question.scale));
  }
  return fmt::format("{}\n{} runs at {} values.\n", text, balance.crossing.runs,
                     balance.crossing.tried.size());
}

std::string balance_json(const Balance& balance) {
  const auto number = [](double value) { return std::isfinite(value) ? fmt::format("{}", value) : "null"; };
  std::string tried;
  for (const analysis::TriedValue& one : balance.crossing.tried) {
    tried += fmt::format(R"({}{{"value":{},"runs":{},"mean":{},"low":{},"high":{}}})",
                         tried.empty() ? "" : ",", one.value, one.runs, number(one.measure.mean),
                         number(one.measure.low), number(one.measure.high));
  }
  const analysis::Crossing& crossing = balance.crossing;
  const char* direction = crossing.rising ? R"("rising")" : R"("falling")";
  return fmt::format(
      R"({{"value":{},"low":{},"high":{},"found":{},"direction":{},"turns":{},"key":{},"measure":{},"target":{},)"
      R"("runs":{},"answer":{},"tried":[{}]}})"
      "\n",
      number(crossing.value.mean), number(crossing.value.low), number(crossing.value.high), balance.found(),
      balance.found() ? direction : "null", crossing.turns, json_string(balance.key),
      json_string(balance.measure), balance.question.target, crossing.runs,
      json_string(balance_answer(balance)), tried);
}

}  // namespace

void add_balance_command(CommandLine program) {
  const auto arguments = std::make_shared<BalanceArguments>();
  CommandLine command = program.subcommand("balance", "Find the value at which a measure crosses a target");
  add_battle_options(command, arguments->battle);
  command.option("--vary", arguments->vary, "A key and its range, as in raid.wave.count=4..150", true);
  command.option("--until", arguments->until, "A measure and its target, as in win_rate.red=0.5", true);
  command.option("--runs", arguments->runs, 16, 100'000,
                 "The most runs in one test of a value; 200 by default, and more narrow the interval");
  command.flag("--json", arguments->json, "Print the result as JSON");
  command.action([arguments] {
    const Balance balance = find_balance(*arguments);
    fmt::print("{}", arguments->json ? balance_json(balance) : balance_text(balance));
    if (!balance.found()) throw std::runtime_error(balance_answer(balance));
    if (!arguments->json) fmt::print("{}\n", balance_answer(balance));
  });
}

}  // namespace volley::cli
