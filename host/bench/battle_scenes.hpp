// The battles that `volley bench battle` times. Tests fight the same ones.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "volley/scenario.hpp"

namespace volley::bench {

/// The least size at which every scene has all its kinds of unit, on both teams.
inline constexpr int least_scene_size = 20;

struct BattleScene {
  std::string_view name;
  std::string_view about;
  std::string_view counts;  ///< What the size is a number of.
  int size;                 ///< The smaller of the two sizes that are timed.
  int warm_up;              ///< Seconds until the fighting is under way. The rest of the battle is timed.
  Scenario (*build)(int size);
};

/// Those that are fought when none is named.
std::span<const BattleScene> battle_scenes();

/// Every scene's name, with commas between.
std::string battle_scene_names();

/// Throws InputError, which lists the names, if there is no such scene.
const BattleScene& battle_scene(std::string_view name);

}  // namespace volley::bench
