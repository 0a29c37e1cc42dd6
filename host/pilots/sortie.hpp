#pragma once

#include <vector>

#include "host/pilots/orders.hpp"
#include "host/pilots/pilot.hpp"
#include "host/units/seats.hpp"

namespace volley::pilots {

/// What pilots know of each other.
class Squadron {
 public:
  explicit Squadron(std::vector<Pilot>& pilots) : seats(pilots) {}

  /// Makes room for the field's units, and for the pilots that have been enlisted.
  void grow(const Field& field);
  /// Counts the claims again.
  void recount(const Field& field);

  /// How many of a team's pilots are after a unit. Do not ask while other threads are running pilots.
  [[nodiscard]] int claims(Row target, std::uint8_t team) const { return claims_[target * teams_ + team]; }
  /// Any thread may call this.
  void add_claim(Row target, std::uint8_t team, int change);

  /// Notes, for the rest of the tick, whether a pilot is still in the fight and so is followed by its
  /// wingmen.
  void note_leading(const Pilot& pilot, bool leading) {
    leading_[seats.place_of(pilot.row)] = leading ? 1 : 0;
  }
  /// Null unless it has a leader to follow.
  [[nodiscard]] const Pilot* leader_of(const Pilot& pilot) const {
    const std::uint32_t place = seats.place_of(pilot.leader);
    return place != no_row && leading_[place] != 0 ? &seats.all[place] : nullptr;
  }

  units::Seats<Pilot> seats;
  /// During the decide stage, where the missiles from the ground are.
  std::span<const state::Fix> fixes;

 private:
  // Caches.
  std::size_t teams_ = 0;
  std::vector<int> claims_;
  std::vector<std::uint8_t> leading_;
};

/// One pilot at work. It reads the field, changes only itself, and asks for everything else.
struct Sortie {
  const Field& field;
  const Unit self;
  Pilot& pilot;
  Squadron& squadron;
  Orders::List& orders;

  /// Where the pilot believes its target to be.
  [[nodiscard]] Vec3 target_position() const {
    const Pursuit& target = pilot.target;
    if (target.in_view) return field.unit(target.row).position();
    return target.position + target.velocity * static_cast<float>(field.time() - target.seen_at);
  }
  [[nodiscard]] Vec3 target_velocity() const {
    return pilot.target.in_view ? field.unit(pilot.target.row).velocity() : pilot.target.velocity;
  }

  void ask(const Order& order) const { orders.add(self.row, order); }
  void report(EventKind kind, const char* reason, Id other = 0, float value = 0) const;
  /// Changes its activity, and reports it if it is new.
  void enter(Activity next, float value = 0) const {
    if (std::exchange(pilot.activity, next) != next)
      report(EventKind::pilot, name_of(next), pilot.target.id, value);
  }

  /// Reports that it will not attack a target that it was given, and why.
  void refuse_attack(Id target, const char* reason) const;

  /// Gives the pilot a target that it has just seen or been told of.
  void assign(const Unit& target, const char* reason) const;
  /// Takes away its target, if it has one. With a null reason there is no event.
  void release(const char* reason) const;
  /// Makes it drop its target, and leave that alone for a while.
  void break_off(const char* reason) const;
  /// Ends whatever it was doing, and gives it a new duty.
  void stand_down(Duty duty, const char* reason) const;
};

}  // namespace volley::pilots
