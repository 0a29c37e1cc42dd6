#pragma once

#include <memory>
#include <string>

#include "kernels/backend.hpp"

namespace volley::kernels {

/// Empty if a GPU answers.
std::string why_no_gpu();
std::unique_ptr<Backend> make_cuda_backend();
std::unique_ptr<Backend> make_thrust_host_backend();

}  // namespace volley::kernels
