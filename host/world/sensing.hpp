#pragma once

#include <span>
#include <vector>

#include "host/world/field_state.hpp"
#include "host/world/scan.hpp"

namespace volley::world {

/// One world's part in a scan: its radars, and its shots that are searching for a new target. The kernels
/// look for projectiles. Aircraft are on the host, and are looked for here by the same rules.
class Scan {
 public:
  ScanPlan plan;

  /// Adds the plan's beams and the searching seekers to the batch's sweep.
  void ask(FieldState& state, std::uint32_t world, kernels::Sweep& sweep);
  /// Takes this world's contacts, in order of probe and then id. Locks seekers on what they found.
  std::span<const Sighting> answer(FieldState& state, const kernels::Sweep& sweep,
                                   std::span<const kernels::Contact> contacts);

  [[nodiscard]] std::uint32_t end_probe() const { return end_probe_; }

 private:
  void sight_aircraft(FieldState& state, const kernels::Sweep& sweep);
  void retarget(FieldState& state, const kernels::Sweep& sweep, std::span<const kernels::Contact> contacts);

  std::uint32_t first_probe_ = 0;
  std::uint32_t end_probe_ = 0;
  std::vector<Id> seekers_;  ///< Their probes follow the beams'.
  std::vector<Sighting> sightings_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked_;
  std::vector<std::uint32_t> held_by_;  ///< For each unit, a bit for each team that holds it.
};

}  // namespace volley::world
