#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

#include "host/battle/arithmetic.hpp"
#include "kernels/tasks.hpp"
#include "volley/engine_options.hpp"

namespace volley::battle {

/// Runs shared loops on a game's own scheduler. Each task takes pieces until none is left.
class GameTasks final : public kernels::Tasks {
 public:
  GameTasks(std::uint32_t workers, Scheduler scheduler)
      : Tasks(workers), scheduler_(std::move(scheduler)), failures_(workers) {}

 private:
  void run(const Job& job) override {
    std::atomic<std::uint32_t> next = 0;
    const auto task = [&](std::uint32_t worker) {
      const DefaultArithmetic arithmetic;
      try {
        for (std::uint32_t begin = 0; (begin = next.fetch_add(job.piece)) < job.count;)
          job.call(job.work, worker, begin, std::min(begin + job.piece, job.count));
      } catch (...) {
        failures_[worker] = std::current_exception();
      }
    };
    scheduler_(std::min(workers(), job.count / job.piece), std::cref(task));
    // A scheduler that ran no task must not lose the work.
    task(0);
    std::exception_ptr first;
    for (std::exception_ptr& failure : failures_) {
      if (failure) first = std::exchange(failure, nullptr);
    }
    if (first) std::rethrow_exception(first);
  }

  Scheduler scheduler_;
  std::vector<std::exception_ptr> failures_;
};

}  // namespace volley::battle
