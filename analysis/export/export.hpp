// Writes a recording in formats that other programs read. Memory does not grow with its length.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace volley::analysis {

enum class ExportFormat : std::uint8_t {
  acmi,        ///< Tacview's ACMI 2.2, of a run.
  csv,         ///< A run's trajectories, or a study's rows.
  events_csv,  ///< A run's events.
};

/// `out` appears whole or not at all. Throws InputError if the recording is not sound or is of the wrong
/// kind for the format, or if `out` is that same file or cannot be opened.
/// `checkpoint` is called often, and may throw to give up.
void write_export(
    const std::string& recording, const std::string& out, ExportFormat format,
    const std::function<void()>& checkpoint = [] {});

}  // namespace volley::analysis
