#include "host/units/type_rules.hpp"

namespace volley::units {
namespace {

using scenario::SeekerKind;
using scenario::SlotTargets;

static_assert(scenario::max_teams <= kernels::most_teams);

SlotKind natural_kind(const scenario::Weapon& weapon) {
  if (weapon.flight == scenario::Flight::beam) return SlotKind::gun;
  if (weapon.path || weapon.flight != scenario::Flight::arc) return SlotKind::missile;
  if (weapon.boost_thrust > 0 && weapon.boost_time > 0) return SlotKind::rocket;
  return weapon.speed > 0 ? SlotKind::gun : SlotKind::bomb;
}

SlotTargets natural_targets(const scenario::Weapon& weapon, SlotKind kind) {
  if (kind == SlotKind::gun || weapon.path) return SlotTargets::both;
  if (weapon.flight != scenario::Flight::homing) return SlotTargets::ground;
  if (weapon.seeker.kind == SeekerKind::none) return SlotTargets::both;
  const bool for_aircraft = weapon.seeker.kind == SeekerKind::heat || weapon.seeker.kind == SeekerKind::radar;
  return for_aircraft ? SlotTargets::air : SlotTargets::ground;
}

/// What decides whether a weapon can hurt a type: its class of armour, and its mitigation.
using Protection = std::pair<std::size_t, float>;

/// Types that share a kind cannot be told apart by the index, so kinds are dealt out by protection.
class Kinds {
 public:
  explicit Kinds(const scenario::Model& model) {
    for (const scenario::UnitType& type : model.types) all_.emplace_back(type.armour_class, type.mitigation);
    std::sort(all_.begin(), all_.end());
    all_.erase(std::unique(all_.begin(), all_.end()), all_.end());
    stride_ = (all_.size() + tuned_kind - 1) / tuned_kind;
  }

  [[nodiscard]] std::uint8_t of(const scenario::UnitType& type) const {
    const auto place = std::ranges::lower_bound(all_, Protection{type.armour_class, type.mitigation});
    return static_cast<std::uint8_t>(static_cast<std::size_t>(place - all_.begin()) / stride_);
  }

  /// A bit for each kind of which the weapon can hurt some type, or with `hurt` false, cannot.
  [[nodiscard]] std::uint32_t facing(const scenario::Weapon& weapon, bool hurt) const {
    std::uint32_t kinds = 1U << tuned_kind;
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (hurt == (weapon.hinders || scenario::strongest_against(weapon, all_[i].first) > all_[i].second))
        kinds |= 1U << (i / stride_);
    }
    return kinds;
  }

 private:
  std::vector<Protection> all_;
  std::size_t stride_ = 1;
};

Mount make_mount(const scenario::Model& model, const scenario::SlotSpec& spec, const Kinds& kinds) {
  if (!spec.weapon) return {.spec = &spec};
  const scenario::Weapon& weapon = model.weapons[spec.weapon.index];
  const SlotKind kind = spec.kind.value_or(natural_kind(weapon));
  const SlotTargets against = spec.against.value_or(natural_targets(weapon, kind));
  return {.spec = &spec,
          .weapon = &weapon,
          .kind = kind,
          .against = against,
          .solved = kind != SlotKind::bomb && !weapon.path && weapon.flight <= scenario::Flight::ballistic &&
                    (kind != SlotKind::gun || weapon.arc == scenario::Arc::high),
          .range = weapon.range > 0 ? lesser(spec.range, weapon.range) : spec.range,
          .cone_cosine = cos_degrees(spec.cone),
          .sorts = (against != SlotTargets::ground ? bit_of(Sort::air) : 0) |
                   (against != SlotTargets::air ? surface_sorts : 0),
          .kinds = kinds.facing(weapon, true),
          .proof_kinds = kinds.facing(weapon, false) | 1U << disabled_kind};
}

Sort sort_of(const scenario::UnitType& type) {
  if (type.domain == Domain::air) return Sort::air;
  return type.radar || !type.launchers.empty() ? Sort::air_defence : Sort::ground;
}

}  // namespace

std::vector<TypeRules> make_type_rules(const scenario::Model& model, bool tuned) {
  const Kinds kinds(model);
  std::vector<TypeRules> all;
  all.reserve(model.types.size());
  for (const scenario::UnitType& type : model.types) {
    TypeRules& rules = all.emplace_back(
        TypeRules{.spec = &type,
                  .domain = type.domain,
                  .sort = sort_of(type),
                  .kind = tuned ? tuned_kind : kinds.of(type),
                  .tough = type.hit_points != 100 || type.armour_class != 0 || type.shield.has_value(),
                  .keeps_facing = type.domain == Domain::ground && type.radar && type.radar->arc < 360,
                  .disabled_at = type.disabled_at,
                  .radius = type.radius,
                  .echo = type.signature / (1 + type.jamming),
                  .model = &model});
    for (const scenario::SlotSpec& spec : type.slots) {
      rules.mounts.push_back(make_mount(model, spec, kinds));
      // Other teams' kinds are those of the scenario's own numbers.
      if (tuned) {
        rules.mounts.back().kinds = working_kinds;
        rules.mounts.back().proof_kinds = ~0U;
      }
      rules.has_bombs = rules.has_bombs || rules.mounts.back().kind == SlotKind::bomb;
      rules.armed = rules.armed || (spec.weapon && spec.ammo > 0);
    }
  }
  return all;
}

}  // namespace volley::units
