#include "host/study/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace volley::study {

std::vector<int> allowed_cores() {
  cpu_set_t set;
  const bool known = ::sched_getaffinity(0, sizeof set, &set) == 0;
  std::vector<int> allowed(CPU_SETSIZE);
  for (std::size_t core = 0; core < allowed.size(); ++core) {
    allowed[core] = (known ? CPU_ISSET(core, &set) : core < std::thread::hardware_concurrency()) ? 1 : 0;
  }
  return allowed;
}

std::uint32_t share_of_cores(const std::vector<int>& allowed, const std::vector<int>& users) {
  // Six thirds may add up to just under 2.
  double share = 1e-6;
  for (std::size_t core = 0; core < allowed.size(); ++core) {
    if (allowed[core] != 0) share += 1.0 / users[core];
  }
  return std::max(static_cast<std::uint32_t>(share), 1U);
}

}  // namespace volley::study
