#include "kernels/backend.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/device/device_backends.hpp"

namespace volley::kernels {
namespace {

// Seconds. The processor's figure is measured, and the GPU's are estimates.
constexpr double projectile_on_a_thread = 20e-9;
constexpr double gpu_start = 0.5;
constexpr double gpu_tick = 150e-6;
constexpr double projectile_on_a_gpu = 0.5e-9;
constexpr double unit_sent_to_a_gpu = 10e-9;

/// The N of `cuda:N`, in any letter case.
std::optional<std::uint32_t> gpu_named(const std::string& name) {
  const std::string prefix = "cuda:";
  if (!same_name(name.substr(0, prefix.size()), prefix)) return {};
  std::uint32_t number = 0;
  const char* end = name.data() + name.size();
  const auto [stop, fault] = std::from_chars(name.data() + prefix.size(), end, number);
  return fault == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

bool wants_a_gpu(const std::string& name, const Workload& work, std::uint32_t threads) {
  return same_name(name, "cuda") || (same_name(name, "auto") && gpu_should_pay(work, threads));
}

}  // namespace

bool same_name(const std::string& a, const std::string& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

#ifndef VOLLEY_HAS_CUDA
std::uint32_t gpu_count() { return 0; }
std::string why_no_gpu(std::uint32_t /*number*/) {
  return "this build has no CUDA support, because it was made without the CUDA toolkit";
}
std::unique_ptr<Backend> make_cuda_backend(std::uint32_t number, Tasks& /*tasks*/) {
  throw Unavailable(why_no_gpu(number));
}
#endif

#ifndef VOLLEY_HAS_HIGHWAY
std::vector<CpuKernels> simd_kernels() { return {}; }
#endif

bool gpu_should_pay(const Workload& work, std::uint32_t threads) {
  const double on_gpu = gpu_start + work.ticks * gpu_tick + work.projectile_ticks * projectile_on_a_gpu +
                        work.unit_ticks * unit_sent_to_a_gpu;
  return 2 * on_gpu <= work.projectile_ticks * projectile_on_a_thread / threads;
}

std::string choose_backend(const std::string& name, const Workload& work, std::uint32_t threads,
                           std::uint32_t turn, std::uint32_t gpus) {
  const bool automatic = same_name(name, "auto");
  if (wants_a_gpu(name, work, threads) && (gpus > 0 || !automatic))
    return "cuda:" + std::to_string(turn % std::max(gpus, 1U));
  if (automatic) return simd_kernels().empty() ? "scalar" : "simd";
  return name;
}

std::string choose_backend(const std::string& name, const Workload& work, std::uint32_t threads,
                           std::uint32_t turn) {
  std::uint32_t gpus = wants_a_gpu(name, work, threads) ? gpu_count() : 0;
  if (gpus > 0 && same_name(name, "auto") && !why_no_gpu(turn % gpus).empty()) gpus = 0;
  return choose_backend(name, work, threads, turn, gpus);
}

bool is_device_name(const std::string& name) {
  return same_name(name, "cuda") || gpu_named(name) || same_name(name, "thrust-host");
}

std::unique_ptr<Backend> make_backend(const std::string& name, Tasks& tasks, const Workload& work) {
  const std::string chosen = choose_backend(name, work, tasks.workers());
  if (const auto gpu = gpu_named(chosen)) {
    const std::string why = why_no_gpu(*gpu);
    if (!why.empty()) throw Unavailable("the cuda back end needs a GPU, but " + why + "; use simd or auto");
    return make_cuda_backend(*gpu, tasks);
  }
  if (same_name(chosen, "thrust-host")) return make_thrust_host_backend(tasks);
  if (same_name(chosen, "scalar")) return make_cpu_backend(scalar_kernel(), tasks);
  const std::vector<CpuKernels> kernels = simd_kernels();
  if (same_name(chosen, "simd") && !kernels.empty()) {
    CpuKernels widest = kernels.front();
    widest.name = "simd";
    return make_cpu_backend(widest, tasks);
  }
  for (const CpuKernels& kernel : kernels) {
    if (same_name(name, kernel.name)) return make_cpu_backend(kernel, tasks);
  }
  std::string choices = "auto, simd";
  for (const std::string& choice : available_backends()) choices += ", " + choice;
  throw Unavailable("there is no back end '" + name + "' here; the choices are " + choices);
}

std::vector<std::string> available_backends() {
  std::vector<std::string> names{"scalar"};
  for (const CpuKernels& kernel : simd_kernels()) names.push_back(kernel.name);
  names.emplace_back("thrust-host");
  if (why_no_gpu(0).empty()) names.emplace_back("cuda");
  return names;
}

}  // namespace volley::kernels
