#include "host/battle/auras.hpp"

#include <algorithm>
#include <cmath>

namespace volley::battle {

using units::Row;
using units::Unit;

Auras::Auras(Core& core, Crews& crews, Networks& networks) : core_(core), crews_(crews), networks_(networks) {
  rebuild();
}

void Auras::rebuild() {
  in_use_ =
      core_.state.tunings.size() > 0 ||
      std::ranges::any_of(core_.rules.model.types, [](const auto& type) { return !type.auras.empty(); });
  rows_seen_ = 0;
  sources_.clear();
}

void Auras::give(const Unit& source, const scenario::AuraSpec& aura) {
  const units::Field& field = core_.forces;
  const double seconds = field.time();
  // A rate of less than one gives a round only in some seconds. The margin is for rates such as 0.1.
  const auto rounds_by = [&](double time) { return std::floor(aura.amount * time + 1e-4); };
  Gifts gift;
  if (aura.kind == scenario::AuraKind::jam) {
    gift.jamming = aura.amount;
  } else if (field.tick() == 0) {
    return;
  } else if (aura.kind == scenario::AuraKind::repair) {
    gift.points = aura.amount;
  } else {
    gift.rounds = static_cast<int>(rounds_by(seconds) - rounds_by(seconds - 1));
  }
  kernels::each_near(field.index(), field.bodies(), {~source.enemies()}, source.position(), aura.radius,
                     [&](Row row) {
                       if ((row == source.row && !aura.itself) ||
                           distance(field.unit(row).position(), source.position()) > aura.radius)
                         return;
                       constexpr int plenty = 1 << 30;
                       Gifts& all = gifts_[row];
                       all = {all.jamming + gift.jamming, all.points + gift.points,
                              std::min(all.rounds + gift.rounds, plenty)};
                     });
}

void Auras::resupply(const Unit& unit, int rounds) {
  if (units::Armament* arms = crews_.arms_of(unit.row)) arms->resupply(unit, rounds);
  crews_.gunners.rouse(unit.row);
  networks_.resupply(unit, rounds);
}

void Auras::act() {
  units::Forces& forces = core_.forces;
  if (!in_use_ || !units::each_second(forces)) return;
  for (; rows_seen_ < forces.rows(); ++rows_seen_) {
    if (!forces.unit(rows_seen_).spec().auras.empty()) sources_.push_back(rows_seen_);
  }
  std::erase_if(sources_, [&](Row row) { return !forces.unit(row).alive(); });
  gifts_.assign(forces.rows(), {});
  for (const Row row : sources_) {
    const Unit source = forces.unit(row);
    if (!source.active()) continue;
    for (const scenario::AuraSpec& aura : source.spec().auras) give(source, aura);
  }
  forces.each_alive([&](const Unit& unit) {
    const auto [jamming, points, rounds] = gifts_[unit.row];
    forces.set_cover(unit.row, jamming);
    if (points > 0) forces.repair(unit.row, points);
    if (rounds > 0) resupply(unit, rounds);
  });
}

}  // namespace volley::battle
