#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kernels/backend.hpp"

namespace volley::kernels {

/// The targets of one block's homing shots, gathered side by side.
struct Quarries {
  struct Vectors {
    float x[block_size]{}, y[block_size]{}, z[block_size]{};
    [[nodiscard]] Triple columns() { return {x, y, z}; }
  };
  Vectors position, velocity, acceleration;
  float reach[block_size]{};  ///< Of its seeker. Negative for a shot whose tick cannot be routine.
};

/// What one probe wants of a block.
struct Sieve {
  const Probe* probe = nullptr;
  float most_steps = 0;  ///< One with more rank_steps() than this cannot make its list.
  std::uint64_t passed =
      0;  ///< A bit for each slot that it covers, and that is urgent enough or in the census.
};

/// A word passes if its bits in `mask` make a number from `least` to `most`.
struct WordTest {
  std::uint32_t least = 0;
  std::uint32_t most = 0;
  std::uint32_t mask = ~0U;
};

/// The work that is done on packs of lanes. The scalar back end has only `fly`.
struct LaneKernels {
  void (*fly)(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block) = nullptr;
  std::uint64_t (*test_words)(const std::uint32_t* words, const WordTest& test) = nullptr;
  std::uint64_t (*refresh_aims)(const Frame& frame, std::uint32_t block, Quarries& quarries) = nullptr;
  void (*sift)(const Frame& frame, std::uint32_t block, std::uint64_t census,
               std::span<Sieve> sieves) = nullptr;
};

/// The scalar and simd back ends differ only in this.
struct CpuKernels {
  std::string name;
  LaneKernels lanes;
};

CpuKernels scalar_kernel();
/// One for each instruction set that this processor has, the widest first.
std::vector<CpuKernels> simd_kernels();

std::unique_ptr<Backend> make_cpu_backend(CpuKernels kernel, Tasks& tasks);

}  // namespace volley::kernels
