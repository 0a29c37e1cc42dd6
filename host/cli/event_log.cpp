#include "host/cli/event_log.hpp"

#include <fmt/format.h>  // With core.h alone, Clang cannot link format_to against a libfmt built by g++.

#include <algorithm>
#include <cmath>
#include <iterator>

#include "host/cli/results.hpp"

namespace volley::cli {
namespace {

std::vector<std::string> json_strings(std::vector<std::string> names) {
  for (std::string& name : names) name = json_string(name);
  return names;
}

/// JSON has no NaN, which a missile with a numerical fault may report.
void append_number(std::string& line, const char* before, float number) {
  line += before;
  if (std::isfinite(number)) {
    fmt::format_to(std::back_inserter(line), "{}", number);
  } else {
    line += "null";
  }
}

}  // namespace

EventLog::EventLog(const std::string& path, const Battle& battle)
    : file_(path),
      battle_(battle),
      teams_(json_strings(battle.scenario().teams())),
      weapons_(json_strings(battle.scenario().weapons())) {
  learn_unit_names();
}

void EventLog::learn_unit_names() {
  for (const UnitView& unit : battle_.units().subspan(units_.size()))
    units_[unit.id] = json_string(unit.name);
}

void EventLog::after_step() {
  const std::span<const Event> events = battle_.events();
  const auto is_spawn = [](const Event& event) { return event.kind == EventKind::spawn; };
  if (std::any_of(events.begin(), events.end(), is_spawn)) learn_unit_names();
  for (const Event& event : events) write(event);
}

void EventLog::write(const Event& event) {
  line_.clear();
  const auto out = std::back_inserter(line_);
  fmt::format_to(out, R"({{"t":{},"tick":{},"kind":"{}","id":{},"team":{})", event.time, event.tick,
                 name_of(event.kind), event.id, teams_.at(event.team));
  append_number(line_, R"(,"position":[)", event.position.x);
  append_number(line_, ",", event.position.y);
  append_number(line_, ",", event.position.z);
  append_number(line_, R"(],"value":)", event.value);
  fmt::format_to(out, R"(,"other":{},"unit":{},"reason":"{}")", event.other, event.unit, event.reason);
  if (event.weapon != no_weapon) fmt::format_to(out, R"(,"weapon":{})", weapons_.at(event.weapon));
  if (const auto unit = units_.find(event.id); unit != units_.end()) {
    fmt::format_to(out, R"(,"name":{})", unit->second);
  }
  line_ += "}\n";
  file_.write(line_);
}

}  // namespace volley::cli
