#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/backend.hpp"
#include "kernels/hasher.hpp"
#include "kernels/slot_table.hpp"
#include "kernels/space_index.hpp"

namespace volley::kernels {

/// A made-up battle that needs nothing outside this folder and uses every kernel: every motion, hills,
/// moving bodies, radars, interceptors, orders, beams, domes, cues and flak. Back ends are compared and timed
/// on it.
class Drill {
 public:
  struct Setup {
    std::uint32_t projectiles = 4000;
    std::uint32_t worlds = 3;
    /// Starts everything high and far from its target, with no fuzzy paths or flak, to time flight alone.
    bool flight_only = false;
  };

  Drill(Backend& backend, const Setup& setup);

  /// One whole tick.
  void step();
  /// Covers every note and reading so far, and the projectiles still flying.
  [[nodiscard]] std::uint64_t hash();

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// How many notes of each Happening there have been.
  [[nodiscard]] const std::vector<std::uint32_t>& happenings() const { return happenings_; }

 private:
  [[nodiscard]] float random(Id id, std::uint32_t draw) const;
  void launch_raid(const Setup& setup);
  Spawn& add_spawn(std::uint32_t profile, std::uint32_t world, std::uint32_t team);
  void move_bodies();
  void scan();
  void burst();
  void apply();
  void settle();

  Backend& backend_;
  bool with_flak_;
  Scene scene_;
  SlotTable slots_;
  Edits edits_;
  Sweep sweep_;
  std::vector<Note> notes_;
  std::vector<Reading> readings_;
  std::vector<Slot> slot_of_;  ///< By id.
  std::vector<std::uint32_t> happenings_;
  std::vector<Body> bodies_;  ///< Every world has the same.
  SpaceIndex index_;
  std::vector<Body> domes_;
  SpaceIndex dome_index_;
  Sweep bursts_;
  Hasher history_;
};

}  // namespace volley::kernels
