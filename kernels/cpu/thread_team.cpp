#include "kernels/cpu/thread_team.hpp"

#include <algorithm>
#include <utility>

#ifdef __linux__
#include <sched.h>
#endif

namespace volley::kernels {
namespace {

int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

ThreadTeam::ThreadTeam(int threads)
    : size_(static_cast<std::uint32_t>(std::clamp(threads > 0 ? threads : usable_cores(), 1, 1024))) {}

ThreadTeam::~ThreadTeam() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadTeam::run(const Job& job) {
  while (helpers_.size() + 1 < std::min(size_, job.count / job.piece)) {
    helpers_.emplace_back(&ThreadTeam::serve, this, static_cast<std::uint32_t>(helpers_.size() + 1));
  }
  {
    const std::lock_guard lock(mutex_);
    job_ = job;
    next_ = 0;
    open_ = true;
    ++round_;
  }
  posted_.notify_all();
  take_pieces(0);
  std::unique_lock lock(mutex_);
  open_ = false;
  finished_.wait(lock, [&] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadTeam::take_pieces(std::uint32_t member) {
  try {
    for (std::uint32_t begin = 0; (begin = next_.fetch_add(job_.piece)) < job_.count;) {
      job_.call(job_.work, member, begin, std::min(begin + job_.piece, job_.count));
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

void ThreadTeam::serve(std::uint32_t member) {
  std::unique_lock lock(mutex_);
  for (std::uint64_t served = 0;;) {
    posted_.wait(lock, [&] { return stopping_ || (open_ && round_ != served); });
    if (stopping_) return;
    served = round_;
    ++busy_;
    lock.unlock();
    take_pieces(member);
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

}  // namespace volley::kernels
