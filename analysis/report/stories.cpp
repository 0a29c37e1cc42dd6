#include "analysis/report/stories.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/story/story.hpp"

namespace volley::analysis {
namespace {

constexpr std::size_t longest_story = 512;

struct StoryLength {
  std::size_t all = 0;
  std::size_t told = 0;
};
using StoryLengths = std::unordered_map<Id, StoryLength>;

/// These belong in the story of the unit `id`, which the wording for threats does not tell.
bool is_units_own(const Event& event) {
  constexpr std::array kinds{EventKind::damage, EventKind::command, EventKind::pilot, EventKind::warning,
                             EventKind::landing};
  return std::ranges::find(kinds, event.kind) != kinds.end();
}

std::string units_own_sentence(const Event& event, const story::Names& names) {
  if (event.kind == EventKind::damage) return fmt::format("It lost {:.0f} health.", event.value);
  std::string text = fmt::format("{}: {}", name_of(event.kind), event.reason);
  std::ranges::replace(text, '_', ' ');
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  const std::string target = names.unit(event.other);
  return target.empty() ? text + "." : fmt::format("{}, against {}.", text, target);
}

bool is_turning_point(const Event& event) {
  if (story::is_background(event)) return event.tick > 0;
  return event.kind == EventKind::disable || event.kind == EventKind::destroy;
}

/// Calls `visit(subject, event, own)` for each line of each story that the replay has.
template <class Visit>
void each_story_line(const record::Recording& recording, const Movers& movers, Visit visit) {
  const auto has_story = [&](Id id) {
    const Mover* mover = movers.find(id);
    return mover != nullptr && mover->role != Role::interceptor;
  };
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (const Id subject = story::subject_of(event); has_story(subject)) visit(subject, event, false);
      if (is_units_own(event) && has_story(event.id)) visit(event.id, event, true);
    }
  });
}

/// How many lines to keep at each end of a story, for all of them to fit the budget.
std::size_t lines_at_each_end(const StoryLengths& lengths, std::size_t budget) {
  const auto total = [&](std::size_t end) {
    std::size_t lines = 0;
    for (const auto& [subject, length] : lengths) lines += std::min(length.all, 2 * end + 1);
    return lines;
  };
  std::size_t end = longest_story / 2;
  while (end > 1 && total(end) > budget) end = end * 3 / 4;
  return end;
}

void gather_log(const record::Recording& recording, const story::Names& names, std::size_t most,
                Stories& stories) {
  std::size_t all = 0;
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (!is_turning_point(event) || ++all > most) continue;
      stories.log.push_back(
          {event.id, millisecond_of(event.time), story::sentence(event, names), story::is_background(event)});
    }
  });
  if (all > most) stories.thinning.push_back(fmt::format("The log has its first {} of {} lines.", most, all));
}

}  // namespace

Stories gather_stories(const record::Recording& recording, const Movers& movers, const ReplayLimits& limits) {
  const record::RecordingInfo& info = recording.info();
  const story::Names names{[&](Id id) { return info.unit(id) == nullptr ? "" : info.unit(id)->name; },
                           [&](std::uint16_t weapon) { return info.weapons.at(weapon); }};
  StoryLengths lengths;
  each_story_line(recording, movers, [&](Id subject, const Event&, bool) { ++lengths[subject].all; });
  const std::size_t end = lines_at_each_end(lengths, limits.story_lines);

  Stories stories;
  std::size_t shortened = 0;
  each_story_line(recording, movers, [&](Id subject, const Event& event, bool own) {
    StoryLength& length = lengths[subject];
    const std::size_t line = length.told++;
    const std::int32_t time = millisecond_of(event.time);
    if (length.all <= 2 * end + 1 || line < end || line + end >= length.all) {
      stories.lines.push_back(
          {subject, time, own ? units_own_sentence(event, names) : story::sentence(event, names)});
    } else if (line == end) {
      stories.lines.push_back({subject, time, fmt::format("({} lines are left out.)", length.all - 2 * end)});
      ++shortened;
    }
  });
  if (shortened > 0) stories.thinning.push_back(fmt::format("{} long stories are shortened.", shortened));
  gather_log(recording, names, limits.log_lines, stories);
  return stories;
}

}  // namespace volley::analysis
