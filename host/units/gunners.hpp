#pragma once

#include <vector>

#include "host/units/armament.hpp"
#include "host/units/order_lists.hpp"
#include "host/units/seats.hpp"

namespace volley::units {

/// Works the mounts of a unit that has no pilot. It shoots at the enemy that it has been ordered to attack,
/// or else the nearest that it can see and hurt, unless it can do more about another.
struct Gunner {
  // clang-format off
  VOLLEY_STATE(Gunner,
    (Id, id),
    (Row, row),
    (std::uint32_t, look_offset),
    (float, skill),
    (Row, target, no_row),
    (bool, target_aloft),  ///< At the last look. One that lands or lifts off is left until the next.
    (Row, ordered, no_row),
    (Armament, arms))
  // clang-format on
};

/// The gunner can see the target, and could fire at it from here.
bool can_engage(const Field& field, const Gunner& gunner, const Unit& target);

/// Every gunner in a world.
class Gunners {
 public:
  explicit Gunners(std::vector<Gunner>& gunners) : seats_(gunners) {}

  [[nodiscard]] std::size_t size() const { return seats_.all.size(); }
  /// Null if the unit has none. Enlisting and dismissing move gunners.
  [[nodiscard]] Gunner* find(Row row) const { return seats_.find(row); }
  void enlist(const Field& field, const Unit& self, float skill, const Armament& arms);
  /// These two do nothing for a unit with no gunner.
  void dismiss(Row row);
  /// Has a gunner think again in this tick. Call it whenever a command changes its unit.
  void rouse(Row row);
  void rouse_all() { wake_.assign(size(), 0); }

  /// The decide stage. It adds the rounds that are to be launched.
  void decide(const Field& field, kernels::Tasks& tasks, OrderLists<Round>& rounds);
  void misfire(const Field& field, Row row, const Round& round);

  /// After the list has been filled in from outside. Throws state::Fault if it does not match the units.
  void rebuild(const Field& field);

 private:
  Seats<Gunner> seats_;
  /// A cache: for each gunner, a tick before which it can have nothing to do.
  std::vector<std::uint32_t> wake_;
};

}  // namespace volley::units
