#include <cuda_runtime.h>
#include <thrust/system/cuda/execution_policy.h>

#include <deque>
#include <stdexcept>

#include "kernels/device/device_backends.hpp"
#include "kernels/device/pipeline.hpp"

namespace volley::kernels {

inline constexpr std::uint32_t threads_per_block = 128;

template <class Step>
__global__ void __launch_bounds__(threads_per_block)
    run_step(const __grid_constant__ Step step, std::uint32_t count) {
  const std::uint32_t index = blockIdx.x * threads_per_block + threadIdx.x;
  if (index < count) step(index);
}

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

struct DeviceMemory {
  static void* allocate(std::size_t bytes) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return memory;
  }
  static void release(void* memory) { cudaFree(memory); }
  static void fill(void* to, int byte, std::size_t bytes) { check(cudaMemset(to, byte, bytes)); }
  static void copy(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
  }
};

/// Thrust's working space, kept between calls.
class Scratch {
 public:
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    if (next_ == buffers_.size()) buffers_.emplace_back();
    ++lent_;
    return buffers_[next_++].hold<char>(static_cast<std::size_t>(bytes) + 1);
  }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {
    if (--lent_ == 0) next_ = 0;
  }

 private:
  std::deque<Buffer<DeviceMemory>> buffers_;
  std::size_t next_ = 0;
  std::size_t lent_ = 0;
};

class CudaSystem {
 public:
  using Memory = DeviceMemory;
  static constexpr const char* name = "cuda";

  auto policy() { return thrust::cuda::par(scratch_); }
  static void wait() { check(cudaStreamSynchronize(nullptr)); }

  template <class Step>
  static void launch(std::uint32_t count, const Step& step) {
    run_step<<<(count + threads_per_block - 1) / threads_per_block, threads_per_block>>>(step, count);
    check(cudaGetLastError());
  }

 private:
  Scratch scratch_;
};

}  // namespace

std::string why_no_gpu() {
  // With no driver this call fails and leaves the count unwritten.
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess)
    return std::string("no CUDA device answers (") + cudaGetErrorString(status) + ")";
  if (count == 0) return "no CUDA device answers";
  cudaFuncAttributes attributes;
  const cudaError_t loaded = cudaFuncGetAttributes(&attributes, run_step<FlyStep>);
  if (loaded != cudaSuccess)
    return std::string("this GPU cannot run the kernels (") + cudaGetErrorString(loaded) + ")";
  return {};
}

std::unique_ptr<Backend> make_cuda_backend() { return std::make_unique<Pipeline<CudaSystem>>(); }

}  // namespace volley::kernels
