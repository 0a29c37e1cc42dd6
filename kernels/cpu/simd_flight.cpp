// The flight kernel, compiled once for each instruction set that Highway knows.
#include "kernels/cpu/cpu_backend.hpp"

// Vectors with no fixed size cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/simd_flight.cpp"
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
// clang-format on

void fly_packs(const Frame& frame, std::uint32_t first_block, std::uint32_t end_block) {
  for (std::uint32_t index = first_block; index < end_block; ++index) {
    const Block block = frame.columns.blocks[index];
    const Slot first = index * block_size;
    fly_slots<PackLanes>(frame.columns, frame.profiles[block.profile], *frame.air, first, first + block.used);
  }
}

}  // namespace volley::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volley::kernels {

std::vector<FlightKernel> simd_kernels() {
  // Highway's own dispatch table can only be pinned for the whole process, so this one is kept instead.
  const std::pair<std::int64_t, decltype(FlightKernel::fly)> compiled[] = {
      {HWY_AVX3, HWY_CHOOSE_AVX3(fly_packs)}, {HWY_AVX2, HWY_CHOOSE_AVX2(fly_packs)},
      {HWY_SSE4, HWY_CHOOSE_SSE4(fly_packs)}, {HWY_SSSE3, HWY_CHOOSE_SSSE3(fly_packs)},
      {HWY_NEON, HWY_CHOOSE_NEON(fly_packs)}, {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(fly_packs)}};
  static const std::int64_t supported = hwy::SupportedTargets();
  std::int64_t unlisted = supported | HWY_STATIC_TARGET;
  std::vector<FlightKernel> kernels;
  for (const auto& [target, fly] : compiled) {
    if (fly == nullptr || (unlisted & target) == 0) continue;
    unlisted &= ~target;
    kernels.push_back({std::string("simd:") + hwy::TargetName(target), fly});
  }
  return kernels;
}

}  // namespace volley::kernels
#endif
