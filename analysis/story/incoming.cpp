#include "analysis/story/incoming.hpp"

#include <bit>

namespace volley::story {

void Leakers::add(const Shot& shot) {
  by_reason.at(static_cast<std::size_t>(shot.reason)).add(shot.id);
  by_cause[{shot.reason, shot.cause}].add(shot.id);
}

std::vector<Incoming> incoming_by_team(const Cast& cast) {
  std::vector<Incoming> teams(cast.info.teams.size());
  const std::vector<TeamSummary>& at_start = cast.info.start.teams;
  for (std::size_t team = 0; team < at_start.size(); ++team) {
    teams[team].counts = teams[team].earlier = at_start[team].incoming;
  }
  for (const Shot& shot : cast.shots()) {
    for (std::uint32_t left = shot.threatens; left != 0; left &= left - 1) {
      Incoming& team = teams[std::countr_zero(left)];
      ++(shot.earlier ? team.earlier_in_flight : team.counts.launched);
      if (shot.fate == Fate::none) ++team.in_flight;
      if (shot.fate == Fate::intercept) ++team.counts.intercepted;
      if (shot.fate != Fate::impact) continue;
      ++team.counts.leaked;
      team.leakers.add(shot);
    }
  }
  return teams;
}

}  // namespace volley::story
