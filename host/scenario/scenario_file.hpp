// A scenario that is read once and then varied, as a study does.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "host/scenario/value.hpp"
#include "volley/scenario.hpp"

namespace volley::scenario {

class SharedTerrain;

/// Scenarios made from one of these share their terrain, unless their overrides change the heightmap.
/// Any number of threads may use it at once.
class ScenarioFile {
 public:
  explicit ScenarioFile(const std::string& path);
  /// From text, as for Scenario::parse.
  ScenarioFile(std::string text, std::string path);

  [[nodiscard]] Scenario with(const std::vector<std::string>& overrides) const;

 private:
  std::shared_ptr<SharedTerrain> terrain_for(const Model& model, const Value& table,
                                             const std::string& path) const;

  std::string path_;
  std::vector<std::string> files_;
  Value document_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::weak_ptr<SharedTerrain>> terrains_;
  mutable std::shared_ptr<SharedTerrain> latest_;  ///< Outlives its scenario, for the next one.
};

/// The `[world.heightmap]` table on one line, or empty for flat ground. Scenarios from one file have the same
/// terrain if they have the same text.
std::string heightmap_text(const Scenario& scenario);

}  // namespace volley::scenario
