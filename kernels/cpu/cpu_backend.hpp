#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kernels/backend.hpp"

namespace volley::kernels {

/// The scalar and simd back ends differ only in this.
struct FlightKernel {
  std::string name;
  void (*fly)(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block);
};

FlightKernel scalar_kernel();
/// One for each instruction set that this processor has, the widest first.
std::vector<FlightKernel> simd_kernels();

std::unique_ptr<Backend> make_cpu_backend(FlightKernel kernel, Tasks& tasks);

}  // namespace volley::kernels
