#pragma once

#include "tests/scenario/reading.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {

/// Ten ticks a second. A cart drives at 10 wm/s, and a dart takes 40 of its 100 hit points.
inline std::string scripted(const std::string& rest) {
  return R"(duration = 20
tick_rate = 10
weapon.dart = { speed = 80, potency = 40, cost = 2 }
type.cart = { speed = 10, radius = 2, cost = 7 }
)" + rest;
}

inline std::vector<std::uint32_t> ticks_of(const std::vector<Event>& events) {
  std::vector<std::uint32_t> ticks;
  ticks.reserve(events.size());
  for (const Event& event : events) ticks.push_back(event.tick);
  return ticks;
}

inline Battle after(const std::string& rest, int ticks, const std::vector<std::string>& overrides = {}) {
  Battle battle(Scenario::parse(scripted(rest), overrides), on("scalar"));
  for (int i = 0; i < ticks; ++i) battle.step();
  return battle;
}

/// Each unit as "name x y", to the nearest wm, with commas between.
inline std::string places_in(const Battle& battle) {
  std::string text;
  for (const UnitView& unit : battle.units()) {
    text += (text.empty() ? "" : ", ") + std::string(unit.name) + " " +
            std::to_string(std::lround(unit.position.x)) + " " + std::to_string(std::lround(unit.position.y));
  }
  return text;
}

/// The scenario's own text starts on line 5.
inline testing::AssertionResult script_refused(const std::string& rest,
                                               std::initializer_list<std::string> parts) {
  return refused([&] { Scenario::parse(scripted(rest), {}, "s.toml"); }, parts);
}

}  // namespace volley::test
