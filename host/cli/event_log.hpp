#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/record/files/output_file.hpp"
#include "volley/battle.hpp"

namespace volley::cli {

/// Writes a battle's events as JSON, one object a line. The battle must outlive it.
class EventLog {
 public:
  EventLog(const std::string& path, const Battle& battle);

  /// Writes the events of the last step.
  void after_step();
  files::OutputFile& file() { return file_; }

 private:
  void learn_unit_names();
  void write(const Event& event);

  files::OutputFile file_;
  const Battle& battle_;
  // Names, already as JSON strings.
  std::vector<std::string> teams_;
  std::vector<std::string> weapons_;
  std::map<Id, std::string> units_;
  std::string line_;
};

}  // namespace volley::cli
