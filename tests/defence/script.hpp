// Writes small scenarios a piece at a time, and watches the networks fight them.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <set>

#include "tests/support/battles.hpp"

namespace volley::test {

class Script {
 public:
  explicit Script(double duration, std::string_view top = {})
      : text_(fmt::format("duration = {}\n{}\n[weapon.direct]\nextends = 'cruise'\nroute = 'direct'\n"
                          "[weapon.harmless]\nextends = 'direct'\npotency = 1\n"
                          "[type.drone]\ndomain = 'air'\nspeed = 30\nradius = 2\n",
                          duration, top)) {}

  Script& add(std::string_view toml) {
    text_ += fmt::format("{}\n", toml);
    return *this;
  }
  Script& unit(std::string_view name, std::string_view type, float x, float y, std::string_view more = {}) {
    return add(
        fmt::format("[[unit]]\nname = '{}'\ntype = '{}'\nposition = [{}, {}]\n{}", name, type, x, y, more));
  }
  /// A depot at (750, 200), and north of it a battery that faces north.
  Script& battery(std::string_view more = {}) {
    return unit("depot", "depot", 750, 200).unit("battery", "sam_battery", 750, 300, more);
  }
  /// The same depot, and north of it a radar that sees all round but has no launchers.
  Script& post() { return unit("depot", "depot", 750, 200).unit("post", "command_radar", 750, 300); }
  /// A red aircraft with no pilot, flying from one point to another.
  Script& drone(Vec3 from, Vec3 to, std::string_view more = {}, std::string_view type = "drone") {
    return add(fmt::format(
        "[[unit]]\ntype = '{}'\nteam = 'red'\nposition = [{}, {}, {}]\nroute = [[{}, {}, {}]]\n{}", type,
        from.x, from.y, from.z, to.x, to.y, to.z, more));
  }
  Script& raid(std::string_view weapon, int count, std::string_view more = {},
               std::string_view from = "[750, 1450]", std::string_view target = "target = 'depot'") {
    return add(fmt::format("[[raid]]\nweapon = '{}'\ncount = {}\nfrom = {}\n{}\n{}", weapon, count, from,
                           target, more));
  }
  Script& command(double time, std::string_view action, std::string_view more = {}) {
    return add(fmt::format("[[command]]\ntime = {}\naction = '{}'\n{}", time, action, more));
  }
  Script& rule(std::string_view text) { return add(fmt::format("[[doctrine]]\nrule = '{}'", text)); }
  Script& set(std::string change) {
    overrides_.push_back(std::move(change));
    return *this;
  }
  /// Every stock interceptor that reaches its target then kills it with this chance.
  Script& kill_chance(float chance) {
    for (const char* weapon : {"sam_illuminated", "sam_active", "sam_counter_rocket", "gun_turret"}) {
      set(fmt::format("weapon.{}.kill_chance={}", weapon, chance));
    }
    return set("weapon.sam_illuminated.kill_speed=0");
  }

  [[nodiscard]] Scenario scenario() const { return Scenario::parse(text_, overrides_); }
  [[nodiscard]] Fought fight() const { return test::fight(scenario()); }

  /// Fights, calling `look` after every tick.
  Fought watch(const std::function<void(Battle&)>& look) const {
    Battle battle(scenario(), on("simd"));
    Fought fought;
    while (!battle.done()) {
      battle.step();
      fought.events.insert(fought.events.end(), battle.events().begin(), battle.events().end());
      look(battle);
    }
    fought.summary = battle.summary();
    return fought;
  }

  /// What blue's operator sees at a time.
  [[nodiscard]] NetworkView view_at(double time) const {
    Battle battle(scenario(), on("simd"));
    while (!battle.done() && battle.time() < time) battle.step();
    return battle.network("blue");
  }

  [[nodiscard]] std::string weapon_of(const Event& event) const {
    return scenario().weapons().at(event.weapon);
  }

 private:
  std::string text_;
  std::vector<std::string> overrides_;
};

/// The network's decisions to fire, in order. Each has the threat as `id` and the missile as `other`.
inline std::vector<Event> shots(const Fought& fought) {
  std::vector<Event> found = fought.of(EventKind::engagement);
  std::erase_if(found, [](const Event& event) {
    const std::string_view reason = event.reason;
    return !reason.starts_with("fired") && reason != "ripple" && reason != "salvo";
  });
  return found;
}

inline std::set<Id> ids_of(const std::vector<Event>& events) {
  std::set<Id> ids;
  for (const Event& event : events) ids.insert(event.id);
  return ids;
}

inline std::uint64_t leaked(const Fought& fought, LeakReason reason) {
  return fought.summary.threats.leaked_by.at(static_cast<std::size_t>(reason));
}

/// The time of the first event of a kind and reason. The test fails if there is none.
inline double first_time(const Fought& fought, EventKind kind, std::string_view reason = {}) {
  return fought.of(kind, reason).at(0).time;
}

inline constexpr double one_tick = 1.0 / 30 + 1e-6;

}  // namespace volley::test
