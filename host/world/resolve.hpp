#pragma once

#include <span>
#include <vector>

#include "host/world/field_state.hpp"

namespace volley::world {

/// Says why a threat that has just come down was not stopped.
class LeakJudge {
 public:
  [[nodiscard]] virtual LeakReason verdict(Id threat, std::uint8_t owner, bool seen) const = 0;

 protected:
  ~LeakJudge() = default;
};

/// The damage stage: turns one world's notes, in order of time and then id, into damage, outcomes and
/// events. Appends the slots of the projectiles that end.
void resolve(FieldState& state, std::span<const kernels::Note> notes, const LeakJudge& judge,
             std::vector<kernels::Slot>& freed);

}  // namespace volley::world
