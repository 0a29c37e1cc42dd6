#include "kernels/backend.hpp"

#include <algorithm>
#include <cctype>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/device/device_backends.hpp"

namespace volley::kernels {
namespace {

/// Below this, a tick's kernel launches and transfers are expected to outweigh the flight that they save.
constexpr std::size_t projectiles_worth_a_gpu = 200'000;

}  // namespace

bool same_name(const std::string& a, const std::string& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

#ifndef VOLLEY_HAS_CUDA
std::string why_no_gpu() {
  return "this build has no CUDA support, because it was made without the CUDA toolkit";
}
std::unique_ptr<Backend> make_cuda_backend() { throw Unavailable(why_no_gpu()); }
#endif

#ifndef VOLLEY_HAS_HIGHWAY
std::vector<FlightKernel> simd_kernels() { return {}; }
#endif

std::unique_ptr<Backend> make_backend(const std::string& name, Tasks& tasks,
                                      std::size_t expected_projectiles) {
  const bool automatic = same_name(name, "auto");
  if (automatic && expected_projectiles >= projectiles_worth_a_gpu && why_no_gpu().empty())
    return make_cuda_backend();
  if (same_name(name, "cuda")) {
    const std::string why = why_no_gpu();
    if (!why.empty()) throw Unavailable("the cuda back end needs a GPU, but " + why + "; use simd or auto");
    return make_cuda_backend();
  }
  if (same_name(name, "thrust-host")) return make_thrust_host_backend();
  const std::vector<FlightKernel> kernels = simd_kernels();
  if (same_name(name, "scalar") || (automatic && kernels.empty()))
    return make_cpu_backend(scalar_kernel(), tasks);
  if ((automatic || same_name(name, "simd")) && !kernels.empty())
    return make_cpu_backend({"simd", kernels.front().fly}, tasks);
  for (const FlightKernel& kernel : kernels) {
    if (same_name(name, kernel.name)) return make_cpu_backend(kernel, tasks);
  }
  std::string choices = "auto, simd";
  for (const std::string& choice : available_backends()) choices += ", " + choice;
  throw Unavailable("there is no back end '" + name + "' here; the choices are " + choices);
}

std::vector<std::string> available_backends() {
  std::vector<std::string> names{"scalar"};
  for (const FlightKernel& kernel : simd_kernels()) names.push_back(kernel.name);
  names.emplace_back("thrust-host");
  if (why_no_gpu().empty()) names.emplace_back("cuda");
  return names;
}

}  // namespace volley::kernels
