#pragma once

#include "tests/scenario/reading.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {

/// A firing range with ten ticks a second, no air and no gravity. A slug flies straight at 100 wm/s, and a
/// balloon hangs where it is put. The rest starts on line 6.
inline std::string on_range(const std::string& rest) {
  return R"(duration = 12
tick_rate = 10
world = { gravity = 0, atmosphere = "none" }
weapon.slug = { speed = 100, potency = 40, life = 8 }
type.balloon = { domain = "air", radius = 2 }
)" + rest;
}

inline std::vector<float> values_of(const std::vector<Event>& events) {
  std::vector<float> values;
  values.reserve(events.size());
  for (const Event& event : events) values.push_back(event.value);
  return values;
}

/// Throws unless there is exactly one.
inline Event only(const std::vector<Event>& events) {
  if (events.size() != 1)
    throw std::invalid_argument("there are " + std::to_string(events.size()) + " such events");
  return events.front();
}

inline testing::AssertionResult roster_refused(const std::string& rest,
                                               std::initializer_list<std::string> parts) {
  return refused([&] { Scenario::parse(on_range(rest), {}, "s.toml"); }, parts);
}

}  // namespace volley::test
