#include "host/battle/errands.hpp"

#include <algorithm>
#include <functional>

#include "host/battle/network_orders.hpp"
#include "host/battle/relocation.hpp"

namespace volley::battle {
namespace {

using units::Row;
using units::Unit;

constexpr Vec3 spotter_eye{0, 0, 2};

kernels::Wanted targets_of(const Unit& spotter) {
  return {spotter.enemies(), units::surface_sorts, units::working_kinds};
}

}  // namespace

bool in_spotters_view(const units::Field& field, const Unit& spotter, const Unit& enemy) {
  return level_distance(enemy.position(), spotter.position()) <=
             spotter.spec().spotter->range + enemy.radius() &&
         field.ground().in_sight(spotter.position() + spotter_eye, enemy.position() + spotter_eye);
}

void Errands::plan(const Errand& errand) {
  core_.state.errands.push_back(errand);
  std::ranges::push_heap(core_.state.errands, std::greater{});
}

void Errands::start_spotting(Row row) { plan({core_.forces.tick(), row, true}); }

void Errands::move_after(const scenario::RaidSpec& raid, double start) {
  const units::Field& field = core_.forces;
  if (!raid.shooter || raid.count == 0 || relocation_of(field, field.unit(raid.shooter.index)) <= 0) return;
  plan({field.model().tick_at(start + (raid.count - 1) * raid.interval) + 1,
        static_cast<Row>(raid.shooter.index), false});
}

void Errands::run(std::span<defence::Network> networks, kernels::Tasks& tasks) {
  const units::Field& field = core_.forces;
  std::vector<Errand>& errands = core_.state.errands;
  targets_in_use_ = 0;
  tried_ = 0;
  while (next_tick() <= field.tick()) {
    std::ranges::pop_heap(errands, std::greater{});
    const Errand errand = errands.back();
    errands.pop_back();
    const Unit unit = field.unit(errand.row);
    if (!errand.spot) {
      relocate(core_, unit);
    } else if (unit.alive()) {
      defence::Network& network = networks[unit.team()];
      if (unit.active() && !unit.hold_fire() && network.takes_calls()) spot(network, unit, tasks);
      plan({field.tick() + field.model().tick_at(unit.spec().spotter->period), unit.row, true});
    }
  }
}

/// The network would take the mission, and no friend that it defends is too near.
bool Errands::worth_a_call(const defence::Network& network, const Unit& spotter, Row row) const {
  const units::Field& field = core_.forces;
  const Vec3 point = field.unit(row).position();
  const kernels::Wanted friends{~spotter.enemies(), units::surface_sorts};
  const auto defended = [&](Row near) { return core_.rules.keep_out_of(field.unit(near)).has_value(); };
  return network.takes_call(field.time(), point, field.unit(row).type()) &&
         !field.nearest(friends, point, spotter.spec().spotter->safe_distance, true).any(defended);
}

void Errands::index(Targets& targets, kernels::Tasks& tasks) const {
  targets.index.clear();
  for (const Row row : targets.rows) targets.index.add(row, core_.forces.bodies()[row]);
  targets.index.update(core_.forces.bodies(), tasks);
}

Errands::Targets& Errands::targets_for(const defence::Network& network, const Unit& spotter,
                                       kernels::Tasks& tasks) {
  const float safe_distance = spotter.spec().spotter->safe_distance;
  for (Targets& known : std::span(targets_).first(targets_in_use_)) {
    if (known.team == spotter.team() && known.safe_distance == safe_distance) return known;
  }
  if (targets_in_use_ == targets_.size()) targets_.emplace_back();
  Targets& targets = targets_[targets_in_use_++];
  targets.team = spotter.team();
  targets.safe_distance = safe_distance;
  targets.rows.clear();
  kernels::each_near(core_.forces.index(), core_.forces.bodies(), targets_of(spotter), {},
                     kernels::any_distance, [&](Row row) {
                       if (core_.forces.unit(row).working() && worth_a_call(network, spotter, row))
                         targets.rows.push_back(row);
                     });
  index(targets, tasks);
  return targets;
}

/// Calls fire on the nearest enemy in sight that no mission covers yet.
void Errands::spot(defence::Network& network, const Unit& spotter, kernels::Tasks& tasks) {
  const units::Field& field = core_.forces;
  const float range = spotter.spec().spotter->range;
  // Sifting tries every enemy, so it waits until about that many have been tried anyway.
  Targets* sifted = tried_ > field.rows() / 4 ? &targets_for(network, spotter, tasks) : nullptr;
  kernels::NearestSearch search(sifted != nullptr ? sifted->index : field.index(), field.bodies(),
                                targets_of(spotter), spotter.position(), range + field.greatest_radius(),
                                true);
  const Row target = search.first([&](Row row) {
    const Unit enemy = field.unit(row);
    ++tried_;
    return in_spotters_view(field, spotter, enemy) && worth_a_call(network, spotter, row);
  });
  if (target == units::no_row) return;
  network.spot(field.time(), field.unit(target).position(), field.unit(target).type());
  carry_out(core_, spotter.team(), network.orders);
  if (sifted == nullptr) return;
  const Vec3 called = field.unit(target).position();
  std::erase_if(sifted->rows, [&](Row row) {
    return level_distance(called, field.unit(row).position()) <= field.model().defence.mission_spacing;
  });
  index(*sifted, tasks);
}

void Errands::check() const {
  const units::Field& field = core_.forces;
  for (const Errand& errand : core_.state.errands) {
    state::require(errand.row < field.rows() && (!errand.spot || field.unit(errand.row).spec().spotter),
                   "an errand has no such unit");
  }
}

}  // namespace volley::battle
