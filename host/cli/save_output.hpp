#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "host/record/files/output_file.hpp"
#include "volley/battle.hpp"

namespace volley::cli {

/// The file of --save and --save-at. It is put in place as soon as it is written, so it outlasts whatever
/// happens to the rest of the run. The battle must outlive it.
class SaveOutput {
 public:
  /// With no time it saves at the end. Throws InputError for a time that the battle will not pass, or a path
  /// that cannot be written.
  SaveOutput(const std::string& path, std::optional<double> seconds, const Battle& battle);

  /// Call it before the first step, and after every step.
  void write_if_due();
  /// For a battle that is cut short. A save meant for the end is made now, unless it would replace a file.
  /// One meant for a set time is not, since its user would take it to be of that time.
  void write_if_stopped();

  /// The battle's time when it was saved.
  [[nodiscard]] std::optional<double> written_at() const { return written_at_; }
  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] bool is_standard_output() const { return file_.is_standard_output(); }

 private:
  void write();

  const Battle& battle_;
  std::optional<std::uint32_t> tick_;
  files::OutputFile file_;
  std::optional<double> written_at_;
};

}  // namespace volley::cli
