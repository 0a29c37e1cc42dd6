#include "host/study/dealer.hpp"

#include <algorithm>

namespace volley::study {

Dealer::Dealer(const Plan& plan, std::uint32_t batch, std::vector<bool> skipped)
    : plan_(plan),
      batch_(batch),
      skipped_(std::move(skipped)),
      next_run_(plan.info().shard - 1),
      undealt_(plan.info().share_count() -
               static_cast<std::uint64_t>(std::count(skipped_.begin(), skipped_.end(), true))) {}

std::vector<std::uint64_t> Dealer::deal(const Staffing& staff, int processes) {
  const std::uint64_t workers = std::uint64_t{staff.workers} * processes;
  BatchLimit limit = kernels::is_device_name(staff.engine.backend) ? device_batch : processor_batch;
  // Batches shrink near the end, so that the workers finish together.
  limit.battles = std::min(limit.battles, (undealt_ + workers - 1) / workers);
  if (batch_ > 0) limit = {batch_, UINT64_MAX};
  std::vector<std::uint64_t> runs;
  for (std::uint64_t size = 0; undealt_ > 0 && runs.size() < limit.battles;
       next_run_ += plan_.info().shards) {
    if (!skipped_.empty() && skipped_[next_run_]) continue;
    size += plan_.size(plan_.setting_of(next_run_));
    if (size > limit.size && !runs.empty()) break;
    runs.push_back(next_run_);
    --undealt_;
  }
  return runs;
}

}  // namespace volley::study
