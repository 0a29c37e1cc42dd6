// What stories, pages and exports need from the scenario that a recording holds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/record/recording.hpp"
#include "volley/command.hpp"

namespace volley::story {

enum class ShotShape : std::uint8_t { missile, rocket, bomb, shell, bullet, beam };
enum class GroundShape : std::uint8_t { vehicle, air_defence, building, infantry, armour };

struct WeaponFacts {
  bool tracked = true;  ///< It is of a class that radars track.
  ShotShape shape = ShotShape::missile;
};

struct AuraFacts {
  std::string kind;
  float radius = 0;
};

struct TypeFacts {
  GroundShape shape = GroundShape::vehicle;  ///< It means nothing for an aircraft or a ship.
  float hit_points = 100;
  float shield_radius = 0;
  std::vector<AuraFacts> auras;
};

struct CloudFacts {
  Place centre;  ///< With no height it lies on the ground.
  float radius = 0;
  float thickness = 0;
};

/// The lists are in the order of the recording's own lists of names.
struct ScenarioFacts {
  /// False if the scenario has keys from a later release. Everything else then has its default.
  bool known = false;
  std::vector<WeaponFacts> weapons;
  std::vector<TypeFacts> types;
  std::vector<std::uint32_t> enemies;  ///< For each team, a bit for each team that it fights.
  std::vector<CloudFacts> clouds;

  [[nodiscard]] WeaponFacts weapon(std::uint16_t number) const {
    return number < weapons.size() ? weapons[number] : WeaponFacts{};
  }
};

/// Throws InputError if the recording names more teams than a battle can have.
ScenarioFacts scenario_facts(const record::Recording& recording);

}  // namespace volley::story
