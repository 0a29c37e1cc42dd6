// A radar scan: what the networks ask the sense stage, what it answers, and its search for aircraft.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/state/plot.hpp"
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
  /// The search reports at most this many. It prefers targets that no radar of the team holds, then those
  /// that leave time to act, then by class, then the soonest to arrive.
  std::uint32_t search_limit = 100;
  std::uint32_t end_held = 0;  ///< Where its part of ScanPlan::held ends.
};

/// A target that a team tracks, though perhaps with no radar that is in this scan.
struct Known {
  Id target = 0;
  std::uint8_t team = 0;
};

struct ScanPlan {
  std::vector<Known> known;  ///< In order of team.
  std::vector<RadarPass> passes;
  std::vector<Id> held;  ///< The targets that each pass already tracks and looks at again, in order of id.

  [[nodiscard]] std::uint32_t first_held(std::size_t pass) const {
    return pass == 0 ? 0 : passes[pass - 1].end_held;
  }
  [[nodiscard]] std::span<const Id> held_by(std::size_t pass) const {
    return std::span(held).subspan(first_held(pass), passes[pass].end_held - first_held(pass));
  }
};

/// A radar saw a target.
struct Sighting {
  Id target = 0;
  std::uint32_t plot = 0;  ///< Its place among the scan's plots.
};

kernels::Probe probe_for(const RadarPass& pass, std::uint32_t world);

/// The kernels look for projectiles. Aircraft are on the host, and are looked for here by the same rules.
class AircraftSearch {
 public:
  /// Call it once before a scan's searches. It starts the scan's plots with one for each aircraft.
  void prepare(const Field& field, const ScanPlan& plan, std::uint32_t workers,
               std::vector<state::Plot>& plots);
  /// Appends what one pass sees, in order of id. Each thread gives its own `worker`.
  void search(const Field& field, const ScanPlan& plan, std::size_t number, const kernels::Probe& probe,
              std::uint32_t worker, std::vector<Sighting>& sightings);

 private:
  /// All that a radar needs to know of one aircraft, gathered once for all the radars.
  struct Aircraft {
    Id id = 0;
    Vec3 position;
    float height = 0;  ///< Above the ground.
    float echo = 0;
    Row row = 0;
    std::uint16_t held_by = 0;  ///< A bit for each team that holds it.
  };
  struct Ranked {
    std::uint64_t rank = 0;
    std::uint32_t number = 0;
  };
  struct alignas(64) Scratch {
    std::vector<Ranked> found;
    std::vector<std::uint64_t> seen;  ///< A bit for each aircraft. All are clear between searches.
  };

  void find_in_sector(const Field& field, const RadarPass& pass, const kernels::Probe& probe,
                      std::vector<Ranked>& found) const;

  std::vector<Aircraft> aircraft_;      ///< The live ones, in order of id.
  std::vector<std::uint32_t> numbers_;  ///< By row, a live aircraft's place among them.
  std::vector<std::uint32_t> held_;     ///< For each of ScanPlan::held, that place or no_row.
  float clearest_ = 0;                  ///< Their greatest echo.
  std::vector<Scratch> scratch_;
};

}  // namespace volley::units
