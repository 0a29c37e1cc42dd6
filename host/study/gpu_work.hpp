// What `auto` weighs when a study's process might take a GPU.
#pragma once

#include <cstdint>

#include "host/study/dealer.hpp"

namespace volley::study {

/// Workers with a batch each share all the host's work, but a GPU's one batch leaves part of it on one
/// thread. `volley bench device` finds that this holds any GPU to as little as four cores, and it should
/// halve the time.
inline constexpr std::uint64_t most_workers_that_a_gpu_beats = 2;

/// The work of `runs` runs that a GPU could speed up, if `workers` would fight them without it.
inline kernels::Workload work_for_a_gpu(const kernels::Workload& each_run, std::uint64_t runs,
                                        std::uint64_t workers) {
  if (workers > most_workers_that_a_gpu_beats) return {};
  const auto count = static_cast<double>(runs);
  const auto batches = static_cast<double>(share_of(runs, device_batch.battles));
  return {each_run.ticks * batches, each_run.projectile_ticks * count, each_run.unit_ticks * count};
}

}  // namespace volley::study
