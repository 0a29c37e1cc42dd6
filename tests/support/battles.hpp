// Fights a scenario through the public interface and keeps what happened.
#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/hasher.hpp"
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

/// The shipped scenarios, without their folder or extension.
inline std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("scenarios"))) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Covers every field of every event, and their order.
inline std::uint64_t digest_of(std::span<const Event> events) {
  kernels::Hasher hasher;
  for (const Event& e : events) {
    hasher.add(e.time, e.tick, e.kind, e.team, e.weapon, e.id, e.other, e.unit, e.position, e.value);
    for (const char letter : std::string_view(e.reason)) hasher.add(letter);
  }
  return hasher.value();
}

}  // namespace volley::test
