// Where each member of a group stands.
#pragma once

#include <optional>

#include "volley/command.hpp"

namespace volley::scenario {

/// An offset to the right, ahead and up, as one east, north and up.
Vec3 turned(const Vec3& offset, float heading);

/// Moves a place east and north.
Place shifted(const Place& place, const Vec3& offset);

struct Ranks {
  Formation formation = Formation::grid;
  int count = 1;
  std::optional<float> spacing;
  std::optional<int> width;
  float radius = 0;  ///< Of the members' type, from which the default spacing comes.
  float heading = 0;

  /// East and north from the middle of the front rank, or of a ring. Members count from 0.
  [[nodiscard]] Vec3 offset_of(int member) const;
};

}  // namespace volley::scenario
