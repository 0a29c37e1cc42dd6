#pragma once

#include <vector>

#include "host/air/armament.hpp"

namespace volley::air {

/// Works the slots of a unit that has no pilot: it shoots at the nearest enemy that it can see and hurt.
class Gunner {
 public:
  Gunner(Field field, const Unit& self, scenario::Skill grade);

  [[nodiscard]] UnitIndex index() const { return index_; }
  /// `scratch` is working space.
  Round decide(Field field, std::vector<UnitIndex>& scratch);
  void hash(kernels::Hasher& hasher) const;

 private:
  [[nodiscard]] Id nearest_target(Field field, const Unit& self, std::vector<UnitIndex>& scratch) const;

  UnitIndex index_;
  std::uint32_t phase_;
  float skill_;
  Id target_ = 0;
  Armament arms_;
};

}  // namespace volley::air
