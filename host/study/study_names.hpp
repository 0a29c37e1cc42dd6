#pragma once

#include <set>
#include <string>
#include <vector>

#include "host/record/study_file.hpp"
#include "volley/command.hpp"
#include "volley/scenario.hpp"

namespace volley::study {

/// The teams, weapons, types and units of all a study's settings, which its rows refer to by number.
class StudyNames {
 public:
  /// Takes the settings in order. Throws InputError if they have too many teams between them.
  void add(const Scenario& scenario);
  void fill(record::StudyInfo& info) const;

 private:
  void add_teams(const Scenario& scenario);
  void add_spawned(const Command& command);
  void add_unit(const std::string& name);

  std::vector<std::string> teams_;
  std::vector<std::vector<std::uint32_t>> enemies_;  ///< By setting and then team.
  std::set<std::string> weapons_;
  std::set<std::string> types_;
  std::vector<std::string> named_;
  std::vector<std::string> numbered_;  ///< Such as tank_3.
  std::set<std::string> units_;
  bool has_victory_ = false;
  bool has_raids_ = false;
};

}  // namespace volley::study
