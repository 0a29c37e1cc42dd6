#pragma once

#include <vector>

#include "host/air/common.hpp"

namespace volley::air {

/// Destroyed aircraft, from where they were hit to the ground or the sea. A wreck harms nothing.
class Wrecks {
 public:
  /// Takes over each destroyed aircraft that has not come to rest, whoever was moving it.
  /// Call it when the roster changes, before the move stage stops them.
  void gather(Field field);
  /// Lets them fall through one tick.
  void move(Field field);
  [[nodiscard]] bool empty() const { return falling_.empty(); }

 private:
  /// In order of id. It follows from the units, so it is not hashed.
  std::vector<UnitIndex> falling_;
};

}  // namespace volley::air
