#include "hil/picture/reporter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "hil/picture/find_unit.hpp"
#include "hil/picture/words.hpp"

namespace volley::hil {
namespace {

namespace news {
constexpr MessageKind hit{"hit", "warn", "hits on your units"};
constexpr MessageKind disabled{"disabled", "bad", "of your units disabled"};
constexpr MessageKind loss{"loss", "bad", "of your units destroyed"};
constexpr MessageKind crash{"crash", "bad", "of your aircraft crashed"};
constexpr MessageKind enemy_hit{"enemy_hit", "good", "hits on the enemy"};
constexpr MessageKind enemy_disabled{"enemy_disabled", "good", "enemies disabled"};
constexpr MessageKind kill{"kill", "good", "enemies destroyed"};
constexpr MessageKind shot_down{"shot_down", "good", "tracks shot down"};
constexpr MessageKind sighted{"sighted", "warn", "enemies or wrecks sighted"};
constexpr MessageKind interceptor{"interceptor", "dim", "reports from interceptors"};
constexpr MessageKind warning{"warning", "warn", "warnings"};
constexpr MessageKind touchdown{"touchdown", "good", "touchdowns"};
constexpr MessageKind lift_off{"lift_off", "good", "lift-offs"};
constexpr MessageKind mission{"mission", "dim", "reports from the artillery"};
constexpr MessageKind misfire{"misfire", "warn", "shots that could not be fired"};
constexpr MessageKind changed_sides{"changed_sides", "warn", "units that changed sides"};
constexpr MessageKind unit{"unit", "dim", "reports from your units"};
}  // namespace news

constexpr double pelting_time = 1;

bool is_scrape(const Event& event) { return std::string_view(event.reason) == "ground"; }

const char* harm_words(const Event& damage) {
  if (is_scrape(damage)) return "struck the ground outside landing mode";
  return std::string_view(damage.reason) == "command" ? "was damaged" : "was hit";
}

std::string damage_words(float percent) {
  return percent < 1 ? "under 1% damage" : fmt::format("{:.0f}% damage", percent);
}

/// Null for the steps of a flight that go as planned.
const char* link_words(std::string_view reason) {
  if (reason == "away") return "is away";
  if (reason == "missed") return "missed";
  if (reason == "link_lost") return "has lost its link";
  if (reason == "no_channel") return "has no radar to guide it";
  return reason == "destroyed" ? "was told to destroy itself" : nullptr;
}

}  // namespace

void Reporter::read_events() {
  units_ = {};
  for (const Event& event : battle_.events()) {
    if (event.kind == EventKind::command && std::string_view(event.reason) == "owner") {
      if (event.team == team_) tell(news::changed_sides, event, event.id, "has come over to you");
      if (event.value == team_) tell(news::changed_sides, event, event.id, "is no longer yours");
    } else if (event.team == team_) {
      read_own(event);
    } else {
      read_enemy(event);
    }
  }
  const double now = battle_.time();
  for (; !peltings_due_.empty(); peltings_due_.pop_front()) {
    const auto [due, unit] = peltings_due_.front();
    if (due > now && !battle_.done()) break;
    tell_hits(unit, now);
    pelted_.erase(unit);
  }
  journal_.sum_up(now, battle_.done());
}

void Reporter::read_own(const Event& event) {
  const std::string_view reason = event.reason;
  switch (event.kind) {
    case EventKind::damage:
      return hit(event);
    case EventKind::disable:
      return tell(news::disabled, event, event.id, "is disabled");
    case EventKind::destroy:
      tell_hits(event.id, event.time);
      if (is_scrape(event)) return tell(news::crash, event, event.id, "crashed into the ground and is lost");
      return journal_.add(news::loss, event.time, event.id,
                          [&] { return name(event.id) + " was destroyed" + cause(event); });
    case EventKind::spawn:
      if (event.tick > 0) tell(news::unit, event, event.id, "has arrived");
      return;
    case EventKind::despawn:
      return tell(news::unit, event, event.id, "has left the battle");
    case EventKind::shield:
      if (reason != "hit")
        tell(news::unit, event, event.id, reason == "up" ? "has its shield back" : "has lost its shield");
      return;
    case EventKind::stun:
      return tell(news::unit, event, event.id, reason == "stunned" ? "is stunned" : "has recovered");
    case EventKind::refuse:
      if (event.weapon == no_weapon || event.unit == 0) return;
      return journal_.add(news::misfire, event.time, event.unit, [&] {
        return fmt::format("{} could not fire {}: {}", name(event.unit), spaced(weapons_[event.weapon]),
                           reason_words(reason));
      });
    case EventKind::warning:
      return journal_.add(news::warning, event.time, event.id, [&] {
        std::string words = spaced(reason);
        for (char& letter : words) letter = static_cast<char>(std::toupper(letter));
        return words;
      });
    case EventKind::landing:
      return read_landing(event);
    case EventKind::fire_support:
      return read_fire_support(event);
    default:
      return read_defence(event);
  }
}

void Reporter::read_defence(const Event& event) {
  const std::string_view reason = event.reason;
  if (event.kind == EventKind::engagement && reason == "kill") {
    journal_.add(news::shot_down, event.time, event.id,
                 [&] { return fmt::format("Track {} was shot down", event.id); });
  } else if (event.kind == EventKind::link && link_words(reason) != nullptr) {
    journal_.add(news::interceptor, event.time, event.id, [&] {
      const std::string aim = event.other == 0 ? "" : fmt::format(" for track {}", event.other);
      return fmt::format("Interceptor {}{} {}", event.id, aim, link_words(reason));
    });
  } else if (event.kind == EventKind::launcher && reason == "empty") {
    tell(news::unit, event, event.id, "has a launcher with nothing left to load");
  } else if (event.kind == EventKind::counterfire && reason == "warning") {
    tell(news::warning, event, event.unit, "is about to be shelled");
  }
}

void Reporter::read_landing(const Event& event) {
  const std::string_view reason = event.reason;
  if (reason == "touchdown") return tell(news::touchdown, event, event.id, "has touched down");
  if (reason == "lift_off") return tell(news::lift_off, event, event.id, "has lifted off");
  if (reason == "repaired") return tell(news::unit, event, event.id, "is repaired");
  tell(news::crash, event, event.id, reason == "ditched" ? "fell into the sea" : "fell to the ground");
}

void Reporter::read_fire_support(const Event& event) {
  const std::string_view reason = event.reason;
  if (reason == "moving") return;
  journal_.add(news::mission, event.time, event.unit, [&] {
    const std::string mission = "fire mission at " + place_words(event.position.x, event.position.y);
    if (reason == "ordered") return "Your " + mission + " is in the queue";
    if (reason == "spotted") return "A spotter called a " + mission;
    if (reason == "counterfire") return "A radar traced enemy artillery, and called a " + mission;
    if (reason == "assigned") return name(event.unit) + " has taken the " + mission;
    if (reason == "complete") return name(event.unit) + " has finished the " + mission;
    return fmt::format("The {} failed: {}", mission, reason_words(reason == "refused" ? "masked" : reason));
  });
}

void Reporter::read_enemy(const Event& event) {
  if (event.kind == EventKind::damage && lookout_.in_sight(event.id)) return hit(event);
  const bool destroyed = event.kind == EventKind::destroy;
  if ((!destroyed && event.kind != EventKind::disable) || !lookout_.witnesses(event)) return;
  tell_hits(event.id, event.time);
  journal_.add(destroyed ? news::kill : news::enemy_disabled, event.time, event.id, [&] {
    return fmt::format("Enemy {} {}", name(event.id), destroyed ? "was destroyed" : "is disabled");
  });
}

void Reporter::hit(const Event& event) {
  const bool own = event.team == team_;
  const auto [pelting, first] = pelted_.emplace(event.id, Pelting{own});
  if (!first) {
    pelting->second.scraping = is_scrape(event);
    ++pelting->second.hits;
    pelting->second.damage += event.value;
    return;
  }
  peltings_due_.emplace_back(event.time + pelting_time, event.id);
  journal_.add(own ? news::hit : news::enemy_hit, event.time, event.id, [&] {
    return fmt::format("{}{} {}{}: {}", own ? "" : "Enemy ", name(event.id), harm_words(event), cause(event),
                       damage_words(event.value));
  });
}

void Reporter::tell_hits(Id unit, double time) {
  const auto found = pelted_.find(unit);
  if (found == pelted_.end() || found->second.hits == 0) return;
  const Pelting more = std::exchange(found->second, {found->second.own});
  journal_.add(more.own ? news::hit : news::enemy_hit, time, unit, [&] {
    const std::string what = more.scraping    ? "scraped along the ground"
                             : more.hits == 1 ? "was hit again"
                                              : fmt::format("was hit {} more times", more.hits);
    return fmt::format("{}{} {}: {}", more.own ? "" : "Enemy ", name(unit), what, damage_words(more.damage));
  });
}

void Reporter::sighted(const Sighting& enemy) {
  journal_.add(news::sighted, enemy.time, enemy.view.id, [&] {
    return fmt::format("{} {} is in sight at {}", enemy.view.health > 0 ? "Enemy" : "The wreck of",
                       enemy.name.full, place_words(enemy.view.position.x, enemy.view.position.y));
  });
}

void Reporter::tell(const MessageKind& kind, const Event& event, Id unit, std::string_view rest) {
  journal_.add(kind, event.time, unit, [&] { return fmt::format("{} {}", name(unit), rest); });
}

std::string Reporter::name(Id unit) {
  if (units_.empty()) units_ = battle_.units();
  const UnitView* found = find_unit(units_, unit);
  return found != nullptr ? std::string(found->name) : fmt::format("#{}", unit);
}

/// The shooter is named only while it is in sight.
std::string Reporter::cause(const Event& event) {
  if (event.weapon == no_weapon) return {};
  const std::string weapon = " by " + spaced(weapons_[event.weapon]);
  return lookout_.in_sight(event.unit) ? weapon + " from " + name(event.unit) : weapon;
}

}  // namespace volley::hil
