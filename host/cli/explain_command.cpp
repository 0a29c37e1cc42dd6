// volley explain: the story of a threat or a unit, or a list of the threats that leaked.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "analysis/story/incoming.hpp"
#include "analysis/story/story.hpp"
#include "analysis/story/wording.hpp"
#include "host/cli/command_line.hpp"
#include "host/cli/results.hpp"
#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::cli {
namespace {

struct ExplainArguments {
  std::string recording;
  std::optional<std::uint64_t> threat;
  std::string unit;
  bool json = false;
};

/// Prints a story as text, or as JSON after the `members` of its object that come first.
void print_story(const story::Cast& cast, Id subject, bool json, const std::string& members) {
  const story::Story told = story::tell(cast, {&subject, 1}).front();
  if (!json) {
    fmt::print("{}\n", shown_text(told.title));
    for (const story::Line& line : told.lines)
      fmt::print("{:8.2f} s  {}\n", line.time, shown_text(line.text));
    fmt::print("{}\n", shown_text(told.conclusion));
    return;
  }
  std::string steps;
  for (const story::Line& line : told.lines) {
    steps += fmt::format(R"({}{{"t":{:.4f},"kind":"{}","reason":{},"text":{}}})", steps.empty() ? "" : ",",
                         line.time, line.kind, json_string(line.reason), json_string(line.text));
  }
  fmt::print(R"({{"id":{},{},"story":[{}],"conclusion":{}}})"
             "\n",
             subject, members, steps, json_string(told.conclusion));
}

const char* fate_word(const story::Shot& shot) {
  if (shot.fate == story::Fate::none) return "in_flight";
  if (shot.fate == story::Fate::impact) return "leaked";
  return shot.fate == story::Fate::intercept ? "intercepted" : "expired";
}

void explain_threat(const story::Cast& cast, std::uint64_t number, bool json) {
  const Id id = number <= UINT32_MAX ? static_cast<Id>(number) : 0;
  const story::Shot* shot = cast.shot(id);
  if (shot == nullptr || shot->interceptor) {
    const char* is = shot != nullptr                 ? "an interceptor"
                     : cast.info.unit(id) != nullptr ? "a unit, whose story --unit tells"
                                                     : "not in this recording";
    throw InputError(
        fmt::format("{}: there is no threat {}: that id is {}; leave out --threat to list those that leaked",
                    cast.recording.path(), number, is));
  }
  std::string threatens;
  for (std::size_t team = 0; team < cast.info.teams.size(); ++team) {
    if ((shot->threatens >> team & 1U) == 0) continue;
    threatens += (threatens.empty() ? "" : ",") + json_string(cast.info.teams[team]);
  }
  print_story(cast, id, json,
              fmt::format(R"("weapon":{},"team":{},"threatens":[{}],"fate":"{}","reason":{},"cause":{})",
                          json_string(cast.weapon_name(shot->weapon)),
                          json_string(cast.info.teams[shot->team]), threatens, fate_word(*shot),
                          shot->came_down() ? json_string(name_of(shot->reason)) : "null",
                          shot->cause != LeakCause::none ? json_string(name_of(shot->cause)) : "null"));
}

/// A name that has been used twice means its latest holder.
const record::RecordedUnit& unit_called(const story::Cast& cast, const std::string& name) {
  const std::vector<record::RecordedUnit>& units = cast.info.units;
  const auto named =
      std::find_if(units.rbegin(), units.rend(), [&](const auto& unit) { return unit.name == name; });
  if (named != units.rend()) return *named;
  Id id = 0;
  const bool is_number =
      std::from_chars(name.data(), name.data() + name.size(), id).ptr == name.data() + name.size();
  if (const record::RecordedUnit* unit = is_number ? cast.info.unit(id) : nullptr) return *unit;
  throw InputError(fmt::format("{}: no unit in this recording has the name or id {}", cast.recording.path(),
                               scenario::in_quotes(name)));
}

void explain_unit(const story::Cast& cast, const std::string& name, bool json) {
  const record::RecordedUnit& unit = unit_called(cast, name);
  print_story(cast, unit.id, json,
              fmt::format(R"("name":{},"type":{},"team":{})", json_string(unit.name),
                          json_string(cast.info.types[unit.type]), json_string(cast.info.teams[unit.team])));
}

std::string ids_of(const story::Listed& listed) {
  std::string ids;
  for (const Id id : listed.first) ids += fmt::format("{}{}", ids.empty() ? "" : ", ", id);
  return ids;
}

std::string ids_line(const story::Listed& listed) {
  return fmt::format("    ids: {}{}\n", ids_of(listed), listed.count > listed.first.size() ? ", ..." : "");
}

std::string reasons_json(const story::Leakers& leakers) {
  std::string members;
  for (std::size_t reason = 0; reason < leakers.by_reason.size(); ++reason) {
    members += fmt::format(R"({}"{}":{{"count":{},"first":[{}]}})", reason > 0 ? "," : "",
                           name_of(static_cast<LeakReason>(reason)), leakers.by_reason[reason].count,
                           ids_of(leakers.by_reason[reason]));
  }
  return members;
}

/// The reasons at the top level count every shot that came down, as the summary's `leaked_by` does.
std::string leakers_json(const story::Cast& cast, const std::vector<story::Incoming>& teams) {
  story::Leakers all;
  for (const story::Shot& shot : cast.shots()) {
    if (shot.came_down()) all.add(shot);
  }
  std::string by_team;
  for (std::size_t team = 0; team < teams.size(); ++team) {
    const IncomingCounts& counts = teams[team].counts;
    by_team += fmt::format(
        R"({}{{"name":{},"incoming":{{"launched":{},"intercepted":{},"leaked":{}}},"leaked_by":{{{}}}}})",
        team > 0 ? "," : "", json_string(cast.info.teams[team]), counts.launched, counts.intercepted,
        counts.leaked, reasons_json(teams[team].leakers));
  }
  const std::string& winner = cast.info.summary.winner;
  return fmt::format("{{{},\"winner\":{},\"teams\":[{}]}}\n", reasons_json(all),
                     winner.empty() ? "null" : json_string(winner), by_team);
}

std::string team_text(const story::Cast& cast, const std::string& name, const story::Incoming& team) {
  if (team.counts.launched == 0 && team.earlier_in_flight == 0) return "";
  std::string text = fmt::format("Threats to {}: {} launched, {} intercepted, {} leaked.\n", shown_text(name),
                                 team.counts.launched, team.counts.intercepted, team.counts.leaked);
  for (const auto& [why, leakers] : team.leakers.by_cause) {
    text += fmt::format("  {} leaked ({}). {}\n{}", leakers.count, name_of(why.first),
                        story::leak_sentence(why.first, why.second, cast), ids_line(leakers));
  }
  if (team.earlier.leaked > 0)
    text += fmt::format("  {} leaked before the recording began.\n", team.earlier.leaked);
  return text;
}

std::string leakers_text(const story::Cast& cast, const std::vector<story::Incoming>& teams) {
  const Summary& summary = cast.info.summary;
  std::string text =
      summary.winner.empty() ? "" : fmt::format("The winner was {}.\n", shown_text(summary.winner));
  for (const TeamSummary& team : summary.teams) {
    if (team.spent == 0 && team.lost == 0) continue;
    text += fmt::format("Cost to {}: {:.10g} spent on shots, {:.10g} lost in units.\n", shown_text(team.name),
                        team.spent, team.lost);
  }
  for (std::size_t team = 0; team < teams.size(); ++team)
    text += team_text(cast, cast.info.teams[team], teams[team]);
  if (std::ranges::all_of(teams, [](const story::Incoming& team) { return team.counts.leaked == 0; })) {
    text += "No threat leaked.\n";
  }
  std::vector<story::Listed> ignored(teams.size());
  for (const story::Shot& shot : cast.shots()) {
    if (shot.came_down() && !cast.facts.weapon(shot.weapon).tracked) ignored[shot.team].add(shot.id);
  }
  for (std::size_t team = 0; team < teams.size(); ++team) {
    if (ignored[team].count == 0) continue;
    text +=
        fmt::format("Not counted: {} of {}'s shots came down that were of a class that radars ignore.\n{}",
                    ignored[team].count, shown_text(cast.info.teams[team]), ids_line(ignored[team]));
  }
  return text;
}

}  // namespace

void add_explain_command(CommandLine program) {
  const auto arguments = std::make_shared<ExplainArguments>();
  CommandLine command = program.subcommand("explain", "Tell why a threat got through, from a recording");
  command.option("recording", arguments->recording, "The recording of one battle");
  command.option("--threat", arguments->threat,
                 "The threat's id; without it, list the leakers by team and reason");
  command.option("--unit", arguments->unit, "Tell the story of the unit with this name or id");
  command.flag("--json", arguments->json, "Print JSON");
  command.action([arguments] {
    if (arguments->threat && !arguments->unit.empty()) throw InputError("give --threat or --unit, not both");
    const record::Recording recording(arguments->recording);
    const story::Cast cast(recording);
    if (arguments->threat) return explain_threat(cast, *arguments->threat, arguments->json);
    if (!arguments->unit.empty()) return explain_unit(cast, arguments->unit, arguments->json);
    const std::vector<story::Incoming> teams = story::incoming_by_team(cast);
    fmt::print("{}", arguments->json ? leakers_json(cast, teams) : leakers_text(cast, teams));
  });
}

}  // namespace volley::cli
