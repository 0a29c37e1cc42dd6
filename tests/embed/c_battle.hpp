// The examples' raid, through the C API.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "volley/volley.h"

namespace volley::test {

inline constexpr const char* raid_file = VOLLEY_SOURCE_DIR "/examples/raid.toml";

using CScenario = std::unique_ptr<volley_scenario, decltype(&volley_scenario_destroy)>;
using CSnapshot = std::unique_ptr<volley_snapshot, decltype(&volley_snapshot_destroy)>;

inline void must(volley_status status) {
  if (status != VOLLEY_OK) throw std::runtime_error(volley_last_error());
}

/// Whether a call failed with this status, and a message that holds `cause`.
inline testing::AssertionResult failed(volley_status got, volley_status wanted, const std::string& cause) {
  const std::string message = volley_last_error();
  if (got == wanted && message.find(cause) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << got << ": " << message;
}

inline CScenario load_c(volley_scenario_def def = {.path = raid_file}) {
  def.size = sizeof def;
  volley_scenario* scenario = nullptr;
  must(volley_scenario_load(&def, &scenario));
  return {scenario, volley_scenario_destroy};
}

class CBattle {
 public:
  explicit CBattle(const CScenario& scenario = load_c(), volley_battle_def def = {.threads = 1}) {
    def.size = sizeof def;
    must(volley_battle_create(scenario.get(), &def, &battle_));
  }
  /// Takes over a battle.
  explicit CBattle(volley_battle* battle) : battle_(battle) {}
  CBattle(const CBattle&) = delete;
  CBattle& operator=(const CBattle&) = delete;
  ~CBattle() { volley_battle_destroy(battle_); }

  [[nodiscard]] volley_battle* get() const { return battle_; }
  void step(std::uint32_t ticks = UINT32_MAX) const { must(volley_battle_step(battle_, ticks)); }

  [[nodiscard]] std::uint64_t hash() const { return read(volley_battle_hash); }
  [[nodiscard]] volley_summary summary() const { return read(volley_battle_summary); }
  [[nodiscard]] volley_columns columns() const { return read(volley_battle_columns); }
  [[nodiscard]] CSnapshot snapshot() const { return {read(volley_battle_snapshot), volley_snapshot_destroy}; }

  [[nodiscard]] std::vector<volley_unit> units() const {
    const volley_unit* first = nullptr;
    std::size_t count = 0;
    must(volley_battle_units(battle_, &first, &count));
    return {first, first + count};
  }

  /// Every waiting event, taken a few at a time.
  [[nodiscard]] std::vector<volley_event> drain() const {
    std::vector<volley_event> all;
    std::array<volley_event, 7> some{};
    for (std::size_t count = 1; count > 0;) {
      must(volley_battle_drain(battle_, some.data(), some.size(), &count));
      all.insert(all.end(), some.data(), some.data() + count);
    }
    return all;
  }

 private:
  template <class T>
  T read(volley_status (*function)(const volley_battle*, T*)) const {
    T value{};
    must(function(battle_, &value));
    return value;
  }

  volley_battle* battle_ = nullptr;
};

}  // namespace volley::test
