// The kinds of state hash that files hold. Hashes of two kinds differ even for one state.
#pragma once

#include <cstdint>
#include <string>

namespace volley::record {

namespace store {
class File;
}

/// Raise it whenever Battle::state_hash() starts to give another value for a battle that plays the same.
inline constexpr std::uint64_t current_hash_kind = 2;

void write_hash_kind(store::File& file, std::uint64_t kind);
std::uint64_t read_hash_kind(const store::File& file);

/// For a kind that is not the current one: "its state hashes are of an older kind", or "a newer kind".
std::string other_hash_kind_text(std::uint64_t kind);

}  // namespace volley::record
