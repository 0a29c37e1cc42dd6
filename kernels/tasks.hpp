#pragma once

#include <cstddef>
#include <cstdint>

namespace volley::kernels {

/// Where every loop that can use several threads gets them. This base class runs each on the calling thread.
class Tasks {
 public:
  /// A loop over 0..count, to be done in pieces of about `piece`, in any order and on any worker.
  struct Job {
    std::uint32_t count = 0;
    std::uint32_t piece = 1;
    const void* work = nullptr;
    void (*call)(const void* work, std::uint32_t worker, std::uint32_t begin, std::uint32_t end) = nullptr;
  };

  explicit Tasks(std::uint32_t workers = 1) : workers_(workers) {}
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;
  virtual ~Tasks() = default;

  /// Workers are numbered from 0. No two pieces run at once under one number.
  [[nodiscard]] std::uint32_t workers() const { return workers_; }

  /// Calls work(worker, begin, end) over pieces of 0..count, and returns when all are done.
  template <class Work>
  void share(std::size_t count, std::uint32_t piece, const Work& work) {
    const auto all = static_cast<std::uint32_t>(count);
    if (workers_ == 1 || all < 2 * piece) return work(0U, 0U, all);
    run({all, piece, &work,
         [](const void* erased, std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
           (*static_cast<const Work*>(erased))(worker, begin, end);
         }});
  }

 private:
  virtual void run(const Job& job) { job.call(job.work, 0, 0, job.count); }

  std::uint32_t workers_;
};

}  // namespace volley::kernels
