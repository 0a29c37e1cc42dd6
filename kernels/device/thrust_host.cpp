#include <thrust/for_each.h>
#include <thrust/system/cpp/execution_policy.h>

#include "kernels/device/device_backends.hpp"
#include "kernels/device/pipeline.hpp"

namespace volley::kernels {
namespace {

struct HostSystem {
  using Memory = HostMemory;
  static constexpr const char* name = "thrust-host";

  static auto policy() { return thrust::cpp::par; }
  static void wait() {}

  /// Runs backwards, so that a step which relied on the order of its threads would disagree with `scalar`.
  template <class Step>
  static void launch(std::uint32_t count, const Step& step) {
    thrust::for_each_n(policy(), thrust::counting_iterator<std::uint32_t>(1), count,
                       [&](std::uint32_t index) { step(count - index); });
  }
};

}  // namespace

std::unique_ptr<Backend> make_thrust_host_backend() { return std::make_unique<Pipeline<HostSystem>>(); }

}  // namespace volley::kernels
