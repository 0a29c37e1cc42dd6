#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "kernels/tasks.hpp"

namespace volley::kernels {

/// `threads`, or with 0 one for each core that the process may use.
std::uint32_t workers_for(int threads);

/// Shares loops between the calling thread and helpers, which start when a loop first needs them.
/// A loop never waits for a helper that has not joined it, so a busy machine only loses the help.
class ThreadTeam final : public Tasks {
 public:
  /// 0 threads means one for each core that the process may use.
  explicit ThreadTeam(int threads);
  ~ThreadTeam() override;

 private:
  /// Each worker starts on its own part of a loop, so that the same rows stay in the same core's cache from
  /// one tick to the next. It then helps with the others' parts.
  struct alignas(64) Part {
    std::atomic<std::uint32_t> next{0};
    std::uint32_t end = 0;
  };

  void run(const Job& job) override;
  void take_pieces(std::uint32_t worker);
  void serve(std::uint32_t worker);
  /// Waits for an open loop later than `served`, and joins it. False if the team is stopping.
  bool join_next(std::uint64_t& served);

  /// A forked child has copies of these but none of the threads, so it must not touch them.
  struct Threads {
    std::vector<std::thread> helpers;
    std::mutex mutex;
    std::condition_variable posted;
  };

  std::unique_ptr<Threads> threads_ = std::make_unique<Threads>();
  int process_;
  std::vector<Part> parts_;
  std::uint32_t parts_used_ = 0;
  Job job_;
  /// One word, so that joining and closing cannot cross: whether the loop is open, how many helpers are in
  /// it, and its number.
  alignas(64) std::atomic<std::uint64_t> gate_{0};
  std::atomic<std::uint32_t> sleepers_{0};
  std::atomic<bool> stopping_{false};
  std::exception_ptr failure_;
};

}  // namespace volley::kernels
