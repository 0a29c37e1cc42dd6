#include "host/units/shields.hpp"

#include <algorithm>

#include "kernels/collide.hpp"

namespace volley::units {
namespace {

/// Keeps the least of the shields that it is offered, whatever their order.
struct Least {
  std::pair<float, Row> best{kernels::any_distance, no_row};

  void offer(float amount, Row row) { best = std::min(best, {amount, row}); }
};

/// Where a body was at a fraction of the last tick.
Vec3 centre_at(const kernels::Body& body, float fraction) {
  return fraction < 1 ? between(body.previous, body.position, fraction) : body.position;
}

}  // namespace

scenario::Toughness Field::toughness(const Unit& shooter, const Unit& target) const {
  const scenario::Toughness own = target.toughness();
  const Row over = shields != nullptr && shields->in_use()
                       ? shields->sheltering(shooter.team(), shooter.position(), target.row, 1)
                       : no_row;
  if (over == no_row || over == target.row) return own;
  return {target.points() - target.points_of(target.rules->disabled_at), own.shield + unit(over).shield()};
}

Unit Field::shield_between(const Unit& shooter, const Unit& target) const {
  if (shields == nullptr || !shields->in_use()) return {};
  const Row owner = shields->first_crossed(shooter.team(), shooter.position(), target.position(), 1);
  return owner != no_row ? unit(owner) : Unit{};
}

kernels::Body Shields::dome_of(const Unit& owner) const {
  kernels::Body dome = forces_.bodies()[owner.row];
  dome.radius = owner.spec().shield->radius;
  dome.sort = owner.rules->sort;
  dome.emitting = owner.shielded();
  return dome;
}

void Shields::add_new() {
  for (; rows_seen_ < forces_.rows(); ++rows_seen_) {
    const Unit owner = forces_.unit(rows_seen_);
    if (!owner.spec().shield || !owner.alive()) continue;
    owners_.push_back(owner.row);
    domes_.push_back(dome_of(owner));
    index_.add(static_cast<std::uint32_t>(domes_.size() - 1), domes_.back());
  }
}

void Shields::rebuild() {
  rows_seen_ = 0;
  owners_.clear();
  domes_.clear();
  index_ = {};
  add_new();
  kernels::Tasks alone;
  index_.update(domes_, alone);
}

void Shields::recharge(const MutableUnit& owner) {
  const scenario::ShieldSpec& spec = *owner.spec().shield;
  owner.shield() = lesser(owner.shield() + spec.recharge * forces_.dt(), spec.strength);
  // The margin is for the rounding of so many small additions.
  if (!owner.shield_down() || owner.shield() < 0.9999F * spec.restart * spec.strength) return;
  owner.shield_down() = false;
  log_.add(event_about(owner, EventKind::shield, "up", 0, owner.shield()));
}

Forces::Moved Shields::follow(kernels::Tasks& tasks) {
  const std::size_t known = domes_.size();
  add_new();
  Forces::Moved moved{domes_.size() > known, domes_.size() > known};
  if (domes_.empty()) return moved;
  kernels::Movement movement;
  for (std::size_t i = 0; i < domes_.size(); ++i) {
    if (!domes_[i].alive) continue;
    const Unit owner = forces_.unit(owners_[i]);
    if (owner.working()) recharge(forces_.edit_unlisted(owner.row));
    const kernels::Body last = std::exchange(domes_[i], dome_of(owner));
    const kernels::Body& dome = domes_[i];
    moved.changed |= dome.emitting != last.emitting || dome.alive != last.alive ||
                     !(dome.position == last.position && dome.previous == last.previous);
    movement.note(dome);
    if (!dome.alive) {
      index_.note_loss(dome);
    } else if (i < known && !(dome.previous == last.position)) {
      index_.note_change(dome);
      moved.surprise = true;
    }
  }
  moved.surprise |= index_.advance(movement, static_cast<float>(forces_.model().tick_rate));
  index_.update(domes_, tasks);
  moved.changed |= moved.surprise;
  return moved;
}

template <class Visitor>
void Shields::each_up(std::uint8_t team, const kernels::Box& box, const Visitor& visit) const {
  for (const kernels::Tree& tree : index_.trees()) {
    if (!forces_.model().are_enemies(team, tree.team)) continue;
    kernels::each_in_box(tree, box.grown(tree.reach), [&](std::uint32_t dome) {
      if (forces_.unit(owners_[dome]).shielded()) visit(owners_[dome], domes_[dome]);
      return true;
    });
  }
}

Row Shields::first_crossed(std::uint8_t team, const Vec3& from, const Vec3& to, float fraction) const {
  Least first;
  each_up(team, kernels::Box::around(from, to), [&](Row row, const kernels::Body& dome) {
    const float crossing =
        kernels::inward_crossing({centre_at(dome, fraction) - from, dome.position - to}, dome.radius);
    if (crossing < kernels::no_contact) first.offer(crossing, row);
  });
  return first.best.second;
}

Row Shields::sheltering(std::uint8_t team, const Vec3& blast, Row row, float fraction) const {
  const Vec3 at = centre_at(forces_.bodies()[row], fraction);
  Least outermost;
  each_up(team, {at, at}, [&](Row owner, const kernels::Body& dome) {
    const float gap = distance(centre_at(dome, fraction), blast) - dome.radius;
    if (gap > 0 && distance(centre_at(dome, fraction), at) <= dome.radius) outermost.offer(gap, owner);
  });
  return outermost.best.second;
}

Vec3 Shields::kept_outside(std::uint8_t team, const Vec3& point, float fraction) const {
  const auto stride_of = [&](Row row) {
    return forces_.unit(row).velocity() * (forces_.dt() * (1 - fraction));
  };
  Least deepest;
  each_up(team, {point, point}, [&](Row row, const kernels::Body& dome) {
    const float gap = distance(dome.position, point) - dome.radius;
    if (gap < 0 && distance(dome.position - stride_of(row), point) >= 0.999F * dome.radius)
      deepest.offer(gap, row);
  });
  return deepest.best.second == no_row ? point : point + stride_of(deepest.best.second);
}

void Shields::absorb(Row row, float potency, Id shot) {
  const MutableUnit owner = forces_.edit_unlisted(row);
  owner.shield() = greater(owner.shield() - potency, 0.0F);
  log_.add(event_about(owner, EventKind::shield, "hit", shot, owner.shield()));
  if (owner.shield() > 0) return;
  owner.shield_down() = true;
  log_.add(event_about(owner, EventKind::shield, "down", shot));
}

}  // namespace volley::units
