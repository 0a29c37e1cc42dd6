#include "host/battle/workload.hpp"

#include <algorithm>
#include <cmath>

namespace volley::battle {
namespace {

/// Seconds in the air for a stock shot across the default map.
constexpr double usual_flight = 15;

/// The seconds of flight that a raid adds up to before the battle ends.
double seconds_flown(const scenario::Model& model, const scenario::RaidSpec& raid) {
  const double left = model.duration - raid.start;
  if (raid.on_call || left <= 0) return 0;
  const double count = raid.count;
  const double launched = raid.interval > 0 ? std::min(count, std::ceil(left / raid.interval)) : count;
  const double rounds =
      raid.every ? std::min<double>(std::ceil(left / *raid.every), raid.times.value_or(1e9)) : 1;
  const double life = model.weapons[raid.weapon.index].life;
  // The middle shot of the first round stands for them all.
  return rounds * launched * std::min({usual_flight, life, left - (launched - 1) * raid.interval / 2});
}

}  // namespace

kernels::Workload workload_of(const scenario::Model& model) {
  const double ticks = model.duration * model.tick_rate;
  kernels::Workload work{.ticks = ticks, .unit_ticks = ticks * static_cast<double>(model.unit.size())};
  for (const scenario::RaidSpec& raid : model.raid)
    work.projectile_ticks += seconds_flown(model, raid) * model.tick_rate;
  return work;
}

}  // namespace volley::battle
