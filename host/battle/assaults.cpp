#include "host/battle/assaults.hpp"

#include <algorithm>

#include "volley/fuzzy_path.hpp"

namespace volley::battle {
namespace {

using units::Row;
using units::Unit;

/// It sets off afresh when its target has moved by this share of the distance between them.
constexpr float stale_share = 0.2F;
/// One that is too near to fire backs away to this many times its least range.
constexpr float backing_share = 1.5F;

}  // namespace

void Assaults::begin(Row row, Row target) {
  gunners_.find(row)->ordered = target;
  std::vector<Assault>& assaults = core_.state.assaults;
  const auto place = std::ranges::lower_bound(assaults, row, {}, &Assault::row);
  if (place == assaults.end() || place->row != row) {
    assaults.insert(place, {row});
  } else {
    place->sent_to.reset();
  }
}

void Assaults::cancel(Row row) {
  if (units::Gunner* gunner = gunners_.find(row)) gunner->ordered = units::no_row;
}

/// Returns whether the order still stands.
bool Assaults::advance(Assault& assault, units::Gunner& gunner) {
  units::Forces& forces = core_.forces;
  const Unit self = forces.unit(assault.row);
  const Unit target = forces.unit(gunner.ordered);
  if (!self.active()) return true;
  const auto halt = [&] {
    if (can_drive(self) && self.on_route()) forces.set_route(self.row, std::span<const Vec3>());
    assault.sent_to.reset();
  };
  const auto give_up = [&](const char* reason) {
    halt();
    core_.log.add(units::refusal_of(Action::attack, self, reason, target.id()));
    return false;
  };
  if (const char* objection = gunner.arms.objection(self, target)) {
    // An attack that has knocked its target out is over, and needs no excuse.
    if (target.working() || gunner.target != target.row) return give_up(objection);
    halt();
    return false;
  }
  if (self.driver() == units::Driver::airborne || self.hold_fire()) return true;
  if (units::can_engage(forces, gunner, target)) {
    halt();
    return true;
  }
  const bool in_range = gunner.arms.in_range(forces, self, target);
  if (!can_drive(self)) return give_up(in_range ? "masked" : "out_of_range");
  const float gap = level_distance(self.position(), target.position());
  if (assault.sent_to && level_distance(*assault.sent_to, target.position()) <= stale_share * gap + 1)
    return self.on_route() || give_up(in_range ? "masked" : "out_of_range");
  assault.sent_to = target.position();
  const float least = gunner.arms.least_reach(self, target, 0);
  const Vec3 away = level_forward(self.position() - target.position());
  const Vec3 stand = target.position() + away * (gap < least ? backing_share * least : 0);
  const Place goal{stand.x, stand.y};
  forces.set_route(self.row, std::span(&goal, 1));
  return true;
}

void Assaults::drive() {
  std::vector<Assault>& assaults = core_.state.assaults;
  std::size_t kept = 0;
  for (Assault& assault : assaults) {
    units::Gunner* gunner = gunners_.find(assault.row);
    if (gunner == nullptr || gunner->ordered == units::no_row) continue;
    if (units::each_second(core_.forces, gunner->look_offset) && !advance(assault, *gunner)) {
      cancel(assault.row);
    } else {
      assaults[kept++] = assault;
    }
  }
  assaults.resize(kept);
}

void Assaults::check() const {
  state::require(std::ranges::is_sorted(core_.state.assaults, {}, &Assault::row),
                 "its assaults are out of order");
}

}  // namespace volley::battle
