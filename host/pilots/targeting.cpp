#include "host/pilots/targeting.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace volley::pilots {
namespace {

using scenario::AircraftRole;

/// A wingman looks for another ground target once this many pilots have its leader's.
constexpr int enough_on_one_target = 2;
/// Seconds for which a pilot goes after a target that it cannot see.
constexpr double air_memory = 8;
constexpr double ground_memory = 40;
/// An enemy that is after a pilot counts as an attacker within this multiple of its weapons' reach.
constexpr float threat_reach = 1.5F;
/// An attacker must be this many times as dangerous as the present target, or pilots would dither.
constexpr float switch_ratio = 1.5F;

/// The sorts of target that a role looks for, in order of preference.
std::span<const Sort> sorts_for(AircraftRole role) {
  static constexpr std::array air_first{Sort::air, Sort::air_defence, Sort::ground};
  static constexpr std::array ground_first{Sort::air_defence, Sort::ground, Sort::air};
  switch (role) {
    case AircraftRole::fighter:
      return air_first;
    case AircraftRole::striker:
      return ground_first;
    case AircraftRole::bomber:
      return std::span(ground_first).first(2);
    case AircraftRole::transport:
      break;
  }
  return {};
}

bool looks_for(const Unit& craft, Sort sort) {
  return std::ranges::count(sorts_for(craft.aircraft().role), sort) > 0;
}

/// One pilot's choice at one look.
class TargetChoice {
 public:
  TargetChoice(const Sortie& sortie, Survey& survey)
      : sortie_(sortie),
        field_(sortie.field),
        survey_(survey),
        pilot_(sortie.pilot),
        self_(sortie.self),
        leader_(sortie.squadron.leader_of(sortie.pilot)) {}

  void make() {
    if (pilot_.target.id != 0) review();
    if (const Unit attacker = worse_attacker()) {
      sortie_.assign(attacker, "self_defence");
      pilot_.target.attacker = true;
    }
    if (pilot_.target.attacker || follow_order() || pilot_.duty != Duty::free) return;
    if (leader_ != nullptr) {
      follow_leader();
    } else if (pilot_.activity != Activity::run_in) {
      take_best(pilot_, "target");
    }
  }

 private:
  [[nodiscard]] int claims_on(const Unit& other) const {
    return sortie_.squadron.claims(other.row, self_.team());
  }

  [[nodiscard]] bool can_hurt(const Unit& other) const { return pilot_.arms.reach(self_, other) > 0; }

  [[nodiscard]] bool can_take(const Unit& other) const {
    return other.working() && (!other.aloft() || claims_on(other) < self_.aircraft().most_on_one) &&
           can_hurt(other);
  }

  [[nodiscard]] bool wants(const Unit& other) const {
    return can_take(other) && (other.id() != pilot_.shunned || field_.time() >= pilot_.shunned_until);
  }

  /// 0 unless the other is attacking this pilot. It grows as the attacker closes and points at it.
  [[nodiscard]] float danger(const Unit& other) const {
    const Pilot* enemy = sortie_.squadron.seats.find(other.row);
    if (enemy == nullptr || enemy->target.id != self_.id()) return 0;
    const Vec3 offset = self_.position() - other.position();
    if (length(offset) > threat_reach * enemy->arms.reach(other, self_)) return 0;
    return (2 + dot(nose_of(other), unit(offset))) / (length(offset) + 50);
  }

  /// Looks for the present target, and drops it if there is no point in going on.
  void review() {
    Pursuit& target = pilot_.target;
    const Unit other = field_.unit(target.row);
    if (!can_hurt(other)) return sortie_.release("no_ammo");
    if (target.attacker && danger(other) <= 0) {
      // A fighter that was free to choose presses on. Anyone else goes back to what it was doing.
      const bool presses_on = self_.aircraft().role == AircraftRole::fighter && pilot_.duty == Duty::free;
      if (!presses_on) return sortie_.release("safe");
      target.attacker = false;
    }
    target.in_view = other.row == pilot_.ordered || sees(field_, pilot_, other) ||
                     (leader_ != nullptr && sees(field_, *leader_, other));
    if (target.in_view) {
      target.seen_at = field_.time();
      target.position = other.position();
      target.velocity = other.velocity();
    } else if (field_.time() - target.seen_at > (other.aloft() ? air_memory : ground_memory)) {
      sortie_.release("target_lost");
    }
  }

  Unit worse_attacker() {
    float worst = pilot_.target.id != 0 ? switch_ratio * danger(field_.unit(pilot_.target.row)) : 0;
    Unit attacker;
    for (const kernels::Neighbour& found : survey_.nearest(field_, pilot_, Sort::air)) {
      const Unit other = field_.unit(found.row);
      const float threat = danger(other);
      if (threat > worst && can_take(other) && sees(field_, pilot_, other)) {
        worst = threat;
        attacker = other;
      }
    }
    return attacker;
  }

  /// True if the pilot has an order that it can still carry out.
  bool follow_order() {
    if (pilot_.ordered == no_row) return false;
    const Unit other = field_.unit(pilot_.ordered);
    if (!other.working() || !can_hurt(other)) {
      // Whoever calls a cruise strike has no use for an answer.
      if (!pilot_.arms.restricted())
        sortie_.refuse_attack(other.id(), other.working() ? "cannot_hurt" : "out_of_the_fight");
      pilot_.cancel_order();
      return false;
    }
    sortie_.assign(other, "ordered");
    return true;
  }

  /// The leader is free to fight, and yet would never take this enemy on.
  [[nodiscard]] bool left_to_wingmen(const Unit& other) const {
    const Unit leader = field_.unit(leader_->row);
    return leader_->duty == Duty::free && !leader.hold_fire() &&
           (!looks_for(leader, other.sort()) || leader_->arms.reach(leader, other) <= 0);
  }

  /// A wingman shares its leader's target. If it cannot, it takes another that the leader sees.
  void follow_leader() {
    if (leader_->target.id == 0) {
      if (pilot_.target.id != 0 && !left_to_wingmen(field_.unit(pilot_.target.row)))
        sortie_.release("rejoin");
      if (pilot_.target.id == 0) take_best(*leader_, "from_leader");
      return;
    }
    if (leader_->target.id == pilot_.target.id) return;
    const Unit shared = field_.unit(leader_->target.row);
    if (looks_for(self_, shared.sort()) && wants(shared) &&
        (shared.aloft() || claims_on(shared) < enough_on_one_target)) {
      sortie_.assign(shared, "from_leader");
    } else if (pilot_.target.id == 0) {
      take_best(*leader_, "from_leader");
    }
  }

  /// Takes the best target that `eyes` sees, if it is of a better sort than the present one.
  void take_best(const Pilot& eyes, const char* reason) {
    for (const Sort sort : sorts_for(self_.aircraft().role)) {
      if (pilot_.target.id != 0 && field_.unit(pilot_.target.row).sort() == sort) return;
      if (const Unit best = best_in(eyes, sort)) return sortie_.assign(best, reason);
    }
  }

  /// The nearest of those that the fewest friends have.
  Unit best_in(const Pilot& eyes, Sort sort) {
    const bool leftovers = &eyes != &pilot_ && eyes.target.id == 0;
    Unit best;
    for (const kernels::Neighbour& found : survey_.nearest(field_, eyes, sort)) {
      const Unit other = field_.unit(found.row);
      if ((best && claims_on(other) >= claims_on(best)) || !wants(other) ||
          (leftovers && !left_to_wingmen(other)) || !sees(field_, eyes, other))
        continue;
      best = other;
      if (claims_on(best) == 0) break;
    }
    return best;
  }

  const Sortie& sortie_;
  const Field& field_;
  Survey& survey_;
  Pilot& pilot_;
  const Unit& self_;
  const Pilot* leader_;
};

}  // namespace

void survey_ahead(const Sortie& sortie, Survey& survey) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  survey.nearest(field, pilot, Sort::air);
  if (pilot.duty != Duty::free || pilot.leader != no_row || pilot.ordered != no_row) return;
  for (const Sort sort : sorts_for(self.aircraft().role)) {
    if (pilot.target.id != 0 && field.unit(pilot.target.row).sort() == sort) return;
    survey.nearest(field, pilot, sort);
  }
}

void choose_target(const Sortie& sortie, Survey& survey) { TargetChoice(sortie, survey).make(); }

TriggerAim aim_trigger(const Field& field, const Pilot& pilot, Survey& survey) {
  const Unit self = field.unit(pilot.row);
  Unit nearest;
  float least = std::numeric_limits<float>::infinity();
  int mount = pilot.arms.unaimed_mount(self);
  for (const Sort sort : {Sort::air, Sort::air_defence, Sort::ground}) {
    for (const kernels::Neighbour& found : survey.nearest(field, pilot, sort)) {
      if (found.squared_distance >= least) continue;
      const Unit other = field.unit(found.row);
      const int chosen = pilot.arms.choose(field, self, other);
      if (chosen == no_mount || !sees(field, pilot, other)) continue;
      nearest = other;
      least = found.squared_distance;
      mount = chosen;
    }
  }
  return {mount, nearest};
}

void pull_trigger(const Sortie& sortie, Survey& survey) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  const auto [mount, nearest] = aim_trigger(field, pilot, survey);
  if (pilot.arms.start_burst(field, self, mount, nearest ? nearest.id() : 0) && nearest)
    sortie.assign(nearest, "target");
}

}  // namespace volley::pilots
