#pragma once

#include <span>
#include <vector>

#include "host/shots/shots.hpp"
#include "host/units/radar.hpp"
#include "kernels/buckets.hpp"

namespace volley::shots {

/// One world's part in a scan: its radars, and its shots that are searching for a new target.
class Scan {
 public:
  explicit Scan(Shots& shots) : shots_(shots) {}

  /// The networks fill this in before ask().
  units::ScanPlan plan;

  /// Adds the plan's radars to the batch's sweep, and the searching seekers if it is their turn.
  void ask(std::uint32_t world, std::uint32_t scan_number, bool with_seekers, kernels::Sweep& sweep);
  /// Takes what the kernels found for each of the sweep's probes, adds the aircraft, and locks seekers on
  /// what they found.
  void answer(const kernels::Sweep& sweep, kernels::Buckets<kernels::Reading>& readings,
              kernels::Tasks& tasks);
  /// What one of the plan's passes saw, in order of target.
  [[nodiscard]] std::span<const units::Sighting> sightings(std::size_t pass) const {
    return sightings_[pass];
  }
  [[nodiscard]] const state::Plot& plot_of(const units::Sighting& sighting) const {
    return plots_[sighting.plot];
  }

 private:
  void ask_seekers(std::uint32_t world, kernels::Sweep& sweep);
  void mark_known(std::uint32_t world, kernels::Sweep& sweep) const;
  void gather_sightings(std::size_t pass, const kernels::Probe& probe, std::span<kernels::Reading> readings,
                        std::uint32_t first_plot, std::uint32_t worker);
  [[nodiscard]] Id nearest_in_cone(const kernels::Probe& probe, const state::ShotRow& shot) const;

  Shots& shots_;
  std::uint32_t first_probe_ = 0;
  std::vector<Id> seekers_;  ///< Their probes follow the radars'.
  units::AircraftSearch aircraft_;
  std::vector<state::Plot> plots_;  ///< One for each aircraft, and then one for each reading.
  std::vector<std::vector<units::Sighting>> sightings_;
};

}  // namespace volley::shots
