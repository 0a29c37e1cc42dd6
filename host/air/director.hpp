#pragma once

#include <optional>
#include <vector>

#include "host/air/strikes.hpp"
#include "host/air/waves.hpp"

namespace volley::air {

/// The opponent that a scenario's [director] table describes.
class Director {
 public:
  Director(Field field, const scenario::DirectorSpec& spec);

  /// It may spawn units, which invalidates references to units and pilots.
  void decide(Field field, Crews& crews);
  void move(Field field) { troops_.move(field); }
  void hash(kernels::Hasher& hasher) const;

 private:
  void admit(Field field, Unit& member);
  void update_group(Field field);
  [[nodiscard]] Vec3 group_position(Field field) const;
  void emplace_defences(Field field, Crews& crews);

  const scenario::DirectorSpec* spec_;
  std::vector<UnitIndex> group_;  ///< Its members that are still working and have not escaped.
  std::size_t units_seen_ = 0;
  std::vector<std::uint32_t> emplacements_;  ///< Those still to come, the next one last.
  Waves waves_;
  Troops troops_;
  std::optional<Strikes> strikes_;
};

}  // namespace volley::air
