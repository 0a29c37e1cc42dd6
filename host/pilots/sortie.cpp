#include "host/pilots/sortie.hpp"

#include <atomic>

namespace volley::pilots {
namespace {

constexpr double shun_seconds = 30;

}  // namespace

const char* name_of(Activity activity) {
  constexpr std::array names{"patrol",        "formation", "going_home", "manual",  "fire",       "chase",
                             "transition",    "break",     "evade",      "merge",   "post_merge", "end",
                             "initial_point", "inbound",   "run_in",     "outbound"};
  static_assert(names.size() == static_cast<std::size_t>(Activity::outbound) + 1);
  return names[static_cast<std::size_t>(activity)];
}

void Squadron::grow(const Field& field) {
  if (seats.all.empty()) return;
  teams_ = field.model().teams.size();
  claims_.resize(field.rows() * teams_);
  leading_.resize(seats.all.size());
}

void Squadron::recount(const Field& field) {
  claims_.clear();
  grow(field);
  for (const Pilot& pilot : seats.all) {
    if (pilot.target.id != 0) add_claim(pilot.target.row, field.unit(pilot.row).team(), 1);
  }
}

void Squadron::add_claim(Row target, std::uint8_t team, int change) {
  std::atomic_ref(claims_[target * teams_ + team]).fetch_add(change, std::memory_order_relaxed);
}

void Sortie::report(EventKind kind, const char* reason, Id other, float value) const {
  ask(units::event_about(self, kind, reason, other, value));
}

void Sortie::refuse_attack(Id target, const char* reason) const {
  report(EventKind::pilot, "refused", target);
  ask(units::refusal_of(Action::attack, self, reason, target));
}

void Sortie::assign(const Unit& target, const char* reason) const {
  if (pilot.target.id == target.id()) return;
  release(nullptr);
  pilot.target = {.id = target.id(),
                  .row = target.row,
                  .in_view = true,
                  .seen_at = field.time(),
                  .position = target.position(),
                  .velocity = target.velocity()};
  squadron.add_claim(target.row, self.team(), 1);
  report(EventKind::pilot, reason, target.id());
}

void Sortie::release(const char* reason) const {
  if (pilot.target.id == 0) return;
  squadron.add_claim(pilot.target.row, self.team(), -1);
  if (reason != nullptr) report(EventKind::pilot, reason, pilot.target.id);
  pilot.target = {};
  pilot.awaited = 0;
  pilot.extending = false;
  pilot.manoeuvre = {};
  // So that the next fight reports its first activity, even if this fight ended in the same one.
  if (pilot.activity != Activity::manual) pilot.activity = Activity::end;
}

void Sortie::break_off(const char* reason) const {
  if (pilot.ordered == pilot.target.row) pilot.cancel_order();
  pilot.shunned = pilot.target.id;
  pilot.shunned_until = field.time() + shun_seconds;
  release(reason);
}

void Sortie::stand_down(Duty duty, const char* reason) const {
  release(reason);
  pilot.cancel_order();
  pilot.arms.cease_fire(field, self);
  pilot.cockpit.manned = false;
  pilot.duty = duty;
  pilot.extending = false;
}

}  // namespace volley::pilots
