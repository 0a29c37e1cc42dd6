#include "analysis/story/scenario_facts.hpp"

#include <algorithm>
#include <array>

#include "host/scenario/model.hpp"
#include "volley/scenario.hpp"

namespace volley::story {
namespace {

ShotShape shape_of(const scenario::Weapon& weapon) {
  if (weapon.flight == scenario::Flight::beam) return ShotShape::beam;
  if (weapon.flight != scenario::Flight::arc) return ShotShape::missile;
  if (weapon.boost_thrust > 0 && weapon.boost_time > 0) return ShotShape::rocket;
  if (weapon.speed == 0) return ShotShape::bomb;
  const bool small = weapon.threat_class == scenario::ThreatClass::none && weapon.blast_radius == 0;
  return small ? ShotShape::bullet : ShotShape::shell;
}

/// A scenario does not say what a type looks like, so this goes by what it can do.
GroundShape shape_of(const scenario::UnitType& type) {
  constexpr float walking_speed = 5;
  constexpr float tank_mitigation = 20;
  if (type.radar || !type.launchers.empty()) return GroundShape::air_defence;
  if (type.speed == 0) return GroundShape::building;
  if (type.radius <= 1 && type.speed <= walking_speed) return GroundShape::infantry;
  return type.mitigation >= tank_mitigation ? GroundShape::armour : GroundShape::vehicle;
}

TypeFacts facts_of(const scenario::UnitType& type) {
  constexpr std::array aura_names{"jam", "repair", "resupply"};
  TypeFacts facts{shape_of(type), type.hit_points, type.shield ? type.shield->radius : 0};
  for (const scenario::AuraSpec& aura : type.auras) {
    facts.auras.push_back({aura_names.at(static_cast<std::size_t>(aura.kind)), aura.radius});
  }
  return facts;
}

void learn_facts(const Scenario& restored, const record::RecordingInfo& info, ScenarioFacts& facts) {
  if (restored.weapons() != info.weapons || restored.types() != info.types || restored.teams() != info.teams)
    return;
  const scenario::Model& model = restored.model();
  facts.known = true;
  std::ranges::transform(model.weapons, facts.weapons.begin(), [](const scenario::Weapon& weapon) {
    return WeaponFacts{weapon.threat_class != scenario::ThreatClass::none, shape_of(weapon)};
  });
  std::ranges::transform(model.types, facts.types.begin(), facts_of);
  for (std::size_t team = 0; team < facts.enemies.size(); ++team) {
    facts.enemies[team] &= model.enemies_of(static_cast<int>(team));
  }
  for (const scenario::CloudSpec& cloud : model.world.cloud) {
    facts.clouds.push_back({cloud.position, cloud.radius, cloud.thickness});
  }
}

}  // namespace

ScenarioFacts scenario_facts(const record::Recording& recording) {
  const record::RecordingInfo& info = recording.info();
  if (info.teams.size() > scenario::max_teams) {
    throw InputError(recording.path() + ": the file is damaged: /names/teams is too long");
  }
  ScenarioFacts facts;
  facts.weapons.resize(info.weapons.size());
  facts.types.resize(info.types.size());
  const std::uint32_t every_team = (1U << info.teams.size()) - 1;
  for (std::size_t team = 0; team < info.teams.size(); ++team)
    facts.enemies.push_back(every_team & ~(1U << team));
  try {
    learn_facts(Scenario::restore(info.scenario, info.terrain), info, facts);
  } catch (const InputError&) {
    facts.known = false;
  }
  return facts;
}

}  // namespace volley::story
