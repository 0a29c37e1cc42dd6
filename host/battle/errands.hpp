#pragma once

#include <span>
#include <vector>

#include "host/battle/core.hpp"
#include "host/defence/network.hpp"

namespace volley::battle {

/// A unit on the surface is within a spotter's range, and no ground hides it.
bool in_spotters_view(const units::Field& field, const units::Unit& spotter, const units::Unit& enemy);

/// What units do for the artillery with their own eyes and wheels: spotting, and moving after a raid.
class Errands {
 public:
  explicit Errands(Core& core) : core_(core) {}

  /// Has a spotter start looking in this tick.
  void start_spotting(units::Row row);
  /// Has a raid's shooter move once it has fired the last shot.
  void move_after(const scenario::RaidSpec& raid, double start);

  [[nodiscard]] std::uint32_t next_tick() const {
    return core_.state.errands.empty() ? state::never : core_.state.errands.front().tick;
  }
  /// Runs those that are due. `networks` are by team.
  void run(std::span<defence::Network> networks, kernels::Tasks& tasks);

  /// Throws state::Fault if the errands of a save do not match its units.
  void check() const;

 private:
  /// The enemies on which one team's spotters, with one safe distance, could call fire in this tick. Sifting
  /// them once spares each spotter in a crowd from trying every enemy in turn.
  struct Targets {
    std::uint8_t team = 0;
    float safe_distance = 0;
    std::vector<units::Row> rows;
    kernels::SpaceIndex index;
  };

  void plan(const Errand& errand);
  [[nodiscard]] bool worth_a_call(const defence::Network& network, const units::Unit& spotter,
                                  units::Row row) const;
  Targets& targets_for(const defence::Network& network, const units::Unit& spotter, kernels::Tasks& tasks);
  void index(Targets& targets, kernels::Tasks& tasks) const;
  void spot(defence::Network& network, const units::Unit& spotter, kernels::Tasks& tasks);

  Core& core_;
  std::vector<Targets> targets_;
  std::size_t targets_in_use_ = 0;
  std::size_t tried_ = 0;  ///< How many enemies spotters have tried one by one in this tick.
};

}  // namespace volley::battle
