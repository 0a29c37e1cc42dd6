#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "volley/error.hpp"
#include "volley/terrain.hpp"

namespace volley {

namespace scenario {
struct Model;
class ScenarioFile;
}  // namespace scenario

/// A checked, immutable description of a battle. Copies are cheap and may be shared between threads.
/// Every way of making one throws InputError for a fault in its input.
class VOLLEY_API Scenario {
 public:
  // It has no moves, so that one which has been moved from is still whole.
  Scenario(const Scenario&) = default;
  Scenario& operator=(const Scenario&) = default;
  ~Scenario() = default;
  /// Reads a TOML file. Each override is `key=value`, as for `--set`.
  static Scenario load(const std::string& path, const std::vector<std::string>& overrides = {});
  /// Reads TOML text. `path` names it in errors, and files that it mentions are looked for beside it.
  static Scenario parse(std::string_view text, const std::vector<std::string>& overrides = {},
                        const std::string& path = "scenario.toml");
  /// Makes a scenario again from its resolved() text and terrain(). Reads no file, and ignores the
  /// stock catalogue's present values.
  static Scenario restore(std::string_view resolved, Terrain terrain,
                          const std::vector<std::string>& overrides = {});

  /// The same scenario on other ground, which is stretched over its `world.size`.
  [[nodiscard]] Scenario with_terrain(Terrain terrain) const;

  /// The whole scenario as one TOML text, with includes, overrides and defaults written out.
  [[nodiscard]] std::string resolved() const;
  /// A hash of resolved() and terrain(). Scenarios with equal hashes fight the same battles, and take each
  /// other's snapshots. The first call to either function takes about as long as loading; later ones are
  /// quick.
  [[nodiscard]] std::uint64_t rules_hash() const;

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] double duration() const;
  [[nodiscard]] int tick_rate() const;
  [[nodiscard]] std::uint32_t ticks() const;
  [[nodiscard]] float width() const;
  [[nodiscard]] float depth() const;
  [[nodiscard]] float sea_level() const;
  [[nodiscard]] const Terrain& terrain() const;
  /// The team that `volley live` plays.
  [[nodiscard]] const std::string& player() const;

  /// Names for the team, weapon and type numbers in events and views. Team 0 is blue and 1 is red.
  [[nodiscard]] const std::vector<std::string>& teams() const;
  [[nodiscard]] std::vector<std::string> weapons() const;
  [[nodiscard]] std::vector<std::string> types() const;

  /// For the engine's own modules.
  [[nodiscard]] const scenario::Model& model() const { return *model_; }

 private:
  friend class scenario::ScenarioFile;
  explicit Scenario(std::shared_ptr<const scenario::Model> model) : model_(std::move(model)) {}
  std::shared_ptr<const scenario::Model> model_;
};

}  // namespace volley
