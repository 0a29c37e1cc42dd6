#pragma once

#include <span>
#include <vector>

#include "host/defence/network.hpp"
#include "host/world/field.hpp"
#include "host/world/scan.hpp"
#include "kernels/hasher.hpp"
#include "volley/network_view.hpp"
#include "volley/summary.hpp"

namespace volley::battle {

/// Carries reports from one world to its teams' networks, and their orders back. A value.
class DefenceLink {
 public:
  explicit DefenceLink(world::Field field);

  /// Sees every command after the world has applied its own part. `unit` is null if none is named.
  void obey(world::Field field, const Command& command, world::Unit* unit, std::uint8_t team);
  /// On a scan tick: fills the empty plan with the radars that are on.
  void plan_scan(world::Field field, world::ScanPlan& plan);
  /// The answer to that plan. It comes on every scan tick, even if nothing was seen.
  void receive(world::Field field, std::span<const world::Sighting> sightings);
  /// The decide stage.
  void decide(world::Field field);
  /// The first tick on which `decide` has work, unless a scan, a command or an outcome comes sooner.
  [[nodiscard]] std::uint32_t next_work(const scenario::Model& model) const;
  /// Why a threat that has just come down was not stopped. `seen`: it was once in some radar's view.
  [[nodiscard]] LeakReason verdict(Id threat, std::uint8_t owner, bool seen) const;
  [[nodiscard]] NetworkView view(world::Field field, std::uint8_t team) const;
  void hash(kernels::Hasher& hasher) const;

 private:
  class Wire;

  /// One of a team's units, and where its network lists it.
  struct Member {
    std::uint32_t unit = 0;
    defence::Index site = defence::nowhere;
    defence::Index asset = defence::nowhere;
    bool joined = true;
    bool radar_on = true;
  };

  struct Team {
    defence::Network network;
    std::vector<Member> members;
    std::uint32_t first_beam = 0;  ///< Its part of the present scan.
    std::uint32_t end_beam = 0;
  };

  /// Something that a unit does later, outside the network.
  struct Errand {
    std::uint32_t tick = 0;
    Id unit = 0;
    bool spot = false;  ///< It looks for targets. Otherwise it moves, having fired a raid.
  };

  void enrol(world::Field field, std::uint32_t index);
  /// Tells the networks how their units stand, and switches the radars as they answer.
  void report_units(world::Field field);
  void read_outcomes(world::Field field);
  void set_due();

  void plan_errand(const Errand& errand);
  void plan_move_after(world::Field field, const scenario::RaidSpec& raid, double start);
  void run_errands(world::Field field);
  void spot_targets(world::Field field, const world::Unit& spotter);

  std::vector<Team> teams_;
  std::vector<Errand> errands_;  ///< A heap, soonest first.
  /// The verdicts on threats in flight whose tracks were dropped. No network reads it.
  defence::TokenMap<LeakReason> verdicts_;
  std::uint32_t enrolled_ = 0;
  std::uint32_t roster_version_ = 0;
  bool commanded_ = false;  ///< A unit may have changed since the last report.
  double due_ = 0;

  std::vector<defence::Contact> contacts_;
  std::vector<std::uint32_t> nearby_;
};

}  // namespace volley::battle
