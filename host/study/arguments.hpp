// The text of --sweep and --shard. A fault in either is an InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/record/study_file.hpp"

namespace volley::study {

/// Reads `key=a,b,c`. Commas within brackets, braces or quotes belong to the value.
record::Sweep parse_sweep(std::string_view text);
/// The text that parse_sweep reads.
std::string format_sweep(const record::Sweep& sweep);

struct Shard {
  std::uint32_t number = 1;
  std::uint32_t count = 1;
};

/// Reads `i/n`, where i counts from 1.
Shard parse_shard(std::string_view text);

/// The key of `key=value`, without the spaces around it.
std::string_view key_of(std::string_view assignment);

}  // namespace volley::study
