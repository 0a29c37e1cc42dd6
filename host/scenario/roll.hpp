#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/scenario/model.hpp"

namespace volley::scenario {

/// The names that a scenario's commands and conditions may use for units: those that it places, those that it
/// spawns, and its groups.
class Roll {
 public:
  /// Starts with the placed units and groups.
  explicit Roll(Model& model);

  /// Adds the unit or group that a spawn makes, and lists a new group in the model. Throws if its name is
  /// taken.
  void add(const Command& spawn, const Origin& origin);

  /// A `remove` has freed a name for one more spawn.
  void free(const std::string& name) { freed_.insert(name); }

  /// It includes any numbered member of a group that a command spawns into.
  [[nodiscard]] bool has_unit(const std::string& name) const;
  /// Its place in `Model::groups`.
  [[nodiscard]] std::optional<int> group(const std::string& name) const;
  /// For suggestions. A group stands for its members.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Throws, with a suggestion, if the command names something that is not on the roll.
  void check(const Command& command, const Origin& origin) const;

 private:
  Model& model_;
  std::set<std::string, std::less<>> units_;
  std::set<std::string, std::less<>> freed_;
  std::map<std::string, int, std::less<>> groups_;
  std::set<std::string, std::less<>> growing_;  ///< The groups that commands spawn into.
};

}  // namespace volley::scenario
