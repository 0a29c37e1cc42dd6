// Effects: the kernels and the damage stage find the moment, and one function for each `do` does the deed.
#pragma once

#include "host/shots/shots.hpp"
#include "host/units/shields.hpp"

namespace volley::shots {

/// One effect as it is carried out, with all that it may act on.
struct Effect {
  Shots& shots;
  units::Forces& forces;
  units::Shields& shields;
  const scenario::EffectSpec& spec;
  const Occasion& at;

  /// Adds an effect event.
  void report(const char* reason, float value) const;
  /// How many of `spec.count` things there is room for. It reports the rest.
  [[nodiscard]] int count_within(std::int64_t room) const;
};

namespace deeds {
#define VOLLEY_DEED(name, needs, takes) void name(const Effect& effect);
VOLLEY_DEEDS(VOLLEY_DEED)
#undef VOLLEY_DEED
}  // namespace deeds

/// Carries out the effects that went off in the last tick. The units that they leave have no crews yet.
void carry_out_effects(Shots& shots, units::Forces& forces, units::Shields& shields);

}  // namespace volley::shots
