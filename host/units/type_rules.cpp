#include "host/units/type_rules.hpp"

namespace volley::units {
namespace {

using scenario::SeekerKind;
using scenario::SlotTargets;

static_assert(scenario::max_teams <= kernels::most_teams);

SlotKind natural_kind(const scenario::Weapon& weapon) {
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

/// Types that share a kind cannot be told apart by the index. They are dealt out by mitigation, which is what
/// decides whether a weapon can hurt them. Returns the least mitigation of each kind.
std::vector<float> kind_mitigations(const scenario::Model& model) {
  std::vector<float> all;
  all.reserve(model.types.size());
  for (const scenario::UnitType& type : model.types) all.push_back(type.mitigation);
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::vector<float> least;
  const std::size_t stride = (all.size() + disabled_kind - 1) / disabled_kind;
  for (std::size_t i = 0; i < all.size(); i += stride) least.push_back(all[i]);
  return least;
}

Mount make_mount(const scenario::Model& model, const scenario::SlotSpec& spec,
                 std::span<const float> mitigations) {
  if (!spec.weapon) return {.spec = &spec};
  const scenario::Weapon& weapon = model.weapons[spec.weapon.index];
  const SlotKind kind = spec.kind.value_or(natural_kind(weapon));
  const SlotTargets against = spec.against.value_or(natural_targets(weapon, kind));
  const auto kinds_hurt = std::ranges::lower_bound(mitigations, weapon.potency) - mitigations.begin();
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
          .kinds = (1U << kinds_hurt) - 1};
}

Sort sort_of(const scenario::UnitType& type) {
  if (type.domain == Domain::air) return Sort::air;
  return type.radar || !type.launchers.empty() ? Sort::air_defence : Sort::ground;
}

}  // namespace

std::vector<TypeRules> make_type_rules(const scenario::Model& model) {
  const std::vector<float> mitigations = kind_mitigations(model);
  std::vector<TypeRules> all;
  all.reserve(model.types.size());
  for (const scenario::UnitType& type : model.types) {
    const auto kind = std::ranges::upper_bound(mitigations, type.mitigation) - mitigations.begin() - 1;
    TypeRules& rules = all.emplace_back(
        TypeRules{.spec = &type,
                  .domain = type.domain,
                  .sort = sort_of(type),
                  .kind = static_cast<std::uint8_t>(kind),
                  .keeps_facing = type.domain == Domain::ground && type.radar && type.radar->arc < 360,
                  .disabled_at = type.disabled_at,
                  .radius = type.radius,
                  .echo = type.signature / (1 + type.jamming)});
    for (const scenario::SlotSpec& spec : type.slots) {
      rules.mounts.push_back(make_mount(model, spec, mitigations));
      rules.has_bombs = rules.has_bombs || rules.mounts.back().kind == SlotKind::bomb;
      rules.armed = rules.armed || (spec.weapon && spec.ammo > 0);
    }
  }
  return all;
}

}  // namespace volley::units
