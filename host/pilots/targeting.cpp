#include "host/pilots/targeting.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace volley::pilots {
namespace {

using scenario::AircraftRole;

constexpr int most_on_one_target = 2;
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

bool armed_against(const Sortie& sortie, Sort sort) {
  const std::vector<Mount>& mounts = sortie.self.rules->mounts;
  for (std::size_t i = 0; i < mounts.size(); ++i) {
    if (sortie.pilot.arms.ammo[i] > 0 && (mounts[i].sorts & units::bit_of(sort)) != 0) return true;
  }
  return false;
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
  std::span<const kernels::Neighbour> enemies_near(const Pilot& eyes, Sort sort) {
    if (!armed_against(sortie_, sort)) return {};
    return survey_.nearest(field_, eyes, sort);
  }

  [[nodiscard]] bool can_hurt(const Unit& other) const { return pilot_.arms.reach(self_, other) > 0; }

  [[nodiscard]] bool can_take(const Unit& other) const {
    return other.working() && sortie_.squadron.claims(other.row, self_.team()) < most_on_one_target &&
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
    for (const kernels::Neighbour& found : enemies_near(pilot_, Sort::air)) {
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
      pilot_.cancel_order();
      return false;
    }
    sortie_.assign(other, "ordered");
    return true;
  }

  /// A wingman shares its leader's target. If it cannot, it takes another that the leader sees.
  void follow_leader() {
    if (leader_->target.id == 0) return sortie_.release("rejoin");
    if (leader_->target.id == pilot_.target.id) return;
    const Unit shared = field_.unit(leader_->target.row);
    const std::span<const Sort> sorts = sorts_for(self_.aircraft().role);
    if (std::find(sorts.begin(), sorts.end(), shared.sort()) != sorts.end() && wants(shared)) {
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

  /// The nearest that no friend has, or else the nearest that one friend has.
  Unit best_in(const Pilot& eyes, Sort sort) {
    Unit shared;
    for (const kernels::Neighbour& found : enemies_near(eyes, sort)) {
      const Unit other = field_.unit(found.row);
      const bool taken = sortie_.squadron.claims(found.row, self_.team()) > 0;
      if ((taken && shared) || !wants(other) || !sees(field_, eyes, other)) continue;
      if (!taken) return other;
      shared = other;
    }
    return shared;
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
  const auto survey_if_armed = [&](Sort sort) {
    if (armed_against(sortie, sort)) survey.nearest(field, pilot, sort);
  };
  survey_if_armed(Sort::air);
  if (pilot.duty != Duty::free || pilot.leader != no_row || pilot.ordered != no_row) return;
  for (const Sort sort : sorts_for(self.aircraft().role)) {
    if (pilot.target.id != 0 && field.unit(pilot.target.row).sort() == sort) return;
    survey_if_armed(sort);
  }
}

void choose_target(const Sortie& sortie, Survey& survey) { TargetChoice(sortie, survey).make(); }

void pull_trigger(const Sortie& sortie, Survey& survey) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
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
  if (pilot.arms.start_burst(field, self, mount, nearest ? nearest.id() : 0) && nearest)
    sortie.assign(nearest, "target");
}

}  // namespace volley::pilots
