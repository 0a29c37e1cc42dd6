#pragma once

#include "host/defence/cycle.hpp"
#include "host/shots/armoury.hpp"
#include "host/units/field.hpp"

namespace volley::battle {

/// All that is worked out from a scenario alone. Its worlds in a batch share one.
struct Rules {
  /// Adds the weapons' profiles to the scene.
  Rules(const scenario::Model& source, kernels::Scene& scene);

  const scenario::Model& model;
  units::Setting setting;
  shots::Armoury armoury;
  defence::Rules defence;
  std::uint32_t scan_ticks;
  std::uint32_t end_tick;
};

}  // namespace volley::battle
