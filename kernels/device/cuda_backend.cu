#include <cuda_runtime.h>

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
  if (status == cudaSuccess) return;
  // Taking the error keeps this thread's next launch, perhaps for another battle, from reporting it.
  cudaGetLastError();
  // The driver allocates too: for a stream, and as it first loads a kernel.
  if (status == cudaErrorMemoryAllocation) throw no_room("the GPU is out of memory", "the kernels");
  throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

/// One GPU's stream. It does not wait for the default stream, which a game may be using.
class CudaStream final : public Stream {
 public:
  static constexpr const char* name = "cuda";

  explicit CudaStream(std::uint32_t gpu) : gpu_(static_cast<int>(gpu)) {
    select();
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
  }
  ~CudaStream() override { cudaStreamDestroy(stream_); }

  void* allocate(std::size_t bytes, Side side) override {
    select();
    void* memory = nullptr;
    // A 64-bit process has one address space, so kernels reach pinned memory by the host's own pointer.
    const cudaError_t status = side == Side::device ? cudaMalloc(&memory, bytes)
                                                    : cudaHostAlloc(&memory, bytes, cudaHostAllocMapped);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return nullptr;
    }
    check(status);
    return memory;
  }
  void release(void* memory, Side side) noexcept override {
    cudaSetDevice(gpu_);
    side == Side::device ? cudaFree(memory) : cudaFreeHost(memory);
  }

  void fill(void* to, int byte, std::size_t bytes) override {
    select();
    check(cudaMemsetAsync(to, byte, bytes, stream_));
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    select();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_));
  }

  template <class Step>
  void launch(std::uint32_t count, const Step& step) {
    select();
    run_step<<<(count - 1) / threads_per_block + 1, threads_per_block, 0, stream_>>>(step, count);
    check(cudaGetLastError());
  }

  void finish() override {
    select();
    check(cudaStreamSynchronize(stream_));
  }
  void abandon() noexcept override {
    cudaSetDevice(gpu_);
    cudaStreamSynchronize(stream_);
  }

 private:
  /// CUDA keeps a current GPU for each thread, and a battle may change threads between calls.
  void select() const { check(cudaSetDevice(gpu_)); }

  int gpu_;
  cudaStream_t stream_ = nullptr;
};

}  // namespace

std::uint32_t gpu_count() {
  // With no driver this call fails and leaves the count unwritten.
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? static_cast<std::uint32_t>(count) : 0;
}

std::string why_no_gpu(std::uint32_t number) {
  const auto because = [](const std::string& what, cudaError_t status) {
    cudaGetLastError();
    return what + " (" + cudaGetErrorString(status) + ")";
  };
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess)
    return because("no CUDA device answers", status);
  if (count == 0) return "no CUDA device answers";
  const std::string gpu = "GPU " + std::to_string(number);
  if (number >= static_cast<std::uint32_t>(count))
    return "there is no " + gpu + ": this machine has " + std::to_string(count) + ", numbered from 0";
  if (const cudaError_t status = cudaSetDevice(static_cast<int>(number)); status != cudaSuccess)
    return because(gpu + " cannot be used", status);
  cudaFuncAttributes attributes;
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, run_step<FlyStep>); status != cudaSuccess)
    return because(gpu + " cannot run the kernels", status);
  return {};
}

std::unique_ptr<Backend> make_cuda_backend(std::uint32_t number, Tasks& tasks) {
  return std::make_unique<Pipeline<CudaStream>>(tasks, number);
}

}  // namespace volley::kernels
