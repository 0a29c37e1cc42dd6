#pragma once

#include <cstdint>
#include <vector>

#include "host/study/workers.hpp"

namespace volley::study {

/// A batch ends at whichever of these it reaches first.
struct BatchLimit {
  std::uint64_t battles;
  std::uint64_t size;
};
/// Enough battles to fill the vector lanes, and few enough to stay in a core's cache.
inline constexpr BatchLimit processor_batch{64, 16'384};
inline constexpr BatchLimit device_batch{4096, 2'000'000};

/// The largest part, when `runs` are divided as evenly as they can be.
constexpr std::uint64_t share_of(std::uint64_t runs, std::uint64_t parts) {
  return (runs + parts - 1) / parts;
}

/// Cuts a plan's runs into batches.
class Dealer {
 public:
  /// `batch` is the battles in each, or 0 to suit their size. `skipped` is by run, and may be empty.
  Dealer(const Plan& plan, std::uint32_t batch, std::vector<bool> skipped);

  /// The next batch, for a worker of one of `processes`, which are taken to be staffed alike. It is empty
  /// once all are dealt.
  std::vector<std::uint64_t> deal(const Staffing& staff, int processes = 1);

 private:
  const Plan& plan_;
  std::uint32_t batch_;
  std::vector<bool> skipped_;
  std::uint64_t next_run_;
  std::uint64_t total_;
  std::uint64_t undealt_ = total_;
};

}  // namespace volley::study
