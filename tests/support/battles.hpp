// Fights a scenario through the public interface and keeps what happened.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "volley/battle.hpp"

namespace volley::test {

struct Fought {
  Summary summary;
  std::vector<Event> events;

  /// The events of one kind, and of one reason if it is given.
  [[nodiscard]] std::vector<Event> of(EventKind kind, std::string_view reason = {}) const {
    std::vector<Event> found;
    for (const Event& event : events) {
      if (event.kind == kind && (reason.empty() || reason == event.reason)) found.push_back(event);
    }
    return found;
  }

  [[nodiscard]] float health(std::string_view name) const {
    for (const UnitSummary& unit : summary.units) {
      if (unit.name == name) return unit.health;
    }
    throw std::invalid_argument("no unit is named " + std::string(name));
  }
};

inline EngineOptions on(const std::string& backend, int threads = 1) {
  return {.backend = backend, .threads = threads};
}

inline Fought fight(const Scenario& scenario, const EngineOptions& options = on("simd")) {
  Battle battle(scenario, options);
  Fought fought;
  while (!battle.done()) {
    battle.step();
    fought.events.insert(fought.events.end(), battle.events().begin(), battle.events().end());
  }
  fought.summary = battle.summary();
  return fought;
}

inline Fought fight(std::string_view toml, const std::vector<std::string>& overrides = {}) {
  return fight(Scenario::parse(toml, overrides));
}

/// A path from the top of the source tree.
inline std::string source_path(const std::string& path) { return VOLLEY_SOURCE_DIR "/" + path; }

}  // namespace volley::test
