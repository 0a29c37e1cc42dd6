#include "host/cli/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace volley::cli {
namespace {

constexpr std::size_t most_units_listed = 12;

std::string json_object(const JsonMembers& members) {
  std::string text;
  for (const auto& [key, value] : members) text += (text.empty() ? "" : ",") + json_string(key) + ":" + value;
  return "{" + text + "}";
}

std::string threats_json(const ThreatCounts& threats) {
  JsonMembers reasons;
  for (int i = 0; i < leak_reason_count; ++i) {
    reasons.emplace_back(name_of(static_cast<LeakReason>(i)), std::to_string(threats.leaked_by[i]));
  }
  return json_object({{"launched", std::to_string(threats.launched)},
                      {"intercepted", std::to_string(threats.intercepted)},
                      {"leaked", std::to_string(threats.leaked)},
                      {"expired", std::to_string(threats.expired)},
                      {"in_flight", std::to_string(threats.in_flight)},
                      {"refused", std::to_string(threats.refused)},
                      {"leaked_by", json_object(reasons)}});
}

std::string json_number(double number) { return fmt::format("{}", number); }

template <class Row>
std::string json_list(const std::vector<Row>& rows, JsonMembers (*members_of)(const Row&)) {
  std::string text;
  for (const Row& row : rows) text += (text.empty() ? "" : ",") + json_object(members_of(row));
  return "[" + text + "]";
}

JsonMembers unit_members(const UnitSummary& unit) {
  return {{"name", json_string(unit.name)},
          {"team", json_string(unit.team)},
          {"type", json_string(unit.type)},
          {"health", fmt::format("{}", unit.health)}};
}

JsonMembers team_members(const TeamSummary& team) {
  return {{"name", json_string(team.name)},
          {"spent", json_number(team.spent)},
          {"lost", json_number(team.lost)},
          {"incoming", json_object({{"launched", std::to_string(team.incoming.launched)},
                                    {"intercepted", std::to_string(team.incoming.intercepted)},
                                    {"leaked", std::to_string(team.incoming.leaked)}})},
          {"damage_done", json_number(team.damage_done)},
          {"damage_taken", json_number(team.damage_taken)}};
}

JsonMembers weapon_members(const WeaponSummary& weapon) {
  return {{"team", json_string(weapon.team)},
          {"name", json_string(weapon.name)},
          {"launched", std::to_string(weapon.launched)},
          {"damage", json_number(weapon.damage)},
          {"kills", std::to_string(weapon.kills)}};
}

JsonMembers type_members(const TypeSummary& type) {
  return {{"team", json_string(type.team)},
          {"name", json_string(type.name)},
          {"destroyed", std::to_string(type.destroyed)},
          {"damage", json_number(type.damage)},
          {"kills", std::to_string(type.kills)}};
}

std::string threats_text(const ThreatCounts& threats) {
  std::string text = fmt::format("Threats       {} launched", threats.launched);
  if (threats.refused > 0)
    text += fmt::format(", and {} refused (--events gives the reasons)", threats.refused);
  text += '\n';
  if (threats.launched == 0) return text;
  const auto row = [&](const char* label, std::uint64_t count) {
    const double share = 100.0 * static_cast<double>(count) / static_cast<double>(threats.launched);
    text += fmt::format("  {:<16}{:>8}{:>7.1f}%\n", label, count, share);
  };
  row("intercepted", threats.intercepted);
  row("leaked", threats.leaked);
  for (int i = 0; i < leak_reason_count; ++i) {
    std::string reason = name_of(static_cast<LeakReason>(i));
    std::replace(reason.begin(), reason.end(), '_', ' ');
    if (threats.leaked_by[i] > 0) text += fmt::format("    {:<14}{:>8}\n", reason, threats.leaked_by[i]);
  }
  if (threats.expired > 0) row("expired", threats.expired);
  if (threats.in_flight > 0) row("still in flight", threats.in_flight);
  return text;
}

std::string_view condition_of(const UnitSummary& unit) {
  if (unit.health <= 0) return "destroyed";
  if (!unit.present) return "left";
  if (unit.disabled) return "disabled";
  return unit.health < 100 ? "damaged" : "unharmed";
}

/// A line for each figure that is not 0.
std::string score_text(const TeamSummary& team, const std::vector<WeaponSummary>& weapons) {
  std::string text;
  if (team.incoming.launched > 0) {
    text += fmt::format("  Incoming    {} launched, {} intercepted, {} leaked\n", team.incoming.launched,
                        team.incoming.intercepted, team.incoming.leaked);
  }
  if (team.spent > 0 || team.lost > 0)
    text += fmt::format("  Cost        {:.7g} spent, {:.7g} lost\n", team.spent, team.lost);
  if (team.damage_done > 0 || team.damage_taken > 0) {
    text += fmt::format("  Damage      {:.0f} hit points done, {:.0f} taken\n", team.damage_done,
                        team.damage_taken);
  }
  for (const WeaponSummary& weapon : weapons) {
    if (weapon.team != team.name || weapon.damage <= 0) continue;
    text += fmt::format("    {:<18} {} launched, {:.0f} hit points, {} {}\n", shown_text(weapon.name),
                        weapon.launched, weapon.damage, weapon.kills, weapon.kills == 1 ? "kill" : "kills");
  }
  return text;
}

std::string team_text(const TeamSummary& team, const Summary& summary) {
  std::vector<const UnitSummary*> members;
  for (const UnitSummary& unit : summary.units) {
    if (unit.team == team.name) members.push_back(&unit);
  }
  const bool took_part = !members.empty() || team.spent > 0 || team.damage_done > 0;
  if (!took_part) return {};
  std::string counts;
  for (const std::string_view condition : {"unharmed", "damaged", "disabled", "destroyed", "left"}) {
    const auto count = std::count_if(members.begin(), members.end(), [&](const UnitSummary* unit) {
      return condition_of(*unit) == condition;
    });
    if (count > 0) counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, condition);
  }
  std::string text =
      fmt::format("{:<13} {}\n", "Team " + shown_text(team.name), members.empty() ? "no units" : counts);
  text += score_text(team, summary.weapons);
  if (members.size() > most_units_listed) return text;
  for (const UnitSummary* unit : members) {
    text += fmt::format("  {:<20} {:3.0f}  {}\n", shown_text(unit->name), unit->health, condition_of(*unit));
  }
  return text;
}

}  // namespace

std::string shown_text(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return (c >= 0 && c < ' ') || c == '\x7F'; }, ' ');
  return text;
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string summary_json(const Summary& summary, const JsonMembers& extra) {
  JsonMembers members = {
      {"state_hash", json_string(hash_text(summary.state_hash))},
      {"rules_hash", json_string(hash_text(summary.rules_hash))},
      {"seed", std::to_string(summary.seed)},
      {"ticks", std::to_string(summary.ticks)},
      {"backend", json_string(summary.backend)},
      {"threats", threats_json(summary.threats)},
      {"interceptors", json_object({{"fired", std::to_string(summary.interceptors.fired)},
                                    {"in_flight", std::to_string(summary.interceptors.in_flight)}})},
      {"units", json_list(summary.units, unit_members)},
      {"winner", summary.winner.empty() ? "null" : json_string(summary.winner)},
      {"teams", json_list(summary.teams, team_members)},
      {"weapons", json_list(summary.weapons, weapon_members)},
      {"types", json_list(summary.types, type_members)}};
  members.insert(members.end(), extra.begin(), extra.end());
  return json_object(members) + "\n";
}

std::string summary_text(const Summary& summary, const Scenario& scenario) {
  const double seconds = static_cast<double>(summary.ticks) / scenario.tick_rate();
  std::string text = fmt::format("{}: {:g} s in {} ticks, seed {}, on {}\n\n", shown_text(scenario.name()),
                                 seconds, summary.ticks, summary.seed, summary.backend);
  if (!summary.winner.empty()) text += fmt::format("Winner        {}\n", shown_text(summary.winner));
  text += threats_text(summary.threats);
  text += fmt::format("Interceptors  {} fired", summary.interceptors.fired);
  if (summary.threats.intercepted > 0) {
    text += fmt::format(", {:.1f} for each kill", static_cast<double>(summary.interceptors.fired) /
                                                      static_cast<double>(summary.threats.intercepted));
  }
  text += '\n';
  for (const TeamSummary& team : summary.teams) text += team_text(team, summary);
  return text + fmt::format("State hash    {}\n", hash_text(summary.state_hash));
}

}  // namespace volley::cli
