// Counter-based random numbers: a draw depends on its key alone, never on the draws before it.
#pragma once

#include <cstdint>

#include "volley/vec3.hpp"

// Random123's SSE wrappers are not needed, and nvcc cannot read them.
#define R123_USE_SSE 0
#define R123_USE_AES_NI 0
#define R123_USE_SSE4_1 0
#define R123_USE_SSE4_2 0
#include <Random123/philox.h>

namespace volley::kernels {

/// The engine's own purposes. Other modules number theirs from 100.
enum Draw : std::uint32_t {
  draw_decoy,
  draw_kill,
  draw_scatter,
  draw_aim,
  draw_spread,
  draw_phase,
  draw_wobble,
  draw_cone
};

/// Uniform from 0 up to 1.
VOLLEY_HD float uniform(std::uint64_t seed, Id entity, std::uint32_t tick, std::uint32_t purpose,
                        std::uint32_t draw = 0) {
  const philox4x32_ctr_t counter = {{entity, tick, purpose, draw}};
  const philox4x32_key_t key = {{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)}};
  return static_cast<float>(philox4x32_R(10, counter, key).v[0] >> 8U) / 16777216.0F;
}

}  // namespace volley::kernels
