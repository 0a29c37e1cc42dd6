// What is worked out once from each unit type.
#pragma once

#include <vector>

#include "host/scenario/harm.hpp"
#include "kernels/space_index.hpp"

namespace volley::units {

using kernels::Sort;
using scenario::SlotKind;

/// One of a type's weapon slots, with its defaults filled in.
struct Mount {
  const scenario::SlotSpec* spec = nullptr;
  const scenario::Weapon* weapon = nullptr;  ///< Null in an empty slot.
  SlotKind kind = SlotKind::gun;
  scenario::SlotTargets against = scenario::SlotTargets::both;
  bool solved = false;  ///< Its rounds take their elevation from a firing table, as rockets and mortars do.
  float range = 0;
  float cone_cosine = -1;
  /// The Sorts that it is fired at, and the kinds of body that it might hurt, as a bit for each.
  std::uint32_t sorts = 0;
  std::uint32_t kinds = 0;
  std::uint32_t proof_kinds = 0;  ///< Those that it might not hurt.
};

/// In the space index a working unit's kind follows from its type. Every disabled unit is of this kind.
inline constexpr std::uint8_t disabled_kind = 31;
/// Every type that a team has tuned is of this kind, which every search for targets includes.
inline constexpr std::uint8_t tuned_kind = 30;
inline constexpr std::uint32_t working_kinds = ~(1U << disabled_kind);

constexpr std::uint32_t bit_of(Sort sort) { return 1U << static_cast<unsigned>(sort); }
inline constexpr std::uint32_t surface_sorts = bit_of(Sort::air_defence) | bit_of(Sort::ground);

struct TypeRules {
  const scenario::UnitType* spec = nullptr;
  Domain domain = Domain::ground;
  Sort sort = Sort::ground;
  std::uint8_t kind = 0;
  bool armed = false;  ///< It starts with ammunition.
  bool has_bombs = false;
  bool tough = false;         ///< Those who fire at it work out its Toughness.
  bool keeps_facing = false;  ///< A sector radar faces where its operator chose, whichever way it drives.
  float disabled_at = 0;
  float radius = 0;
  float echo = 0;  ///< The share of a radar's range at which it is seen.
  std::vector<Mount> mounts;
  const scenario::Model* model = nullptr;
};

/// One for each of the model's types.
std::vector<TypeRules> make_type_rules(const scenario::Model& model, bool tuned);

}  // namespace volley::units
