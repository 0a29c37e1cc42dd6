#pragma once

#include <span>
#include <vector>

#include "host/battle/core.hpp"
#include "host/battle/errands.hpp"
#include "host/shots/resolve.hpp"
#include "host/shots/scan.hpp"

namespace volley::battle {

/// What an interceptor tells its network of its own fate.
defence::MissileNews news_of(const state::Outcome& outcome);

/// Gives each team's network its reports, and runs it.
class Networks {
 public:
  explicit Networks(Core& core);

  /// Tells the networks how their units stand, and switches the radars as they answer. With a `beat`, only
  /// the sites that scan on it report.
  void report_units(std::optional<std::uint32_t> beat = {});
  void use_rules(std::uint8_t team, const defence::Rules& rules) { networks_[team].use_rules(rules); }
  /// Makes sites of the units that have been spawned since this was last called.
  void enrol_new_units();
  /// A unit that has been enrolled now belongs to another team.
  void hand_over(const units::Unit& unit, std::uint8_t from) {
    networks_[unit.team()].take_over(core_.forces.time(), unit.id(), networks_[from].state());
    carry_out_orders(unit.team());
  }
  void set_rounds(const units::Unit& unit, int rounds) {
    networks_[unit.team()].set_rounds(core_.forces.time(), unit.id(), rounds);
    carry_out_orders(unit.team());
  }
  void resupply(const units::Unit& unit, int rounds) {
    networks_[unit.team()].resupply(core_.forces.time(), unit.id(), rounds);
  }
  void set_switch(std::uint8_t team, std::size_t number, bool on);
  void order_fire(std::uint8_t team, const Vec3& point, int rounds);

  /// Whether any network scans on that tick of the scan period.
  [[nodiscard]] bool scan_on(std::uint32_t beat) const;
  /// On a scan tick: fills the plan with the radars that are on, and whose beat it is.
  void plan_scan(units::ScanPlan& plan);
  /// The answer to that plan. It comes on every scan tick, even if nothing was seen.
  void receive(const shots::Scan& scan, kernels::Tasks& tasks);
  /// The decide stage.
  void decide(kernels::Tasks& tasks);
  /// The first tick on which `decide` has work, unless a scan, a command or an outcome comes sooner.
  [[nodiscard]] std::uint32_t next_work() const;

  /// Gives each note a verdict: for a threat that has just come down, why it was not stopped.
  void judge(std::span<const kernels::Note> notes, std::vector<shots::Verdict>& verdicts) const;
  [[nodiscard]] NetworkView view(std::uint8_t team) const;

  /// Throws state::Fault if the networks of a save do not match its units.
  void check() const;

  Errands errands;

 private:
  /// One team's part of the present scan.
  struct TeamScan {
    bool scanning = false;
    std::size_t first_pass = 0;
    std::size_t end_pass = 0;
    std::vector<defence::Contact> contacts;
  };

  [[nodiscard]] LeakReason reason_for(const state::ShotRow& threat, bool seen) const;
  void list_assets(std::uint8_t team);
  /// Calls work(team) for each team that has sites: on several threads, if the networks are large.
  template <class Work>
  void each_team(kernels::Tasks& tasks, const Work& work);
  void carry_out_orders(std::size_t team);

  Core& core_;
  std::vector<defence::Network> networks_;  ///< By team.
  std::vector<TeamScan> scans_;
};

}  // namespace volley::battle
