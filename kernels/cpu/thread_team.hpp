#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace volley::kernels {

/// Shares loops between the calling thread and helpers, which start when a loop first needs them.
/// A loop never waits for a helper that has not joined it, so a busy machine only loses the help.
class ThreadTeam {
 public:
  /// 0 threads means one for each core that the process may use.
  explicit ThreadTeam(int threads);
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// Calls work(member, begin, end) over pieces of 0..count. The caller is member 0.
  template <class Work>
  void share(std::uint32_t count, std::uint32_t piece, const Work& work) {
    if (size_ == 1 || count <= 2 * piece) return work(0U, 0U, count);
    run({count, piece, &work,
         [](const void* erased, std::uint32_t member, std::uint32_t begin, std::uint32_t end) {
           (*static_cast<const Work*>(erased))(member, begin, end);
         }});
  }

 private:
  struct Job {
    std::uint32_t count = 0;
    std::uint32_t piece = 1;
    const void* work = nullptr;
    void (*call)(const void*, std::uint32_t, std::uint32_t, std::uint32_t) = nullptr;
  };

  void run(const Job& job);
  void take_pieces(std::uint32_t member);
  void serve(std::uint32_t member);

  std::uint32_t size_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  Job job_;
  std::atomic<std::uint32_t> next_{0};
  std::exception_ptr failure_;
  std::uint64_t round_ = 0;
  std::uint32_t busy_ = 0;
  bool open_ = false;
  bool stopping_ = false;
};

}  // namespace volley::kernels
