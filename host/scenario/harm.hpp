// The one rule for what a weapon does to a unit. The damage stage applies it, and networks, pilots, gunners
// and `check` ask it before they choose.
#pragma once

#include <cmath>

#include "host/scenario/model.hpp"

namespace volley::scenario {

inline float potency_against(const Weapon& weapon, std::size_t armour_class) {
  return weapon.potency_against.empty() ? weapon.potency : weapon.potency_against[armour_class];
}

/// The same for a weapon together with its pieces.
inline float strongest_against(const Weapon& weapon, std::size_t armour_class) {
  return weapon.strongest.empty() ? potency_against(weapon, armour_class) : weapon.strongest[armour_class];
}

/// The hit points that a hit takes, which may be negative. `share` is less than 1 for a blast at a distance.
inline float harm_of(const Weapon& weapon, const UnitType& type, float share = 1) {
  return potency_against(weapon, type.armour_class) * share - type.mitigation;
}

/// It is of some use against the type, by itself or through its effects.
inline bool can_hurt(const Weapon& weapon, const UnitType& type) {
  return weapon.hinders || strongest_against(weapon, type.armour_class) > type.mitigation;
}

/// What it takes to put a target out of the fight. It is all 0 for one that crews and networks simply fire at
/// until it falls: a projectile with no hit points, or a unit with 100 and neither a class of armour nor a
/// shield.
struct Toughness {
  float points = 0;
  float shield = 0;

  explicit operator bool() const { return points > 0; }
};

/// The hit points that a hit is expected to take. `type` is null for a projectile.
inline float expected_harm(const Weapon& weapon, const UnitType* type) {
  return type != nullptr ? strongest_against(weapon, type->armour_class) - type->mitigation : weapon.potency;
}

/// Enough hits would put the target out of the fight.
inline bool can_finish(const Weapon& weapon, const UnitType* type, const Toughness& target) {
  return (type == nullptr && !target) ||
         (expected_harm(weapon, type) > 0 && (target.shield == 0 || weapon.potency > 0));
}

/// 1 for a weapon that cannot finish it.
inline int hits_needed(const Weapon& weapon, const UnitType* type, const Toughness& target) {
  if (!target || !can_finish(weapon, type, target)) return 1;
  const auto hits = [](float amount, float each) { return std::ceil(amount / greater(each, 1e-3F) - 1e-4F); };
  return static_cast<int>(bounded(
      hits(target.shield, weapon.potency) + greater(hits(target.points, expected_harm(weapon, type)), 1.0F),
      1.0F, 1e6F));
}

/// A bit for each team that a team's blasts, flak and stuns reach.
inline std::uint32_t teams_hurt_by(const Model& model, int team) {
  return model.friendly_fire ? ~0U : model.enemies_of(team);
}

}  // namespace volley::scenario
