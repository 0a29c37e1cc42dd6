#include "host/record/study_row.hpp"

#include <algorithm>
#include <tuple>

namespace volley::record {
namespace {

/// A battle counts the reasons for all its leaks together. Only a radar gives a leak any reason but "never
/// seen", so they can be shared out unless two teams with radars both had leaks. Then a team gets only what
/// the other leaks cannot account for.
std::array<std::uint64_t, leak_reason_count> leak_reasons(const StudyRow& row, std::size_t team,
                                                          std::uint32_t radars) {
  static_assert(static_cast<int>(LeakReason::never_seen) == 0);
  const auto watched_leaks = [&](std::size_t other) {
    return (radars >> other & 1U) != 0 ? row.teams[other].incoming.leaked : 0;
  };
  const std::uint64_t own = row.teams[team].incoming.leaked;
  if (watched_leaks(team) == 0) return {own};
  std::uint64_t watched = 0;
  for (std::size_t other = 0; other < row.teams.size(); ++other) watched += watched_leaks(other);

  auto reasons = row.threats.leaked_by;
  const std::uint64_t seen = row.threats.leaked - reasons[0];
  if (watched == own && seen <= own) {
    reasons[0] = own - seen;
    return reasons;
  }
  for (std::uint64_t& count : reasons) count -= std::min(count, row.threats.leaked - own);
  return reasons;
}

void add_leak_details(StudyRow& row, std::uint32_t radars) {
  for (std::size_t team = 0; team < row.teams.size(); ++team) {
    const auto reasons = leak_reasons(row, team, radars);
    for (std::uint32_t reason = 0; reason < reasons.size(); ++reason) {
      if (reasons[reason] > 0)
        row.details.push_back({Detail::leak, static_cast<std::uint8_t>(team), reason, reasons[reason]});
    }
  }
}

template <class From, class To>
To common_figures(const From& row) {
  To result;
  result.run = row.run;
  result.setting = row.setting;
  result.seed = row.seed;
  result.state_hash = row.state_hash;
  result.ticks = row.ticks;
  result.threats = row.threats;
  result.interceptors_fired = row.interceptors_fired;
  result.winner = row.winner;
  return result;
}

}  // namespace

RowMaker::RowMaker(const StudyInfo& info) : info_(info) {
  for (const std::string& name : info.weapons) weapons_.emplace(name, weapons_.size());
  for (const std::string& name : info.types) types_.emplace(name, types_.size());
  for (const std::string& name : info.units) units_.emplace(name, units_.size());
}

std::uint8_t RowMaker::team(const std::string& name) const {
  return static_cast<std::uint8_t>(std::ranges::find(info_.teams, name) - info_.teams.begin());
}

StudyRow RowMaker::row(std::uint64_t run, const Summary& summary, std::uint32_t radars) const {
  const std::size_t teams = info_.teams.size();
  StudyRow row{.run = run,
               .setting = static_cast<std::uint32_t>(run / info_.runs_per_setting),
               .seed = info_.seed_of(run),
               .state_hash = summary.state_hash,
               .ticks = summary.ticks,
               .threats = summary.threats,
               .interceptors_fired = summary.interceptors.fired,
               .damage = std::vector<double>(teams),
               .destroyed = std::vector<std::uint32_t>(teams)};
  for (const UnitSummary& unit : summary.units) {
    row.damage.at(team(unit.team)) += std::max(0.0, double{unit.starting_health} - unit.health);
    row.destroyed.at(team(unit.team)) += unit.health <= 0 ? 1 : 0;
  }
  if (!info_.by_team) return row;

  if (!summary.winner.empty()) row.winner = team(summary.winner);
  row.teams.resize(teams);
  for (const TeamSummary& side : summary.teams)
    row.teams.at(team(side.name)) = {side.spent, side.lost, side.incoming, side.damage_done,
                                     side.damage_taken};
  add_details(row, summary);
  add_leak_details(row, radars);
  std::ranges::sort(row.details, {}, [](const Detail& d) { return std::tuple(d.kind, d.name, d.team); });
  return row;
}

void RowMaker::add_details(StudyRow& row, const Summary& summary) const {
  for (const WeaponSummary& weapon : summary.weapons) {
    row.details.push_back({Detail::weapon, team(weapon.team), weapons_.at(weapon.name), weapon.launched,
                           weapon.kills, weapon.damage});
  }
  for (const TypeSummary& type : summary.types) {
    row.details.push_back(
        {Detail::type, team(type.team), types_.at(type.name), type.destroyed, type.kills, type.damage});
  }
  // A name that was freed and given again stands for the last unit to bear it.
  std::vector<bool> told(info_.units.size());
  for (auto unit = summary.units.rbegin(); unit != summary.units.rend(); ++unit) {
    const auto found = units_.find(unit->name);
    if (found == units_.end() || told[found->second]) continue;
    told[found->second] = true;
    row.details.push_back({Detail::unit, team(unit->team), found->second, unit->health > 0 ? 1U : 0U});
  }
}

StoredRows stored(const std::vector<StudyRow>& rows, std::uint64_t details_start) {
  StoredRows result{.details_start = details_start};
  result.rows.reserve(rows.size());
  for (const StudyRow& row : rows) {
    StoredRow& cells = result.rows.emplace_back(common_figures<StudyRow, StoredRow>(row));
    std::ranges::copy(row.damage, cells.damage.begin());
    std::ranges::copy(row.destroyed, cells.destroyed.begin());
    std::ranges::copy(row.teams, cells.teams.begin());
    result.details.insert(result.details.end(), row.details.begin(), row.details.end());
    cells.details_end = details_start + result.details.size();
  }
  return result;
}

std::vector<StudyRow> unstored(const StudyInfo& info, const StoredRows& stored) {
  const std::ptrdiff_t teams = std::ssize(info.teams);
  std::vector<StudyRow> result;
  result.reserve(stored.rows.size());
  auto detail = stored.details.begin();
  for (const StoredRow& cells : stored.rows) {
    StudyRow& row = result.emplace_back(common_figures<StoredRow, StudyRow>(cells));
    row.damage.assign(cells.damage.begin(), cells.damage.begin() + teams);
    row.destroyed.assign(cells.destroyed.begin(), cells.destroyed.begin() + teams);
    if (!info.by_team) continue;
    row.teams.assign(cells.teams.begin(), cells.teams.begin() + teams);
    const auto end =
        stored.details.begin() + static_cast<std::ptrdiff_t>(cells.details_end - stored.details_start);
    row.details.assign(detail, end);
    detail = end;
  }
  return result;
}

}  // namespace volley::record
