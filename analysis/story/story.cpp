#include "analysis/story/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <unordered_map>
#include <utility>

#include "analysis/story/setbacks.hpp"
#include "analysis/story/wording.hpp"

namespace volley::story {
namespace {

constexpr std::size_t setbacks_told = 8;
/// Between two of a threat's own lines. Without a limit, stories would cost threats times changes.
constexpr std::size_t network_changes_told = 16;

bool says(const Event& event, std::string_view reason) { return event.reason == reason; }

/// The shots and units in whose stories an event belongs. Zeros and repeats mean nothing.
std::array<Id, 3> concerned_in(const Event& event, const Cast& cast) {
  switch (event.kind) {
    case EventKind::launch:
    case EventKind::impact:
    case EventKind::intercept:
    case EventKind::self_destruct:
    case EventKind::expire:
    case EventKind::seeker:
    case EventKind::spawn:
    case EventKind::despawn:
    case EventKind::command:
    case EventKind::decoy:
    case EventKind::network:
    case EventKind::track:
    case EventKind::engagement:
    case EventKind::launcher:
    case EventKind::fire_support:
    case EventKind::pilot:
    case EventKind::warning:
    case EventKind::landing:
    case EventKind::effect:
      return {event.id};
    case EventKind::link:
      return {event.other};
    case EventKind::refuse:
      return {event.unit};
    case EventKind::counterfire:
      return {event.id, event.unit};
    case EventKind::burst:
    case EventKind::damage:
    case EventKind::director:
    case EventKind::shield:
    case EventKind::stun:
      return {event.id, event.other};
    case EventKind::disable:
    case EventKind::destroy: {
      const Shot* shot = cast.shot(event.other);
      return {event.id, event.other, shot != nullptr ? shot->shooter : 0};
    }
    case EventKind::trigger:
    case EventKind::victory:
      break;
  }
  return {};
}

/// What a shot does as it ends follows the event of its end.
bool is_aftermath(const Event& event) {
  constexpr std::array kinds{EventKind::damage, EventKind::disable, EventKind::destroy,
                             EventKind::effect, EventKind::shield,  EventKind::stun};
  return std::ranges::find(kinds, event.kind) != kinds.end();
}

/// Hands out the events of some stories, each story's in order.
class Gatherer {
 public:
  /// `left_out` is 0, unless the event only marks the time of that many that are not told.
  using Visit = std::function<void(std::size_t story, const Event& event, std::size_t left_out)>;

  Gatherer(const Cast& cast, std::span<const Id> subjects, Visit visit)
      : cast_(cast), visit_(std::move(visit)), news_(cast.info.teams.size()) {
    for (const Id id : subjects) threads_.emplace(id, Thread{threads_.size(), cast.shot(id)});
  }

  void run() {
    cast_.recording.each_event_block([&](std::span<const Event> events) {
      for (const Event& event : events) add(event);
    });
    for (auto& [id, thread] : threads_) catch_up(thread);
  }

 private:
  struct Thread {
    std::size_t story = 0;
    const Shot* shot = nullptr;  ///< Null for a unit.
    std::size_t news_told = 0;
    bool ended = false;
  };

  void add(const Event& event) {
    if (changes_network(event)) {
      for (std::uint32_t left = cast_.facts.enemies[event.team]; left != 0; left &= left - 1) {
        news_[std::countr_zero(left)].add(event);
      }
    }
    const std::array<Id, 3> ids = concerned_in(event, cast_);
    for (const Id* id = ids.data(); id != ids.data() + ids.size(); ++id) {
      if (*id == 0 || std::find(ids.data(), id, *id) != id) continue;
      if (const auto found = threads_.find(*id); found != threads_.end()) add_to(found->second, event);
    }
  }

  void add_to(Thread& thread, const Event& event) {
    if (thread.ended && !is_aftermath(event)) return;
    if (thread.shot != nullptr && event.kind == EventKind::launch) {
      const NetworkNews& news = news_[thread.shot->team];
      thread.news_told = news.all().size();
      if (thread.shot->leaked()) {
        for (const Event& setback : news.setbacks(setbacks_told)) visit_(thread.story, setback, 0);
      }
    }
    catch_up(thread);
    visit_(thread.story, event, 0);
    if (thread.shot != nullptr && event.id == thread.shot->id && fate_of(event.kind) != Fate::none) {
      thread.ended = true;
    }
  }

  /// Tells a threat in flight what has happened to its enemies' networks since its last line.
  void catch_up(Thread& thread) {
    if (thread.ended || thread.shot == nullptr || thread.shot->threatens == 0) return;
    std::span<const Event> fresh = news_[thread.shot->team].all().subspan(thread.news_told);
    thread.news_told += fresh.size();
    if (fresh.size() > network_changes_told) {
      visit_(thread.story, fresh.front(), fresh.size() - network_changes_told + 1);
      fresh = fresh.last(network_changes_told - 1);
    }
    for (const Event& event : fresh) visit_(thread.story, event, 0);
  }

  const Cast& cast_;
  Visit visit_;
  std::unordered_map<Id, Thread> threads_;
  std::vector<NetworkNews> news_;  ///< For each team, of its enemies.
};

/// How many lines to keep at each end of a story, for all of them to fit the budget.
std::size_t lines_at_each_end(const std::vector<std::size_t>& lengths, std::size_t budget) {
  const auto total = [&](std::size_t end) {
    std::size_t lines = 0;
    for (const std::size_t length : lengths) lines += std::min(length, 2 * end + 1);
    return lines;
  };
  std::size_t end = lengths.empty() ? 1 : std::ranges::max(lengths);
  while (end > 1 && total(end) > budget) end = end * 3 / 4;
  return end;
}

std::string conclusion_of(const Shot& shot, const Event& end, const Cast& cast) {
  if (shot.fate == Fate::none) return "It was still in flight when the recording ended.";
  if (shot.interceptor) {
    if (shot.fate != Fate::burst) return "It did not reach its target.";
    if (says(end, "kill")) return "It destroyed its target.";
    return says(end, "hit") ? "It hit its target." : "It reached its target, but did not destroy it.";
  }
  if (says(end, "split")) return "It split, and each piece has a story of its own.";
  if (says(end, "shield")) return "It did not get through: a shield stopped it.";
  if (shot.fate == Fate::intercept) return "It did not get through: it was intercepted.";
  if (shot.fate != Fate::impact) return "It did not get through: it expired in flight.";
  if (shot.threatens != 0) {
    return fmt::format("It leaked ({}) past the defence of {}. {}", name_of(shot.reason),
                       cast.team_names(shot.threatens), leak_sentence(shot.reason, shot.cause, cast));
  }
  return fmt::format("It came down, but is not counted as a leak. {}",
                     shot.cause == LeakCause::class_ignored ? leak_sentence(shot.reason, shot.cause, cast)
                                                            : "It was not fired at an enemy.");
}

/// `end` is the event that destroyed it or took it away, if the recording has one.
std::string conclusion_of(const record::RecordedUnit& unit, const Event& end, const Cast& cast) {
  if (end.id == unit.id) return epitaph(end, cast);
  const std::size_t row = &unit - cast.info.units.data();
  if (row >= cast.info.summary.units.size()) return "";
  const UnitSummary& last = cast.info.summary.units[row];
  if (!last.present) return "It left the battle before the recording began.";
  if (last.health <= 0) return "It was destroyed before the recording began.";
  return fmt::format("It ended the battle {}with {:.0f}% of its health.", last.disabled ? "disabled, " : "",
                     std::max(last.health, 1.0F));
}

bool ends_story(const Event& event) {
  return fate_of(event.kind) != Fate::none || event.kind == EventKind::destroy ||
         event.kind == EventKind::despawn;
}

void begin(Story& story, Id subject, const Cast& cast) {
  const record::RecordingInfo& info = cast.info;
  if (const Shot* shot = cast.shot(subject)) {
    story.title = fmt::format("{} {}: {}, fired by {}", Cast::noun_for(*shot), subject,
                              cast.weapon_name(shot->weapon), info.teams[shot->team]);
    story.title[0] = static_cast<char>(story.title[0] - 'a' + 'A');
    if (!shot->earlier) return;
    story.lines.push_back({static_cast<double>(info.start.tick) / info.tick_rate, "start", "",
                           "It was already in flight when the recording began."});
  } else if (const record::RecordedUnit* unit = info.unit(subject)) {
    story.title = fmt::format("Unit {}: {}, {}'s {}", subject, unit->name, info.teams[unit->team],
                              info.types[unit->type]);
  }
}

}  // namespace

std::vector<Story> tell(const Cast& cast, std::span<const Id> subjects, std::size_t most_lines) {
  std::vector<std::size_t> lengths(subjects.size());
  if (most_lines != SIZE_MAX) {
    Gatherer(cast, subjects, [&](std::size_t story, const Event&, std::size_t) { ++lengths[story]; }).run();
  }
  const std::size_t kept = lines_at_each_end(lengths, most_lines);

  std::vector<Story> stories(subjects.size());
  std::vector<std::size_t> told(subjects.size());
  std::vector<Event> ends(subjects.size());
  for (std::size_t i = 0; i < subjects.size(); ++i) begin(stories[i], subjects[i], cast);
  Gatherer(cast, subjects, [&](std::size_t i, const Event& event, std::size_t left_out) {
    // Clearing a wreck away does not change how the unit ended.
    if (event.id == subjects[i] && ends_story(event) && ends[i].kind != EventKind::destroy) ends[i] = event;
    Story& story = stories[i];
    const std::size_t line = told[i]++;
    if (lengths[i] > 2 * kept + 1 && line >= kept && line + kept < lengths[i]) {
      if (std::exchange(story.shortened, true)) return;
      story.lines.push_back(
          {event.time, "gap", "", fmt::format("({} lines are left out.)", lengths[i] - 2 * kept)});
    } else if (left_out > 0) {
      story.lines.push_back(
          {event.time, "gap", "", fmt::format("({} changes to the defence are left out.)", left_out)});
    } else {
      story.lines.push_back(
          {event.time, name_of(event.kind), event.reason, sentence(event, cast, subjects[i])});
    }
  }).run();

  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (const Shot* shot = cast.shot(subjects[i])) {
      stories[i].conclusion = conclusion_of(*shot, ends[i], cast);
    } else if (const record::RecordedUnit* unit = cast.info.unit(subjects[i])) {
      stories[i].conclusion = conclusion_of(*unit, ends[i], cast);
    }
  }
  return stories;
}

bool is_turning_point(const Event& event) {
  if (changes_network(event)) return event.tick > 0;
  if (event.kind == EventKind::shield) return says(event, "down");
  if (event.kind == EventKind::refuse) return event.weapon == no_weapon;
  if (event.kind == EventKind::effect) return says(event, "limit");
  if (event.kind == EventKind::director) return says(event, "wave") || says(event, "strike");
  constexpr std::array kinds{EventKind::disable, EventKind::destroy, EventKind::despawn, EventKind::trigger,
                             EventKind::victory};
  return std::ranges::find(kinds, event.kind) != kinds.end();
}

}  // namespace volley::story
