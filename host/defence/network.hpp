#pragma once

#include <optional>
#include <span>

#include "host/defence/cycle.hpp"
#include "volley/network_view.hpp"

namespace volley::defence {

/// One team's air defence. It knows only what these calls tell it, and does nothing but add to `orders`.
/// Each tick: report_site for each site and then review, if anything may have changed; on a beat that it
/// scans on, plan_scan and receive; hear for each missile with news; then, if it is due, assess and fire.
class Network {
 public:
  Network(const Rules& rules, std::uint8_t team, State& state) : rules_(&rules), team_(team), net_(state) {}

  /// The state of a network that has no sites yet.
  static State start(const Rules& rules);
  /// Throws state::Fault if its state, from a save, is not one that it could have reached.
  void check() const;

  Orders orders;

  /// They must give each type the same launchers, and differ only in numbers.
  void use_rules(const Rules& rules) { rules_ = &rules; }
  void add_site(const NewSite& added);
  /// Takes in a unit that has changed sides, with the rounds that it had in its last network.
  void take_over(double now, Id unit, const State& last);
  /// Leaves each of a unit's launchers and its artillery with so many rounds, or as many as it holds.
  void set_rounds(double now, Id unit, int rounds);
  [[nodiscard]] const State& state() const { return net_; }
  void report_site(Index site, const SiteReport& report);
  /// Acts on the reports: membership, failover, hold fire and which radars are on. Returns whether any
  /// of those may have changed.
  bool review(double now);

  /// Adds rounds to a unit's launchers and artillery, if it is a site.
  void resupply(double now, Id unit, int rounds);

  void set_switch(std::size_t number, bool on);
  /// Queues a fire mission. With 0 rounds the artillery fires its own salvo.
  void order_fire(double now, const Vec3& point, int rounds);
  /// Whether it has artillery, and room in its queue.
  [[nodiscard]] bool takes_calls() const;
  /// Whether it would take a spotter's call: some artillery has the range and can hurt that type of unit, and
  /// no recent mission covers the point.
  [[nodiscard]] bool takes_call(double now, const Vec3& point, int type) const;
  void spot(double now, const Vec3& point, int type);

  /// A beat is a tick of the scan period. A small network scans on the first only, and a large one on all.
  [[nodiscard]] bool scans_on(std::uint32_t beat) const;
  [[nodiscard]] std::uint32_t beat_of(Index site) const;
  const ScanRequest& plan_scan(double now, std::uint32_t beat = 0);
  /// The contacts that answer the last request, in order of pass and then of target.
  void receive(double now, std::span<const Contact> contacts);
  void hear(double now, Id missile, MissileNews news, Token other);

  /// Until this time assess() and fire() have nothing to do.
  [[nodiscard]] double due() const { return net_.due; }
  /// If this is true, fill assets() with the team's live assets, in order of unit, before assess().
  [[nodiscard]] bool needs_assets() const;
  [[nodiscard]] std::vector<Asset>& assets() { return net_.assets; }
  /// Weighs the tracks and guides the missiles. `fixes` has their places. It launches nothing.
  void assess(double now, std::span<const state::Fix> fixes);
  void fire(double now);

  /// Why a threat that it still tracks would have got through.
  [[nodiscard]] std::optional<LeakReason> verdict(Token threat) const;
  /// `reveal` labels the tracks for display.
  [[nodiscard]] NetworkView view(double now, Id (*reveal)(Token)) const;

 private:
  Cycle cycle_at(double now, std::span<const state::Fix> fixes = {});
  void set_due(const Cycle& cycle);

  const Rules* rules_;
  std::uint8_t team_;
  State& net_;
  Workspace work_;
  // Both are false between ticks.
  bool roster_changed_ = false;
  bool scan_waiting_ = false;
};

}  // namespace volley::defence
