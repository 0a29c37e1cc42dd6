#include "host/battle/census.hpp"

namespace volley::battle {
namespace {

Standing standing_of(const units::Unit& unit) {
  if (!unit.present()) return Standing::left;
  if (!unit.alive()) return Standing::destroyed;
  return unit.working() ? Standing::working : Standing::disabled;
}

int team_and_type(int team, int type) { return type * scenario::max_teams + team; }

}  // namespace

void Census::count(const units::Unit& unit, Standing standing, int change) {
  teams_[unit.team()][standing] += change;
  types_[team_and_type(unit.team(), unit.type())][standing] += change;
  if (const int group = groups_.group_of(unit.row); group >= 0) by_group_[group][standing] += change;
}

void Census::update() {
  const units::Field& field = core_.forces;
  by_group_.resize(core_.state.groups.size());
  for (auto row = static_cast<units::Row>(standings_.size()); row < field.rows(); ++row)
    count(field.unit(row), standings_.emplace_back(standing_of(field.unit(row))), 1);
  for (const units::Row row : changed_) {
    const units::Unit unit = field.unit(row);
    count(unit, std::exchange(standings_[row], standing_of(unit)), -1);
    count(unit, standings_[row], 1);
  }
  changed_.clear();
}

void Census::forget() {
  changed_.clear();
  standings_.clear();
  teams_ = {};
  types_.clear();
  by_group_.clear();
}

Headcount Census::of(const scenario::Subject& subject) const {
  using Kind = scenario::Subject::Kind;
  if (subject.kind == Kind::group) return by_group_[subject.index];
  if (subject.kind == Kind::team && subject.type < 0) return teams_[subject.index];
  if (subject.kind == Kind::team) {
    const auto found = types_.find(team_and_type(subject.index, subject.type));
    return found == types_.end() ? Headcount{} : found->second;
  }
  Headcount one;
  if (const units::Unit unit = core_.forces.last_named(subject.name)) one[standing_of(unit)] = 1;
  return one;
}

}  // namespace volley::battle
