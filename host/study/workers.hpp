// The threads that fight a study's battles.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "host/study/cores.hpp"
#include "host/study/plan.hpp"

namespace volley::study {

/// Hands in the rows of the last batch, and returns the runs of the next. None means that no more are wanted.
/// Any thread may call it.
using Exchange = std::function<std::vector<std::uint64_t>(const std::vector<record::StudyRow>& rows)>;

/// How one process spends its threads. A batch's decisions are made on one thread, so threads do best with a
/// batch each, and share one only when there are too few runs to go round, or one GPU.
struct Staffing {
  std::uint32_t workers = 1;
  EngineOptions
      engine;  ///< Of each worker. Its back end is never `auto`, so no worker opens a GPU of its own.
};

/// A process's part of its machine.
struct Allotment {
  std::uint32_t cores = own_cores();
  std::uint32_t turn = 0;  ///< Its number among the study's processes on this machine, which chooses its GPU.
};

/// `processes` share `runs` runs.
Staffing staffing(const EngineOptions& wanted, std::uint64_t runs, int processes = 1,
                  const Allotment& own = {}, const kernels::Workload& each_run = {});

class Workers {
 public:
  Workers(const Plan& plan, const Staffing& staff, Exchange exchange);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Stops them within a tick, and drops their unfinished batches.
  ~Workers();

  /// Whether all have finished, waiting at most this long. Throws the first failure among them.
  bool wait(std::chrono::microseconds limit);

 private:
  void work();
  void fight_batches();
  void stop();

  const Plan& plan_;
  EngineOptions engine_;
  Exchange exchange_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t ended_count_ = 0;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace volley::study
