// How many cores a process has to itself.
#pragma once

#include <cstdint>
#include <vector>

namespace volley::study {

/// For each core that a machine could have, 1 if this process may run on it and otherwise 0.
std::vector<int> allowed_cores();

/// Each allowed core counts as a share among its `users`, the processes that may run on it. At least 1.
std::uint32_t share_of_cores(const std::vector<int>& allowed, const std::vector<int>& users);

/// For a process that works alone.
inline std::uint32_t own_cores() { return share_of_cores(allowed_cores(), allowed_cores()); }

}  // namespace volley::study
