#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "kernels/backend.hpp"

namespace volley::kernels {

std::uint32_t gpu_count();
/// Empty if the GPU with this number answers, and can run the kernels.
std::string why_no_gpu(std::uint32_t number);
std::unique_ptr<Backend> make_cuda_backend(std::uint32_t number, Tasks& tasks);
/// It acts as a device with `memory` bytes.
std::unique_ptr<Backend> make_thrust_host_backend(Tasks& tasks, std::size_t memory = SIZE_MAX);

}  // namespace volley::kernels
