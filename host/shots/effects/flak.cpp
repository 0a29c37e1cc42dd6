#include "host/shots/effects.hpp"

namespace volley::shots {

/// The kernels find what was inside the burst, and the damage stage hurts it before it flies any further.
void deeds::flak(const Effect& effect) {
  effect.report("flak", effect.spec.radius);
  effect.shots.bursts.push_back({effect.at, effect.spec.radius});
}

}  // namespace volley::shots
