#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "host/scenario/model.hpp"
#include "tests/support/scratch.hpp"
#include "volley/scenario.hpp"

namespace volley::test {

/// Two units and a raid, each on a line of its own so that tests can count lines.
inline constexpr const char* little_raid = R"(duration = 60
unit = [{ name = "depot", type = "depot", position = [750, 200] }, { type = "tank", position = [1, 2, 3] }]
raid = [{ name = "wave", weapon = "cruise", count = 8, from = [750, 1450], target = "depot" }]
)";

template <class Entry>
const Entry& named(const std::vector<Entry>& entries, const std::string& name) {
  for (const Entry& entry : entries) {
    if (entry.name == name) return entry;
  }
  throw std::invalid_argument("nothing is named " + name);
}

inline const scenario::Weapon& weapon_in(const Scenario& scenario, const std::string& name) {
  return named(scenario.model().weapons, name);
}

/// Passes if the action throws an InputError whose message has every one of the parts.
inline testing::AssertionResult refused(const std::function<void()>& action,
                                        std::initializer_list<std::string> parts) {
  try {
    action();
  } catch (const InputError& error) {
    const std::string message = error.what();
    for (const std::string& part : parts) {
      if (message.find(part) == std::string::npos)
        return testing::AssertionFailure() << message << " lacks " << part;
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it was accepted";
}

/// The text follows a first line that gives the duration.
inline testing::AssertionResult text_refused(const std::string& text,
                                             std::initializer_list<std::string> parts) {
  return refused([&] { Scenario::parse("duration = 60\n" + text, {}, "s.toml"); }, parts);
}

inline testing::AssertionResult file_refused(const std::string& path,
                                             std::initializer_list<std::string> parts) {
  return refused([&] { Scenario::load(path); }, parts);
}

}  // namespace volley::test
