// The container of a save: named arrays of numbers, with a version and a checksum. docs/saves.md has its
// layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace volley::state {

/// All the values of one field.
struct Record {
  std::string_view name;
  char type = 'u';  ///< Unsigned, 'i' for signed or 'f' for floating point.
  std::uint8_t width = 1;
  std::span<const std::byte> values;
};

std::vector<std::byte> pack_records(std::span<const Record> records);
/// The records point into `bytes`. Throws Fault for a file that is foreign, newer, cut or damaged.
std::vector<Record> unpack_records(std::span<const std::byte> bytes);

/// Rewrites the length and checksum of a save whose records have been changed in place.
void seal(std::span<std::byte> bytes);

}  // namespace volley::state
