// The rules from which a designer composes a roster: armour, effects, shields, auras and alliances.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/scenario/fields.hpp"

namespace volley::scenario {

inline constexpr double max_hit_points = 1e7;
inline constexpr std::size_t max_effects = 8;
inline constexpr std::size_t max_auras = 8;

VOLLEY_CHOICE(Moment, time, near, apex, impact, shot_down)
VOLLEY_CHOICE(AuraKind, jam, repair, resupply)

// clang-format off
/// What an effect can do, as X(name, the keys that it needs, the others that it reads). Each is carried out by
/// the function of that name in host/shots/effects/.
#define VOLLEY_DEEDS(X) \
  X(split, "weapon", "count cone") \
  X(flak, "radius", "") \
  X(stun, "radius seconds", "") \
  X(spawn, "type", "count")

#define VOLLEY_DEED(name, needs, takes) name,
enum class Deed : std::uint8_t { VOLLEY_DEEDS(VOLLEY_DEED) };
#undef VOLLEY_DEED
#define VOLLEY_DEED(name, needs, takes) #name ", "
constexpr std::string_view choice_names(Deed /*unused*/) { return VOLLEY_DEEDS(VOLLEY_DEED); }
#undef VOLLEY_DEED

#define VOLLEY_EFFECT_FIELDS(F) \
  F(Moment, on, Moment::impact, any.needed(), "When it goes off: at a `time` after launch, `near` its aim, at the `apex` where it starts to fall, on `impact`, or when it is `shot_down`.") \
  F(float, after, 0, within(0, 3600), "For `time`: seconds from launch.") \
  F(float, within_, 0, within(0, 1e5), "For `near`: the distance from its aim or target, wm.") \
  F(Deed, do_, Deed::split, any.needed(), "What it does: `split` into other shots, hurt projectiles with `flak`, `stun` units, or `spawn` units.") \
  F(WeaponRef, weapon, {}, any, "For `split`: what the pieces are. They leave at its `speed`, or at their parent's if that is 0.") \
  F(int, count, 1, within(1, 1000), "For `split` and `spawn`: how many.") \
  F(float, cone, 10, within(0, 180), "For `split`: the most degrees by which a piece leaves its parent's course.") \
  F(float, radius, 0, within(0, 1e4), "For `flak` and `stun`: how far it reaches, wm.") \
  F(float, seconds, 0, within(0, 3600), "For `stun`: how long it lasts.") \
  F(TypeRef, type, {}, any, "For `spawn`: what it leaves.") \
  F(bool, ends, false, any, "The shot expires afterwards. One that splits always does.")
struct EffectSpec { VOLLEY_TABLE(VOLLEY_EFFECT_FIELDS) };

#define VOLLEY_SHIELD_FIELDS(F) \
  F(float, radius, 30, within(0.1, 1e4).needed(), "Of the sphere round the unit, wm.") \
  F(float, strength, 100, within(0.001, 1e9).needed(), "Each shot or blast that it stops costs it that shot's potency.") \
  F(float, recharge, 0, within(0, 1e9), "Strength regained each second.") \
  F(float, restart, 0.25F, within(0.001, 1), "Once at zero, it is down until it has regained this share of its strength.")
struct ShieldSpec { VOLLEY_TABLE(VOLLEY_SHIELD_FIELDS) };

#define VOLLEY_AURA_FIELDS(F) \
  F(AuraKind, kind, AuraKind::repair, any.needed(), "What it does to the units of its own team and its allies.") \
  F(float, radius, 30, within(0.1, 1e5).needed(), "How far it reaches, wm.") \
  F(float, amount, 1, within(0.001, 1e7), "For `jam`, what is added to their `jamming`. For `repair`, hit points a second. For `resupply`, rounds a second for each slot, launcher and artillery piece.") \
  F(bool, itself, false, any, "It also acts on the unit that has it.")
struct AuraSpec { VOLLEY_TABLE(VOLLEY_AURA_FIELDS) };

// These lists are spliced into [weapon.NAME], [type.NAME] and the top level.
#define VOLLEY_ROSTER_WEAPON_FIELDS(F) \
  F(NamedNumbers, versus, {}, within(0, 1000), "Multiplies its potency against each class of `armour`, as in `{ heavy = 0.5 }`. It is 1 for a class that is left out.") \
  F(float, hit_points, 0, within(0, max_hit_points), "The potency that interceptors and flak must add up to before it is shot down. With 0, any hit does it.") \
  F(std::vector<EffectSpec>, effects, {}, any, "Up to eight things that it does in flight or as it ends. Each happens once.") \
  F(double, cost, 0, within(0, 1e12), "Added to its team's `spent` at each launch. The pieces of a split are free.")
#define VOLLEY_ROSTER_TYPE_FIELDS(F) \
  F(float, hit_points, 100, within(0.001, max_hit_points), "The damage that destroys it. `health` is the percentage of these that is left.") \
  F(std::string, armour, {}, any, "The name of its class, which weapons list in `versus`.") \
  F(float, disabled_at, 50, within(0, 99), "At this `health` or less it is disabled. With 0 it fights until it is destroyed.") \
  F(WeaponRef, death_weapon, {}, any, "Goes off where it is destroyed.") \
  F(WeaponRef, contact_weapon, {}, any, "It runs at its enemies, and this goes off and destroys it when it reaches one.") \
  F(float, contact_range, 400, within(0, 1e5), "With a `contact_weapon`: how far away it picks a target for itself, wm.") \
  F(std::optional<ShieldSpec>, shield, {}, any, "Stops enemy shots that cross it inward, and their blasts.") \
  F(std::vector<AuraSpec>, auras, {}, any, "Up to eight things that it does for friends nearby.") \
  F(double, cost, 0, within(0, 1e12), "Added to its team's `lost` when one is destroyed.")
#define VOLLEY_ROSTER_SCENARIO_FIELDS(F) \
  F(std::vector<std::vector<TeamRef>>, allies, {}, any, "Groups of teams that do not fight each other, as in `[[\"blue\", \"green\"]]`.") \
  F(bool, friendly_fire, false, any, "Blasts, flak and stuns also hurt their own team and its allies.")
// clang-format on

struct Model;

/// Works out who fights whom, and checks what single fields cannot, once every name is resolved.
void finish_roster(Model& model);

}  // namespace volley::scenario
