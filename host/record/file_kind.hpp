#pragma once

#include <string>

namespace volley::record {

enum class FileKind { run, study };

/// Whether to open a file as a Recording or as a StudyFile. Throws InputError, naming the cause, for a file
/// that is missing, foreign, truncated, corrupt, unfinished or from a newer Volley.
FileKind kind_of(const std::string& path);

}  // namespace volley::record
