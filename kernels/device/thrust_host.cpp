// The device pipeline with no device. It is as unforgiving as one: nothing runs until the host waits, and
// each kernel then runs on all the host's threads at once.
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cpp/execution_policy.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <unordered_map>

#include "kernels/device/device_backends.hpp"
#include "kernels/device/pipeline.hpp"

namespace volley::kernels {
namespace {

namespace thrust = ::THRUST_WRAPPED_NAMESPACE::thrust;

/// A device does not clear new memory. The host often does, so this much of each allocation is made rubbish.
constexpr std::size_t littered_bytes = std::size_t{1} << 16U;

class HostStream final : public Stream {
 public:
  static constexpr const char* name = "thrust-host";

  HostStream(Tasks& tasks, std::size_t memory) : tasks_(tasks), free_(memory) {}

  void* allocate(std::size_t bytes, Side side) override {
    const std::size_t taken = side == Side::device ? bytes : 0;
    if (taken > free_) return nullptr;
    void* memory = HostMemory::allocate(bytes);
    std::memset(memory, 0xCD, std::min(bytes, littered_bytes));
    taken_[memory] = taken;
    free_ -= taken;
    return memory;
  }
  void release(void* memory, Side /*side*/) noexcept override {
    free_ += taken_.extract(memory).mapped();
    HostMemory::release(memory);
  }

  void fill(void* to, int byte, std::size_t bytes) override {
    queue_.emplace_back([=] { std::memset(to, byte, bytes); });
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    queue_.emplace_back([=] { std::memcpy(to, from, bytes); });
  }

  /// Runs backwards, so that a step which relied on the order of its threads would disagree with `scalar`.
  template <class Step>
  void launch(std::uint32_t count, const Step& step) {
    queue_.emplace_back([this, count, step] {
      tasks_.share(count, count / (8 * tasks_.workers()) + 1,
                   [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
                     thrust::for_each_n(thrust::cpp::par, thrust::counting_iterator<std::uint32_t>(begin),
                                        end - begin, [&](std::uint32_t index) { step(count - 1 - index); });
                   });
    });
  }

  void finish() override {
    for (const auto& work : std::exchange(queue_, {})) work();
  }
  void abandon() noexcept override { queue_.clear(); }

 private:
  Tasks& tasks_;
  std::vector<std::function<void()>> queue_;
  std::size_t free_;
  std::unordered_map<void*, std::size_t> taken_;
};

}  // namespace

std::unique_ptr<Backend> make_thrust_host_backend(Tasks& tasks, std::size_t memory) {
  return std::make_unique<Pipeline<HostStream>>(tasks, tasks, memory);
}

}  // namespace volley::kernels
