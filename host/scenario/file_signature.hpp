// Telling Volley's own files apart by their first bytes, so that a mix-up can be named.
#pragma once

#include <string>
#include <string_view>

namespace volley::scenario {

inline constexpr std::string_view save_signature = "VOLLEYSV";
/// Recordings and studies are HDF5 files.
inline constexpr std::string_view hdf5_signature = "\x89HDF\r\n\x1A\n";

/// A file's first few bytes. Empty if it cannot be read, and for a pipe, whose bytes would be used up.
std::string first_bytes(const std::string& path);

/// Throws InputError if the file is a save. `wanted` is what the caller reads, such as "a scenario".
void refuse_save(const std::string& path, std::string_view wanted);

}  // namespace volley::scenario
