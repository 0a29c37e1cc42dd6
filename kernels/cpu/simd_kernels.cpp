// The kernels that work on packs, compiled once for each instruction set that Highway knows.
#include "kernels/cpu/cpu_backend.hpp"

// Vectors with no fixed size cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/simd_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace volley::kernels::HWY_NAMESPACE {

// clang-format off
#include "kernels/cpu/pack.inl"
#include "volley/lanes/vec3.inl"
#include "volley/lanes/sine.inl"
#include "volley/lanes/fuzzy_point.inl"
#include "kernels/flight.inl"
#include "kernels/aim.inl"
#include "kernels/cover.inl"
#include "kernels/cpu/routine.inl"
// clang-format on

void fly_packs(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block) {
  for (std::uint32_t index = first_block; index < end_block; ++index) {
    const Block block = frame.columns.blocks[index];
    const Slot first = index * block_size;
    fly_slots<PackLanes>(frame.columns, frame.profiles[block.profile], *frame.air, first, first + block.used);
  }
}

LaneKernels lane_kernels() { return {fly_packs, test_words, refresh_aims, sift}; }

}  // namespace volley::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volley::kernels {

std::vector<CpuKernels> simd_kernels() {
  // Highway's own dispatch table can only be pinned for the whole process, so this one is kept instead.
  const std::pair<std::int64_t, LaneKernels (*)()> compiled[] = {
      {HWY_AVX3, HWY_CHOOSE_AVX3(lane_kernels)}, {HWY_AVX2, HWY_CHOOSE_AVX2(lane_kernels)},
      {HWY_SSE4, HWY_CHOOSE_SSE4(lane_kernels)}, {HWY_SSSE3, HWY_CHOOSE_SSSE3(lane_kernels)},
      {HWY_NEON, HWY_CHOOSE_NEON(lane_kernels)}, {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(lane_kernels)}};
  static const std::int64_t supported = hwy::SupportedTargets();
  std::int64_t unlisted = supported | HWY_STATIC_TARGET;
  std::vector<CpuKernels> kernels;
  for (const auto& [target, kernels_of] : compiled) {
    if (kernels_of == nullptr || (unlisted & target) == 0) continue;
    unlisted &= ~target;
    kernels.push_back({std::string("simd:") + hwy::TargetName(target), kernels_of()});
  }
  return kernels;
}

}  // namespace volley::kernels
#endif
