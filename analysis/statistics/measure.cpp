#include "analysis/statistics/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::analysis {
namespace {

using Row = const record::StudyRow&;
using Observed = std::optional<Observation>;

Observed one(double value) { return Observation{value}; }
Observed share_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? std::nullopt : one(static_cast<double>(part) / static_cast<double>(whole));
}

/// A shot that split is counted by its pieces. A run that ended before any threat did says nothing.
Observed leak_rate_of(Row row, std::size_t team) {
  const IncomingCounts& threats = row.teams[team].incoming;
  const std::uint64_t whole = threats.launched - threats.split;
  if (threats.leaked + threats.intercepted == 0 && row.threats.in_flight >= whole) return std::nullopt;
  return share_of(threats.leaked, whole);
}

/// The cost of all that the enemies spent and lost, over the team's own.
Observed exchange_of(Row row, std::size_t team, std::uint32_t enemies) {
  Observation costs{0, row.teams[team].spent + row.teams[team].lost};
  for (std::size_t other = 0; other < row.teams.size(); ++other) {
    if ((enemies >> other & 1U) != 0) costs.top += row.teams[other].spent + row.teams[other].lost;
  }
  return costs;
}

void add_team_measures(std::vector<Measure>& measures, const record::StudyInfo& info, std::size_t team) {
  const std::string& name = info.teams[team];
  const auto add = [&](const char* quantity, const char* title, Scale scale,
                       std::function<Observed(Row)> observe) {
    measures.push_back({quantity, name, fmt::format(fmt::runtime(title), name), scale, std::move(observe)});
  };
  if (info.by_team) {
    if (info.has_victory)
      add("win_rate", "Wins of {}", Scale::chance, [=](Row r) { return one(r.winner == team ? 1 : 0); });
    std::vector<std::uint32_t> enemies;
    for (std::size_t i = team; i < info.enemies.size(); i += info.teams.size())
      enemies.push_back(info.enemies[i]);
    add("exchange", "Enemy cost for each 1 of {}'s", Scale::ratio,
        [=](Row r) { return exchange_of(r, team, enemies.at(r.setting)); });
    add("spent", "Spent by {}", Scale::amount, [=](Row r) { return one(r.teams[team].spent); });
    add("lost", "Lost by {}", Scale::amount, [=](Row r) { return one(r.teams[team].lost); });
    add("leak_rate", "Leak rate against {}", Scale::share, [=](Row r) { return leak_rate_of(r, team); });
    add("incoming", "Threats against {}", Scale::amount,
        [=](Row r) { return one(r.teams[team].incoming.launched); });
    add("intercepted", "Threats stopped by {}", Scale::amount,
        [=](Row r) { return one(r.teams[team].incoming.intercepted); });
    add("leaked", "Leaks against {}", Scale::amount,
        [=](Row r) { return one(r.teams[team].incoming.leaked); });
    add("damage_done", "Damage by {}", Scale::points, [=](Row r) { return one(r.teams[team].damage_done); });
    add("damage_taken", "Damage to {}", Scale::points,
        [=](Row r) { return one(r.teams[team].damage_taken); });
    add("damage_margin", "Damage by {0}, less damage to {0}", Scale::points,
        [=](Row r) { return one(r.teams[team].damage_done - r.teams[team].damage_taken); });
  } else {
    add("health_missing", "Health that {} lacks", Scale::points, [=](Row r) { return one(r.damage[team]); });
  }
  add("destroyed", "Units of {} destroyed", Scale::amount, [=](Row r) { return one(r.destroyed[team]); });
}

}  // namespace

std::vector<Measure> measures_of(const record::StudyInfo& info) {
  std::vector<Measure> measures;
  if (!info.by_team) {
    measures.push_back({"leak_rate", "", "Leak rate of all teams' shots", Scale::share,
                        [](Row r) { return share_of(r.threats.leaked, r.threats.launched); }});
  }
  for (std::size_t team = 0; team < info.teams.size(); ++team) add_team_measures(measures, info, team);
  if (info.has_victory) {
    measures.push_back({"draw_rate", "", "Runs with no winner", Scale::chance,
                        [](Row r) { return one(r.winner == record::no_winner ? 1 : 0); }});
  }
  measures.push_back({"rounds_per_kill", "", "Interceptors per kill of all teams", Scale::ratio, [](Row r) {
                        return Observation{static_cast<double>(r.interceptors_fired),
                                           static_cast<double>(r.threats.intercepted)};
                      }});
  for (std::uint32_t unit = 0; unit < info.units.size(); ++unit) {
    measures.push_back(
        {"survival_rate", info.units[unit], "Survival of " + info.units[unit], Scale::chance, [unit](Row r) {
           const std::optional<bool> survived = r.survived(unit);
           return survived ? one(*survived ? 1 : 0) : std::nullopt;
         }});
  }
  return measures;
}

std::size_t find_measure(const std::vector<Measure>& measures, const record::StudyInfo& info,
                         const std::string& name, std::string_view option) {
  const std::string quantity = name.substr(0, name.find('.'));
  std::vector<std::string> quantities;
  std::vector<std::string> owners;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const Measure& measure = measures[i];
    const bool players = measure.whose == info.player && measure.quantity != "survival_rate";
    if (measure.name() == name || (players && measure.quantity == name)) return i;
    if (measure.quantity == quantity) owners.push_back(measure.name());
    if (std::ranges::count(quantities, measure.quantity) == 0) quantities.push_back(measure.quantity);
  }
  std::string cause = scenario::suggestion(quantity, quantities);
  if (!owners.empty()) {
    cause = scenario::suggestion(name, owners);
  } else if (!info.by_team) {
    cause += ". The file is of release 0.1, and has no results by team";
  } else if (quantity == "win_rate" || quantity == "draw_rate") {
    cause = ", because the scenario has no [[victory]]";
  }
  throw InputError(fmt::format("{}: there is no measure {}{}", option, scenario::in_quotes(name), cause));
}

void Sample::add(const Observation& seen) {
  values_.add(seen.top);
  if (scale_ == Scale::ratio) ratio_.add(seen.top, seen.bottom);
}

void Sample::add_pair(const Observation& seen, const Observation& partner) {
  if (scale_ != Scale::ratio) differences_.add(seen.top - partner.top);
}

Estimate Sample::estimate() const {
  if (scale_ == Scale::chance) return values_.as_chance();
  if (scale_ == Scale::share) return values_.between(0, 1);
  return scale_ == Scale::ratio ? ratio_.as_amount() : values_.as_amount();
}

Estimate Sample::difference() const {
  return is_fraction(scale_) ? differences_.between(-1, 1) : differences_.as_amount();
}

std::string figure_text(double value, Scale scale) {
  if (std::isnan(value)) return "-";
  if (is_fraction(scale)) {
    const double size = std::abs(100 * value);
    const bool near_an_end = (size > 1e-9 && size < 0.95) || (size > 99.05 && size < 100 - 1e-9);
    return fmt::format("{:.{}f}%", size > 1e-9 ? 100 * value : 0, near_an_end ? 1 : 0);
  }
  const bool whole = value == std::round(value) || std::abs(value) >= (scale == Scale::points ? 10 : 100);
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string estimate_text(const Estimate& estimate, Scale scale) {
  std::string mean = figure_text(estimate.mean, scale);
  if (std::isnan(estimate.low)) return mean;
  return fmt::format("{} ({} to {})", mean, figure_text(estimate.low, scale),
                     figure_text(estimate.high, scale));
}

}  // namespace volley::analysis
