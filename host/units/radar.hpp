// A radar scan: what the networks ask the sense stage, what it answers, and its search for aircraft.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/units/field.hpp"

namespace volley::units {

/// One radar's search in one scan. It sees enemy projectiles and aircraft that terrain does not hide, out to
/// its range * signature / (1 + jamming).
struct RadarPass {
  const scenario::RadarSpec* radar = nullptr;
  Vec3 antenna;
  float heading = 0;
  float hold_arc = 360;  ///< For the targets that it already holds.
  std::uint8_t team = 0;
  std::uint8_t classes = 0xF;  ///< Bit n set: it sees ThreatClass n.
  /// The search reports at most this many. It prefers targets that no radar of the team holds, then those that
  /// leave time to act, then by class, then the soonest to arrive.
  std::uint32_t search_limit = 100;
  std::uint32_t end_held = 0;  ///< Where its part of ScanPlan::held ends.
};

struct ScanPlan {
  std::vector<RadarPass> passes;
  std::vector<Id> held;  ///< The targets that each pass already tracks and looks at again, in order of id.

  [[nodiscard]] std::span<const Id> held_by(std::size_t pass) const {
    const std::uint32_t first = pass == 0 ? 0 : passes[pass - 1].end_held;
    return std::span(held).subspan(first, passes[pass].end_held - first);
  }
};

/// A radar saw a target.
struct Sighting {
  Id target = 0;
  Vec3 position;
  Vec3 velocity;
  int weapon = -1;  ///< -1 for an aircraft.
  scenario::ThreatClass threat_class = scenario::ThreatClass::air;
  bool among_decoys = false;
};

kernels::Probe probe_for(const RadarPass& pass, std::uint32_t world);

/// The kernels look for projectiles. Aircraft are on the host, and are looked for here by the same rules.
class AircraftSearch {
 public:
  /// Call it once before a scan's searches.
  void prepare(const Field& field, const ScanPlan& plan, std::uint32_t workers);
  /// Appends what one pass sees, in order of id. Each thread gives its own `worker`.
  void search(const Field& field, const ScanPlan& plan, std::size_t number, const kernels::Probe& probe,
              std::uint32_t worker, std::vector<Sighting>& sightings);

 private:
  struct Ranked {
    std::uint64_t rank = 0;
    Row row = 0;
  };
  struct alignas(64) Scratch {
    std::vector<Ranked> ranked;
    std::vector<Row> seen;
  };

  float clearest_ = 0;                    ///< The greatest echo of any live aircraft.
  std::vector<std::uint16_t> held_by_;  ///< For each row, a bit for each team that holds it.
  std::vector<Row> held_rows_;
  std::vector<Scratch> scratch_;
};

}  // namespace volley::units
