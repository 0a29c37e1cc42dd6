#pragma once

#include <cstdint>
#include <string>

#include "host/record/file_kind.hpp"

namespace volley::record {

struct Repaired {
  std::string source;  ///< The file that was read, which may be PATH.partial.
  FileKind kind = FileKind::run;
  std::uint64_t kept = 0;  ///< Ticks of a run, or rows of a study.
  bool whole = false;      ///< The source was finished, and nothing in it was lost.
};

/// Copies what can be trusted of the latest work on `path` into a new, finished file. The source is only
/// read: clearing a killed writer's mark in place would cut off its data.
Repaired repair(const std::string& path, const std::string& out);

}  // namespace volley::record
