#include "kernels/cpu/thread_team.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#ifdef __linux__
#include <sched.h>
#endif
#ifndef _WIN32
#include <unistd.h>
#endif

namespace volley::kernels {
namespace {

constexpr std::uint64_t gate_open = 1;
constexpr std::uint64_t one_helper = 2;
constexpr std::uint64_t one_loop = 1U << 16U;

/// Waking a thread takes longer than most of a tick's loops do, so a helper stays awake this long after one.
constexpr std::chrono::microseconds wakefulness{300};

int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

int this_process() {
#ifdef _WIN32
  return 0;
#else
  return getpid();
#endif
}

}  // namespace

std::uint32_t workers_for(int threads) {
  return static_cast<std::uint32_t>(std::clamp(threads > 0 ? threads : usable_cores(), 1, 1024));
}

ThreadTeam::ThreadTeam(int threads)
    : Tasks(workers_for(threads)), process_(this_process()), parts_(workers()) {}

ThreadTeam::~ThreadTeam() {
  if (process_ != this_process()) {
    [[maybe_unused]] const Threads* abandoned = threads_.release();
    return;
  }
  {
    const std::lock_guard lock(threads_->mutex);
    stopping_ = true;
  }
  threads_->posted.notify_all();
  for (std::thread& helper : threads_->helpers) helper.join();
}

void ThreadTeam::run(const Job& job) {
  if (process_ != this_process()) return job.call(job.work, 0, 0, job.count);
  const std::uint32_t pieces = (job.count + job.piece - 1) / job.piece;
  parts_used_ = std::min(workers(), pieces);
  while (threads_->helpers.size() + 1 < parts_used_) {
    threads_->helpers.emplace_back(&ThreadTeam::serve, this,
                                   static_cast<std::uint32_t>(threads_->helpers.size() + 1));
  }
  job_ = job;
  const auto start_of = [&](std::uint64_t part) {
    return std::min(static_cast<std::uint32_t>(pieces * part / parts_used_) * job.piece, job.count);
  };
  for (std::uint32_t part = 0; part < parts_used_; ++part) {
    parts_[part].next.store(start_of(part), std::memory_order_relaxed);
    parts_[part].end = start_of(part + 1);
  }
  gate_ += one_loop + gate_open;
  if (sleepers_ > 0) {
    const std::lock_guard lock(threads_->mutex);
    threads_->posted.notify_all();
  }
  take_pieces(0);
  gate_ -= gate_open;
  while (gate_ % one_loop != 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadTeam::take_pieces(std::uint32_t worker) {
  try {
    for (std::uint32_t turn = 0; turn < parts_used_; ++turn) {
      Part& part = parts_[(worker + turn) % parts_used_];
      for (std::uint32_t begin = 0; (begin = part.next.fetch_add(job_.piece)) < part.end;) {
        job_.call(job_.work, worker, begin, std::min(begin + job_.piece, part.end));
      }
    }
  } catch (...) {
    const std::lock_guard lock(threads_->mutex);
    failure_ = std::current_exception();
  }
}

bool ThreadTeam::join_next(std::uint64_t& served) {
  const auto is_new = [&](std::uint64_t gate) {
    return (gate & gate_open) != 0 && gate / one_loop != served;
  };
  auto bedtime = std::chrono::steady_clock::now() + wakefulness;
  while (!stopping_) {
    if (std::uint64_t gate = gate_; is_new(gate)) {
      if (!gate_.compare_exchange_weak(gate, gate + one_helper)) continue;
      served = gate / one_loop;
      return true;
    }
    if (std::chrono::steady_clock::now() < bedtime) {
      std::this_thread::yield();
      continue;
    }
    std::unique_lock lock(threads_->mutex);
    ++sleepers_;
    const std::uint64_t last_seen = gate_ / one_loop;
    threads_->posted.wait(lock, [&] { return stopping_ || is_new(gate_) || gate_ / one_loop != last_seen; });
    --sleepers_;
    // The loop that woke it may be over already, but another is likely to follow.
    bedtime = std::chrono::steady_clock::now() + wakefulness;
  }
  return false;
}

void ThreadTeam::serve(std::uint32_t worker) {
  for (std::uint64_t served = 0; join_next(served); gate_ -= one_helper) take_pieces(worker);
}

}  // namespace volley::kernels
