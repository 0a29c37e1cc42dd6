#pragma once

#include <array>
#include <optional>

#include "host/battle/core.hpp"

namespace volley::battle {

/// Finds what lay behind the leaks of one tick.
class LeakCauses {
 public:
  explicit LeakCauses(const Core& core) : core_(core) {}

  LeakCause of(const state::ShotRow& threat, LeakReason reason);

 private:
  /// How the working sites of a team's enemies stand.
  struct Defences {
    bool has_radar = false;
    bool searches = false;
    bool searches_for_all = false;  ///< Not only for what a counterfire radar sees.
    bool radar_lacks_post = false;
    bool launcher_lacks_post = false;
  };

  [[nodiscard]] Defences survey(std::uint8_t attacker) const;

  const Core& core_;
  std::array<std::optional<Defences>, scenario::max_teams> against_;
};

}  // namespace volley::battle
