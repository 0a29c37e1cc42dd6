#include "host/air/strikes.hpp"

#include <algorithm>
#include <limits>

#include "host/air/senses.hpp"

namespace volley::air {
namespace {

/// Only this many of the director's units, the nearest, are asked whether they see an enemy.
constexpr std::size_t observers_asked = 8;

}  // namespace

void Strikes::decide(Field field, Crews& crews) {
  if (started_ < spec_->count) {
    survey(field);
    if (field.time() >= next_at_) start_next(field, crews);
  }
  for (Salvo& salvo : salvos_) launch(field, salvo);
  std::erase_if(salvos_, [&](const Salvo& salvo) { return salvo.fired == spec_->salvo; });
}

void Strikes::survey(Field field) {
  reports_.resize(field.units().size());
  observers_.clear();
  for (const Unit& unit : field.units()) {
    if (unit.team == team_ && unit.working()) observers_.add(0, index_of(field, unit), unit.position);
  }
  observers_.build();
  for (const Unit& enemy : field.units()) {
    if (enemy.team == team_ || enemy.domain == Domain::air || !enemy.working()) continue;
    if (!enemy.emitting && !spotted(field, enemy)) continue;
    Report& known = reports_[index_of(field, enemy)];
    known.position = enemy.position;
    if (known.queued || field.time() < known.not_before) continue;
    known.queued = true;
    known.not_before = field.time() + spec_->delay;
    queue_.push_back(index_of(field, enemy));
    announce(field, enemy.emitting ? "heard" : "seen", enemy);
  }
}

bool Strikes::spotted(Field field, const Unit& enemy) {
  const float range = lesser(spec_->sight, field.model().world.visibility);
  observers_.begin(enemy.position, range, observers_asked);
  observers_.search(0);
  const auto found = observers_.found();
  return std::any_of(found.begin(), found.end(), [&](const Nearest::Found& observer) {
    return in_plain_sight(field, field.units()[observer.unit], enemy, range);
  });
}

/// Strikes the target that is worth most, and among equals the one that has waited longest.
void Strikes::start_next(Field field, Crews& crews) {
  const std::span<const Unit> units = field.units();
  std::erase_if(queue_, [&](UnitIndex index) {
    reports_[index].queued = units[index].working();
    return !reports_[index].queued;
  });
  const auto worth = [&](UnitIndex index) { return field.type_of(units[index]).worth; };
  auto best = queue_.end();
  for (auto waiting = queue_.begin(); waiting != queue_.end(); ++waiting) {
    if (field.time() < reports_[*waiting].not_before) continue;
    if (best == queue_.end() || worth(*waiting) > worth(*best)) best = waiting;
  }
  if (best == queue_.end()) return;

  const UnitIndex target = *best;
  queue_.erase(best);
  reports_[target].queued = false;
  reports_[target].not_before = field.time() + spec_->revisit;
  ++started_;
  next_at_ = field.time() + spec_->interval;
  salvos_.push_back({target});
  announce(field, "strike", units[target]);
  if (worth(target) >= spec_->valuable) call_aircraft(field, crews, units[target]);
}

/// The nearest aircraft that has cruise missiles and no other orders fires one burst of them.
void Strikes::call_aircraft(Field field, Crews& crews, const Unit& target) const {
  Pilot* nearest = nullptr;
  float least = std::numeric_limits<float>::infinity();
  for (Pilot& pilot : crews.pilots()) {
    const Unit& craft = pilot.self(field);
    const bool available = craft.team == team_ && craft.working() && !craft.hold_fire && pilot.ordered == 0 &&
                           pilot.duty == Duty::free && !pilot.cockpit.manned();
    const float range = distance(craft.position, target.position);
    if (available && range < least && pilot.arms.cruise_slot(field, target) != Armament::no_slot) {
      nearest = &pilot;
      least = range;
    }
  }
  if (nearest == nullptr) return;
  nearest->ordered = target.id;
  nearest->arms.restrict_to(nearest->arms.cruise_slot(field, target));
  announce(field, "air_support", target, nearest->id);
}

void Strikes::launch(Field field, Salvo& salvo) const {
  // Only a shot with a seeker finds a target that has moved since it was reported.
  const bool seeks = field.model().weapons[spec_->weapon.index].seeker.kind != scenario::SeekerKind::none;
  field.launch({.weapon = spec_->weapon.index,
                .team = team_,
                .from = field.locate(spec_->from),
                .aim = reports_[salvo.target].position,
                .target = seeks ? field.units()[salvo.target].id : 0,
                .serial = static_cast<std::uint32_t>(salvo.fired++)});
}

void Strikes::announce(Field field, const char* reason, const Unit& target, Id unit) const {
  field.emit({.kind = EventKind::director,
              .team = team_,
              .id = unit,
              .other = target.id,
              .position = reports_[index_of(field, target)].position,
              .reason = reason});
}

void Strikes::hash(kernels::Hasher& hasher) const {
  hasher.add(started_, next_at_);
  for (const Report& known : reports_) hasher.add(known.position, known.queued, known.not_before);
  for (const UnitIndex index : queue_) hasher.add(index);
  for (const Salvo& salvo : salvos_) hasher.add(salvo.target, salvo.fired);
}

}  // namespace volley::air
