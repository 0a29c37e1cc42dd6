#include "host/air/targeting.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace volley::air {
namespace {

using scenario::AircraftRole;

constexpr int most_on_one_target = 2;
/// Seconds for which a pilot goes after a target that it cannot see.
constexpr double air_memory = 8;
constexpr double ground_memory = 40;
constexpr double shun_seconds = 30;
/// An enemy that is after a pilot counts as an attacker within this multiple of its weapons' reach.
constexpr float threat_reach = 1.5F;
/// An attacker must be this many times as dangerous as the present target, or pilots would dither.
constexpr float switch_ratio = 1.5F;

/// The sorts of target that a role looks for, in order of preference.
std::span<const Layer> layers_for(AircraftRole role) {
  static constexpr std::array air_first{Layer::air, Layer::air_defence, Layer::ground};
  static constexpr std::array ground_first{Layer::air_defence, Layer::ground, Layer::air};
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

/// One pilot's choice at one look.
class TargetChoice {
 public:
  TargetChoice(Field field, Crews& crews, Lookout& lookout, Pilot& pilot)
      : field_(field),
        crews_(crews),
        lookout_(lookout),
        pilot_(pilot),
        self_(pilot.self(field)),
        leader_(leader_of(field, crews, pilot)) {}

  void make() {
    if (pilot_.target.id != 0) review();
    if (const Unit* attacker = worse_attacker()) {
      crews_.assign(field_, pilot_, *attacker, "self_defence");
      pilot_.target.attacker = true;
    }
    if (pilot_.target.attacker || follow_order() || pilot_.duty != Duty::free) return;
    if (leader_ != nullptr) {
      follow_leader();
    } else if (pilot_.state != State::run_in) {
      take_best(pilot_, "target");
    }
  }

 private:
  [[nodiscard]] const Unit& unit_at(UnitIndex index) const { return std::as_const(field_).units()[index]; }
  [[nodiscard]] bool can_hurt(const Unit& other) const { return pilot_.arms.reach(field_, other) > 0; }

  [[nodiscard]] bool can_take(const Unit& other) const {
    return other.working() && crews_.claims(index_of(field_, other), self_.team) < most_on_one_target &&
           can_hurt(other);
  }

  [[nodiscard]] bool wants(const Unit& other) const {
    return can_take(other) && (other.id != pilot_.shunned || field_.time() >= pilot_.shunned_until);
  }

  /// 0 unless the other is attacking this pilot. It grows as the attacker closes and points at it.
  [[nodiscard]] float danger(const Unit& other) const {
    const Pilot* enemy = crews_.pilot_of(other.id);
    if (enemy == nullptr || enemy->target.id != self_.id) return 0;
    const Vec3 offset = self_.position - other.position;
    if (length(offset) > threat_reach * enemy->arms.reach(field_, self_)) return 0;
    return (2 + dot(nose_of(other), unit(offset))) / (length(offset) + 50);
  }

  /// Looks for the present target, and drops it if there is no point in going on.
  void review() {
    Target& target = pilot_.target;
    const Unit& other = unit_at(target.index);
    if (!can_hurt(other)) return crews_.release(field_, pilot_, "no_ammo");
    if (target.attacker && danger(other) <= 0) {
      // A fighter that was free to choose presses on. Anyone else goes back to what it was doing.
      const bool presses_on = pilot_.spec().role == AircraftRole::fighter && pilot_.duty == Duty::free;
      if (!presses_on) return crews_.release(field_, pilot_, "safe");
      target.attacker = false;
    }
    target.in_view = other.id == pilot_.ordered || sees(field_, pilot_, other) ||
                     (leader_ != nullptr && sees(field_, *leader_, other));
    if (target.in_view) {
      target.seen_at = field_.time();
      target.position = other.position;
      target.velocity = other.velocity;
    } else if (field_.time() - target.seen_at > (other.domain == Domain::air ? air_memory : ground_memory)) {
      crews_.release(field_, pilot_, "target_lost");
    }
  }

  const Unit* worse_attacker() {
    float worst = pilot_.target.id != 0 ? switch_ratio * danger(unit_at(pilot_.target.index)) : 0;
    const Unit* attacker = nullptr;
    for (const Nearest::Found& found : lookout_.nearest(field_, pilot_, Layer::air)) {
      const Unit& other = unit_at(found.unit);
      const float threat = danger(other);
      if (threat > worst && can_take(other) && sees(field_, pilot_, other)) {
        worst = threat;
        attacker = &other;
      }
    }
    return attacker;
  }

  /// True if the pilot has an order that it can still carry out.
  bool follow_order() {
    if (pilot_.ordered == 0) return false;
    const Unit& other = *field_.find(pilot_.ordered);
    if (!other.working() || !can_hurt(other)) {
      cancel_order(pilot_);
      return false;
    }
    crews_.assign(field_, pilot_, other, "ordered");
    return true;
  }

  /// A wingman shares its leader's target. If it cannot, it takes another that the leader sees.
  void follow_leader() {
    if (leader_->target.id == 0) return crews_.release(field_, pilot_, "rejoin");
    if (leader_->target.id == pilot_.target.id) return;
    const Unit& shared = unit_at(leader_->target.index);
    const std::span<const Layer> layers = layers_for(pilot_.spec().role);
    if (std::find(layers.begin(), layers.end(), layer_of(field_, shared)) != layers.end() && wants(shared)) {
      crews_.assign(field_, pilot_, shared, "from_leader");
    } else if (pilot_.target.id == 0) {
      take_best(*leader_, "from_leader");
    }
  }

  /// Takes the best target that `eyes` sees, if it is of a better sort than the present one.
  void take_best(const Pilot& eyes, const char* reason) {
    for (const Layer layer : layers_for(pilot_.spec().role)) {
      if (pilot_.target.id != 0 && layer_of(field_, unit_at(pilot_.target.index)) == layer) return;
      if (const Unit* best = best_in(eyes, layer)) return crews_.assign(field_, pilot_, *best, reason);
    }
  }

  /// The nearest that no friend has, or else the nearest that one friend has.
  const Unit* best_in(const Pilot& eyes, Layer layer) {
    const Unit* shared = nullptr;
    for (const Nearest::Found& found : lookout_.nearest(field_, eyes, layer)) {
      const Unit& other = unit_at(found.unit);
      const bool taken = crews_.claims(found.unit, self_.team) > 0;
      if ((taken && shared != nullptr) || !wants(other) || !sees(field_, eyes, other)) continue;
      if (!taken) return &other;
      shared = &other;
    }
    return shared;
  }

  Field field_;
  Crews& crews_;
  Lookout& lookout_;
  Pilot& pilot_;
  const Unit& self_;
  const Pilot* leader_;
};

}  // namespace

const Pilot* leader_of(Field field, Crews& crews, const Pilot& pilot) {
  const Pilot* leader = pilot.leader != 0 ? crews.pilot_of(pilot.leader) : nullptr;
  return leader != nullptr && leader->self(field).working() && leader->duty != Duty::home ? leader : nullptr;
}

void cancel_order(Pilot& pilot) {
  pilot.ordered = 0;
  pilot.arms.restrict_to(Armament::no_slot);
}

void break_off(Field field, Crews& crews, Pilot& pilot, const char* reason) {
  if (pilot.ordered == pilot.target.id) cancel_order(pilot);
  pilot.shunned = pilot.target.id;
  pilot.shunned_until = field.time() + shun_seconds;
  crews.release(field, pilot, reason);
}

void choose_target(Field field, Crews& crews, Lookout& lookout, Pilot& pilot) {
  TargetChoice(field, crews, lookout, pilot).make();
}

void pull_trigger(Field field, Crews& crews, Lookout& lookout, Pilot& pilot) {
  const Unit& self = pilot.self(field);
  const Unit* nearest = nullptr;
  float least = std::numeric_limits<float>::infinity();
  int slot = pilot.arms.unaimed_slot();
  for (const Layer layer : {Layer::air, Layer::air_defence, Layer::ground}) {
    for (const Nearest::Found& found : lookout.nearest(field, pilot, layer)) {
      const Unit& other = field.units()[found.unit];
      if (found.squared_distance >= least || !other.working()) continue;
      const int chosen = pilot.arms.choose(field, self, other);
      if (chosen == Armament::no_slot || !sees(field, pilot, other)) continue;
      nearest = &other;
      least = found.squared_distance;
      slot = chosen;
    }
  }
  if (pilot.arms.start_burst(field, slot, nearest != nullptr ? nearest->id : 0) && nearest != nullptr) {
    crews.assign(field, pilot, *nearest, "target");
  }
}

}  // namespace volley::air
