// Finds the projectiles that bursts of flak have caught.
#pragma once

#include "kernels/sense.hpp"

namespace volley::kernels {

/// Adds a reading for each burst that one live projectile was inside as it went off. The same reading may be
/// added more than once.
template <class Sink>
VOLLEY_HD void try_bursts(const Frame& frame, const SweepView& bursts, Slot slot, Sink& caught) {
  const Columns& c = frame.columns;
  const ProbeFrame& world = bursts.worlds[c.world[slot]];
  const Vec3 from = c.previous[slot];
  const Vec3 to = c.position[slot];
  const std::uint32_t* table = bursts.cells + world.first_cell;
  world.grid.each_cell({to.x, to.y, level_distance(from, to)}, [&](std::uint32_t cell) {
    for (std::uint32_t i = table[cell]; i < table[cell + 1]; ++i) {
      const std::uint32_t number = world.first_probe + table[i];
      const Probe& burst = bursts.probes[number];
      const Vec3 at = between(from, to, burst.fraction);
      if (distance(at, burst.position) <= burst.range &&
          (burst.any_team || frame.worlds[burst.world].are_enemies(burst.team, label_team(c.label[slot]))))
        caught.add(Reading{number, c.id[slot], at, c.velocity[slot]});
    }
  });
}

}  // namespace volley::kernels
