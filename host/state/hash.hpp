#pragma once

#include "host/state/declare.hpp"
#include "kernels/hasher.hpp"

namespace volley::state {

/// Folds every declared field of a value into a hash.
template <class T>
void add_to_hash(kernels::Hasher& hasher, const T& value) {
  if constexpr (Number<T>) {
    hasher.add(value);
  } else if constexpr (Optional<T>) {
    hasher.add(value.has_value());
    if (value) add_to_hash(hasher, *value);
  } else if constexpr (Array<T>) {
    for (const auto& item : value) add_to_hash(hasher, item);
  } else if constexpr (std::is_same_v<T, std::string>) {
    hasher.add(value.size());
    // Processors disagree on whether a char has a sign.
    for (const char letter : value) hasher.add(static_cast<unsigned char>(letter));
  } else if constexpr (List<T>) {
    hasher.add(value.size());
    each_row(value, [&](const auto& row) {
      // With a hasher for each row, the processor can work on several rows at once.
      kernels::Hasher alone;
      add_to_hash(alone, row);
      hasher.add(alone.value());
    });
  } else {
    Access::fields<T>([&](const char* /*name*/, auto member) { add_to_hash(hasher, value.*member); });
  }
}

}  // namespace volley::state
