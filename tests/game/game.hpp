#pragma once

#include "tests/roster/range.hpp"

namespace volley::test {

/// A blue gun and a red hut, 100 wm apart on the firing range. The gun holds its fire.
inline Scenario duel(const std::string& rest = "", const std::vector<std::string>& overrides = {}) {
  return Scenario::parse(on_range(R"(
type.gun = { radius = 2, speed = 5, slots = [{ weapon = "slug", ammo = 5, range = 300, pause = 1 }, { weapon = "slug", ammo = 9, range = 1 }] }
type.hut = { radius = 4, hit_points = 400 }
unit = [{ name = "gun", type = "gun", position = [500, 500], hold_fire = true }, { name = "hut", type = "hut", team = "red", position = [600, 500] }]
)" + rest),
                         overrides);
}

inline Fought play(Battle& battle, int ticks) {
  Fought fought;
  for (int i = 0; i < ticks; ++i) {
    battle.step();
    fought.events.insert(fought.events.end(), battle.events().begin(), battle.events().end());
  }
  fought.summary = battle.summary();
  return fought;
}

inline void say(Battle& battle, const std::string& keys) {
  battle.command(parse_command("{ " + keys + " }"));
}

}  // namespace volley::test
