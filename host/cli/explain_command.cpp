// volley explain: a threat's story, from a recording's events.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "analysis/story/story.hpp"
#include "host/cli/command_line.hpp"
#include "host/cli/results.hpp"
#include "host/record/recording.hpp"
#include "volley/error.hpp"

namespace volley::cli {
namespace {

constexpr std::size_t leakers_listed = 10;
constexpr std::size_t setbacks_listed = 8;
constexpr const char* already_flying = "It was already in flight when the recording began.";

struct ExplainArguments {
  std::string recording;
  std::optional<std::uint64_t> threat;
  bool json = false;
};

struct ThreatStory {
  std::vector<Event> events;
  std::optional<Event> launch;
  std::optional<Event> end;
  bool launched_earlier = false;  ///< Before the recording began, so `launch` is a stand-in.
};

bool ends_flight(const Event& event) {
  return event.kind == EventKind::impact || event.kind == EventKind::intercept ||
         event.kind == EventKind::self_destruct || event.kind == EventKind::expire;
}

/// Its own events, the networks' changes while it flew, and the damage that it did. A leaker's story starts
/// with the latest setbacks that the defence was under when it was launched.
ThreatStory gather_story(const record::Recording& recording, Id threat) {
  ThreatStory found;
  for (const Event& launch : recording.earlier_launches()) {
    if (launch.id == threat) found = {.launch = launch, .launched_earlier = true};
  }
  std::vector<Event> setbacks;
  recording.each_event_block([&](std::span<const Event> block) {
    for (const Event& event : block) {
      if (event.id == threat && event.kind == EventKind::launch) found.launch = event;
      if (!found.launch) story::update_setbacks(setbacks, event);
      if (found.end && event.kind != EventKind::damage) continue;
      const bool background = found.launch && event.team != found.launch->team && story::is_background(event);
      if (story::subject_of(event) != threat && !background) continue;
      found.events.push_back(event);
      if (event.id == threat && ends_flight(event)) found.end = event;
    }
  });
  if (found.launch && found.end && found.end->kind == EventKind::impact) {
    std::erase_if(setbacks, [&](const Event& event) { return event.team == found.launch->team; });
    const auto listed = static_cast<std::ptrdiff_t>(std::min(setbacks.size(), setbacks_listed));
    found.events.insert(found.events.begin(), setbacks.end() - listed, setbacks.end());
  }
  return found;
}

const char* fate_of(const ThreatStory& told) {
  if (!told.end) return "in_flight";
  if (told.end->kind == EventKind::impact) return "leaked";
  return told.end->kind == EventKind::intercept ? "intercepted" : "expired";
}

std::string conclusion_of(const ThreatStory& told) {
  if (!told.end) return "It was still in flight when the recording ended.";
  if (told.end->kind == EventKind::intercept) return "It did not get through: it was intercepted.";
  if (told.end->kind != EventKind::impact) return "It did not get through: it expired in flight.";
  return fmt::format("It leaked ({}). {}", told.end->reason,
                     story::leak_sentence(told.end->reason, story::cause_of(*told.end)));
}

void explain_threat(const record::Recording& recording, std::uint64_t number, bool json) {
  const record::RecordingInfo& info = recording.info();
  const Id id = number <= UINT32_MAX ? static_cast<Id>(number) : 0;
  const ThreatStory told = id != 0 ? gather_story(recording, id) : ThreatStory{};
  if (!told.launch || told.launch->reason != std::string_view("threat")) {
    const char* is = told.launch                ? "an interceptor"
                     : info.unit(id) != nullptr ? "a unit"
                                                : "not in this recording";
    throw InputError(
        fmt::format("{}: there is no threat {}: that id is {}; leave out --threat to list those that leaked",
                    recording.path(), number, is));
  }
  const story::Names names{[&](Id unit) { return info.unit(unit) != nullptr ? info.unit(unit)->name : ""; },
                           [&](std::uint16_t weapon) { return info.weapons[weapon]; }};
  const std::string weapon = told.launch->weapon == no_weapon ? "unknown" : info.weapons[told.launch->weapon];
  const std::string& team = info.teams[told.launch->team];
  if (!json) {
    fmt::print("Threat {}: {}, fired by {}\n", id, weapon, team);
    if (told.launched_earlier) fmt::print("{:8.2f} s  {}\n", told.launch->time, already_flying);
    for (const Event& event : told.events)
      fmt::print("{:8.2f} s  {}\n", event.time, story::sentence(event, names));
    fmt::print("{}\n", conclusion_of(told));
    return;
  }
  std::string steps;
  if (told.launched_earlier) {
    steps = fmt::format(R"({{"t":{:.4f},"kind":"start","reason":"","text":"{}"}})", told.launch->time,
                        already_flying);
  }
  for (const Event& event : told.events) {
    steps += fmt::format(R"({}{{"t":{:.4f},"kind":"{}","reason":{},"text":{}}})", steps.empty() ? "" : ",",
                         event.time, name_of(event.kind), json_string(event.reason),
                         json_string(story::sentence(event, names)));
  }
  const bool leaked = told.end && told.end->kind == EventKind::impact;
  const LeakCause cause = leaked ? story::cause_of(*told.end) : LeakCause::none;
  fmt::print(R"({{"id":{},"weapon":{},"team":{},"fate":"{}","reason":{},"cause":{},"story":[{}]}})"
             "\n",
             id, json_string(weapon), json_string(team), fate_of(told),
             leaked ? json_string(told.end->reason) : "null",
             cause != LeakCause::none ? json_string(name_of(cause)) : "null", steps);
}

/// The first few ids of some leakers.
struct Leakers {
  std::size_t count = 0;
  std::string ids;

  void add(Id id) {
    if (++count <= leakers_listed) ids += fmt::format("{}{}", count > 1 ? ", " : "", id);
  }
};

void list_leakers(const record::Recording& recording, bool json) {
  std::array<Leakers, leak_reason_count> by_reason;
  std::array<std::map<LeakCause, Leakers>, leak_reason_count> by_cause;
  recording.each_event_block([&](std::span<const Event> block) {
    for (const Event& event : block) {
      for (std::size_t reason = 0; event.kind == EventKind::impact && reason < by_reason.size(); ++reason) {
        if (event.reason != std::string_view(name_of(static_cast<LeakReason>(reason)))) continue;
        by_reason[reason].add(event.id);
        by_cause[reason][story::cause_of(event)].add(event.id);
      }
    }
  });
  std::string text;
  for (std::size_t reason = 0; reason < by_reason.size(); ++reason) {
    const char* word = name_of(static_cast<LeakReason>(reason));
    if (json) {
      text += fmt::format(R"({}"{}":{{"count":{},"first":[{}]}})", reason > 0 ? "," : "{", word,
                          by_reason[reason].count, by_reason[reason].ids);
      continue;
    }
    for (const auto& [cause, leakers] : by_cause[reason]) {
      text += fmt::format("{} leaked ({}). {}\n  ids: {}{}\n", leakers.count, word,
                          story::leak_sentence(word, cause), leakers.ids,
                          leakers.count > leakers_listed ? ", ..." : "");
    }
  }
  if (const std::uint64_t earlier = recording.info().start.threats.leaked; earlier > 0 && !json) {
    text += fmt::format("{} leaked before the recording began.\n", earlier);
  }
  fmt::print("{}", json ? text + "}\n" : text.empty() ? "No threat leaked.\n" : text);
}

}  // namespace

void add_explain_command(CommandLine program) {
  const auto arguments = std::make_shared<ExplainArguments>();
  CommandLine command = program.subcommand("explain", "Tell why a threat got through, from a recording");
  command.option("recording", arguments->recording, "The recording of one battle");
  command.option("--threat", arguments->threat, "The threat's id; without it, list the leakers by reason");
  command.flag("--json", arguments->json, "Print JSON");
  command.action([arguments] {
    const record::Recording recording(arguments->recording);
    if (arguments->threat) {
      explain_threat(recording, *arguments->threat, arguments->json);
    } else {
      list_leakers(recording, arguments->json);
    }
  });
}

}  // namespace volley::cli
