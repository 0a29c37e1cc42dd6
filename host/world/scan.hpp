// A radar scan: what the networks ask the sense stage, and what it answers.
#pragma once

#include <cstdint>
#include <vector>

#include "host/scenario/weapon_fields.hpp"
#include "volley/vec3.hpp"

namespace volley::world {

/// One radar for one scan. It sees enemy projectiles and aircraft that terrain does not hide, out to
/// range * signature / (1 + jamming).
struct Beam {
  Vec3 position;  ///< Of the antenna.
  float heading = 0;
  float range = 0;
  float search_arc = 360;
  float hold_arc = 360;       ///< For the targets in ScanPlan::held.
  float low_height = 25;      ///< Piloted aircraft below this height above the ground are seen at...
  float low_range_share = 1;  ///< ...this share of the range.
  std::uint8_t team = 0;
  std::uint8_t classes = 0xF;  ///< Bit n set: it sees ThreatClass n.
  /// The search reports at most this many. It prefers targets that no beam of the team holds, then those
  /// with at least `least_warning` seconds still to fly, then by class, then the soonest to arrive.
  std::uint32_t search_limit = 100;
  float least_warning = 0;
};

struct Held {
  std::uint32_t beam = 0;
  Id target = 0;
};

struct ScanPlan {
  std::vector<Beam> beams;
  std::vector<Held> held;  ///< Targets that each beam already tracks, and looks at again.
};

/// One beam saw one target. A scan's sightings are in order of beam, then target, with no pair twice.
struct Sighting {
  std::uint32_t beam = 0;
  Id target = 0;
  Vec3 position;
  Vec3 velocity;
  scenario::ThreatClass threat_class = scenario::ThreatClass::air;
  int weapon = -1;  ///< -1 for an aircraft.
};

}  // namespace volley::world
