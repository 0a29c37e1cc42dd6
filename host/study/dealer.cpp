#include "host/study/dealer.hpp"

#include <algorithm>

namespace volley::study {
namespace {

/// Batches shrink near the end, so that the workers finish together.
BatchLimit shrinking_batch(std::uint64_t undealt, std::uint64_t workers) {
  return {std::min(processor_batch.battles, share_of(undealt, workers)), processor_batch.size};
}

/// A device waits on every tick of a batch, however small, so each gets the same few large ones.
BatchLimit equal_device_batch(std::uint64_t total, std::uint64_t devices) {
  const std::uint64_t each = std::max<std::uint64_t>(share_of(total, devices), 1);
  return {share_of(each, share_of(each, device_batch.battles)), device_batch.size};
}

}  // namespace

Dealer::Dealer(const Plan& plan, std::uint32_t batch, std::vector<bool> skipped)
    : plan_(plan),
      batch_(batch),
      skipped_(std::move(skipped)),
      next_run_(plan.info().shard - 1),
      total_(plan.info().share_count() -
             static_cast<std::uint64_t>(std::count(skipped_.begin(), skipped_.end(), true))) {}

std::vector<std::uint64_t> Dealer::deal(const Staffing& staff, int processes) {
  const std::uint64_t workers = std::uint64_t{staff.workers} * processes;
  BatchLimit limit = kernels::is_device_name(staff.engine.backend) ? equal_device_batch(total_, workers)
                                                                   : shrinking_batch(undealt_, workers);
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
