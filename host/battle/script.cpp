#include "host/battle/script.hpp"

#include <limits>

namespace volley::battle {

using scenario::Subject;

Script::Script(Core& core, const Groups& groups)
    : core_(core),
      groups_(groups),
      census_(core, groups),
      in_use_(!core.rules.model.trigger.empty() || !core.rules.model.victory.empty()) {
  core.state.triggers.resize(core.rules.model.trigger.size());
  if (in_use_) census_.begin();
}

std::span<const std::uint32_t> Script::due() {
  const scenario::Model& model = core_.rules.model;
  const std::uint32_t tick = core_.forces.tick();
  census_.update();
  due_.clear();
  for (std::uint32_t number = 0; number < model.trigger.size(); ++number) {
    const scenario::TriggerSpec& trigger = model.trigger[number];
    const auto [count, last_tick] = core_.state.triggers[number];
    const bool used_up = trigger.times && count >= static_cast<std::uint32_t>(*trigger.times);
    const bool ready = count == 0 || (trigger.every && tick - last_tick >= model.tick_at(*trigger.every));
    if (ready && !used_up && is_true(trigger.condition, tick)) due_.push_back(number);
  }
  return due_;
}

void Script::note_firing(std::uint32_t trigger) {
  Firings& firings = core_.state.triggers[trigger];
  firings = {firings.count + 1, core_.forces.tick()};
  core_.log.add({.kind = EventKind::trigger, .value = static_cast<float>(trigger + 1), .reason = "fired"});
}

void Script::judge() {
  const std::vector<scenario::VictorySpec>& victories = core_.rules.model.victory;
  census_.update();
  for (std::size_t number = 0; number < victories.size(); ++number) {
    if (!is_true(victories[number].condition, core_.forces.tick() + 1)) continue;
    const auto team = static_cast<std::uint8_t>(victories[number].team.index);
    core_.state.winner = team;
    core_.log.moment = 1;
    core_.log.add({.kind = EventKind::victory, .team = team, .value = static_cast<float>(number + 1)});
    core_.log.moment = 0;
    return;
  }
}

void Script::check() const {
  const scenario::Model& model = core_.rules.model;
  state::require(core_.state.triggers.size() == model.trigger.size(),
                 "its triggers do not match its scenario");
  state::require(core_.state.winner.value_or(0) < model.teams.size(), "its winner is no team");
}

/// `ticks` is how many have been completed.
bool Script::is_true(const scenario::Condition& condition, std::uint32_t ticks) const {
  std::array<float, doctrine::max_steps> inputs{};
  for (std::size_t i = 0; i < condition.queries.size(); ++i)
    inputs[i] = static_cast<float>(value_of(condition.queries[i], ticks));
  return doctrine::holds(condition.steps, inputs);
}

double Script::value_of(const scenario::Query& query, std::uint32_t ticks) const {
  using Kind = scenario::Query::Kind;
  const double tick_rate = core_.rules.model.tick_rate;
  const std::vector<Subject>& subjects = query.subjects;
  const auto tally = [&]() -> const state::TeamTally& { return core_.state.tally.teams[subjects[0].index]; };
  switch (query.kind) {
    case Kind::time:
      return ticks / tick_rate;
    case Kind::alive: {
      const Headcount heads = census_.of(subjects[0]);
      return heads[Standing::working] + heads[Standing::disabled];
    }
    case Kind::working:
      return census_.of(subjects[0])[Standing::working];
    case Kind::losses:
      return census_.of(subjects[0])[Standing::destroyed];
    case Kind::left:
      return census_.of(subjects[0])[Standing::left];
    case Kind::destroyed:
      return all_are(subjects[0], Standing::destroyed, Standing::destroyed) ? 1 : 0;
    case Kind::disabled:
      return all_are(subjects[0], Standing::disabled, Standing::destroyed) ? 1 : 0;
    case Kind::health:
      return health_of(subjects[0]);
    case Kind::distance: {
      const std::optional<Vec3> one = place_of(subjects[0]);
      const std::optional<Vec3> other = place_of(subjects[1]);
      return one && other ? level_distance(*one, *other) : std::numeric_limits<double>::infinity();
    }
    case Kind::near: {
      const std::optional<Vec3> place = place_of(subjects[1]);
      return place ? count_near(subjects[0], *place, query.radius) : 0;
    }
    case Kind::spent:
      return tally().spent;
    case Kind::lost:
      return tally().lost;
    case Kind::leaked:
      return static_cast<double>(tally().incoming.leaked);
    case Kind::intercepted:
      return static_cast<double>(tally().incoming.intercepted);
    case Kind::damage_done:
      return tally().damage_done;
    case Kind::damage_taken:
      return tally().damage_taken;
    case Kind::fired:
      return core_.state.triggers[query.trigger].count;
    case Kind::since: {
      const auto [count, last_tick] = core_.state.triggers[query.trigger];
      return count == 0 ? 0 : (ticks - last_tick) / tick_rate;
    }
  }
  return 0;
}

/// An army that was placed with no units is beaten already, but one that is yet to be spawned is not.
bool Script::all_are(const Subject& subject, Standing one, Standing other) const {
  const Headcount heads = census_.of(subject);
  if (heads.total() == 0) return subject.placed;
  return heads[one] + (other == one ? 0 : heads[other]) == heads.total();
}

double Script::health_of(const Subject& subject) const {
  if (subject.kind == Subject::Kind::unit) {
    const units::Unit unit = core_.forces.last_named(subject.name);
    return unit ? unit.health() : 0;
  }
  double sum = 0;
  groups_.each_member(subject.index, [&](const units::Unit& unit) { sum += unit.health(); });
  return sum / std::max(1U, groups_.size(subject.index));
}

std::optional<Vec3> Script::place_of(const Subject& subject) const {
  if (subject.kind == Subject::Kind::point) return subject.point;
  if (subject.kind == Subject::Kind::group) return groups_.middle(subject.index);
  const units::Unit unit = core_.forces.last_named(subject.name);
  return unit && unit.alive() ? std::optional(unit.position()) : std::nullopt;
}

int Script::count_near(const Subject& who, const Vec3& place, float radius) const {
  const units::Field& field = core_.forces;
  const auto is_near = [&](const units::Unit& unit) {
    return unit && unit.alive() && level_distance(unit.position(), place) <= radius;
  };
  if (who.kind == Subject::Kind::unit) return is_near(core_.forces.find(who.name)) ? 1 : 0;
  const bool team = who.kind == Subject::Kind::team;
  int count = 0;
  const auto try_row = [&](units::Row row) {
    const units::Unit unit = field.unit(row);
    if ((team ? unit.team() : groups_.group_of(row)) == who.index && is_near(unit)) ++count;
    return false;
  };
  // The search reaches a little further, so that its rounding cannot decide who is counted.
  field.nearest({team ? 1U << who.index : ~0U}, place, radius * 1.001F + 1, true).any(try_row);
  for (units::Row row = field.indexed_rows(); row < field.rows(); ++row) try_row(row);
  return count;
}

}  // namespace volley::battle
