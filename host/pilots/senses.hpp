// What pilots can see.
#pragma once

#include <span>

#include "host/pilots/pilot.hpp"

namespace volley::pilots {

/// Whether this tick's look, by radar, ground sensors or eyes, finds a unit.
bool sees(const Field& field, const Pilot& pilot, const Unit& other);

/// Whether an aircraft's radar or ground sensors find a unit.
bool on_sensors(const Field& field, const Unit& self, const Unit& other);

/// The enemies that one pilot weighs at one look. Each list is made when it is first asked for.
class Survey {
 public:
  /// A pilot weighs this many enemies of each sort.
  static constexpr std::size_t attention = 16;

  Survey(const Unit& self, const Pilot& pilot) : row(pilot.row), quarry_(pilot.arms.quarry(self)) {}

  /// The nearest working enemies of one sort that `eyes` might see and the pilot might hurt, nearest first.
  std::span<const kernels::Neighbour> nearest(const Field& field, const Pilot& eyes, Sort sort);

  Row row;

 private:
  struct List {
    Row eyes = no_row;
    std::size_t count = 0;
    std::array<kernels::Neighbour, attention> enemies;
  };

  kernels::Wanted quarry_;
  std::array<List, kernels::sort_count> lists_;
};

}  // namespace volley::pilots
