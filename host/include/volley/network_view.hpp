// What a team's air-defence network knows and shows its operator.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "volley/vec3.hpp"

namespace volley {

struct TrackView {
  Id id = 0;
  const char* track_class = "UNK";  ///< AIR, NCT, UNK, CM/PGM, RAM or TBM.
  Vec3 position;
  Vec3 velocity;
  bool firm = false;
  bool self_defence = false;
  int missiles = 0;  ///< In flight at it.
  std::optional<float> time_to_last_launch;
  std::optional<float> time_of_fall;  ///< Ballistic tracks only.
};

struct MissileView {
  Id id = 0;
  Id track = 0;
  Vec3 position;
  const char* phase = "away";  ///< away, linked, link_lost, illuminated or active.
  float time_to_go = 0;
};

struct StockView {
  std::uint16_t weapon = 0;
  int loaded = 0;   ///< On launchers.
  int reserve = 0;  ///< Waiting to be loaded.
};

/// A call for fire that no artillery has taken yet.
struct MissionView {
  Vec3 point;
  int rounds = 0;         ///< 0 for the artillery's own salvo.
  bool in_reach = false;  ///< Some working artillery has the range and the rounds for it.
};

struct NetworkView {
  /// booting, scanning, weapons_free, hooked, engaging, waiting_for_launcher, saturated, holding or stopped.
  const char* state = "stopped";
  std::array<std::string, 3> status;  ///< The three status lines.
  std::vector<TrackView> tracks;      ///< Most urgent first.
  std::vector<MissileView> missiles;
  std::vector<StockView> stocks;
  std::vector<std::pair<std::string, bool>> switches;  ///< The doctrine's operator switches.
  bool hold_fire = false;                              ///< Every command post is holding fire.
  int channels_in_use = 0;
  int channels = 0;
  std::vector<MissionView> missions;  ///< The fire-support queue, oldest first.
};

}  // namespace volley
