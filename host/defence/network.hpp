#pragma once

#include <optional>
#include <span>

#include "host/defence/state.hpp"
#include "kernels/hasher.hpp"
#include "volley/network_view.hpp"

namespace volley::defence {

/// A network's surroundings for the length of one call.
struct Outside {
  Orders& orders;
  const Map& map;
  double now;
};

/// One team's air defence. It is a value, and it knows only what these calls tell it.
/// Each tick: report_site and report_asset with review if anything may have changed; on a scan tick,
/// plan_scan and receive; hear for each missile with news; then decide, if it is due.
class Network {
 public:
  explicit Network(const Rulebook& rules);

  Index add_site(Id unit, const Equipment& equipment, const SiteReport& report);
  Index add_asset(const Asset& asset);
  [[nodiscard]] std::span<const Site> sites() const { return net_.sites; }
  void report_site(Index site, const SiteReport& report);
  void report_asset(Index asset, const Vec3& position, bool alive);
  /// Acts on the reports: membership, failover, hold fire and which radars are on.
  void review(const Outside& outside);

  void set_switch(const Outside& outside, std::size_t number, bool on);
  /// Queues a fire mission. With 0 rounds the artillery fires its own salvo.
  void order_fire(const Outside& outside, const Vec3& point, int rounds);
  /// A spotter's call. False if it is too near a friend, a recent mission covers it, or the queue is full.
  bool spot(const Outside& outside, const Vec3& point, float safe_distance);

  const ScanRequest& plan_scan(double now);
  /// The contacts that answer the last request, in order of look and then of target.
  void receive(const Outside& outside, std::span<const Contact> contacts);
  void hear(const Outside& outside, Id missile, MissileNews news, Token other);

  /// Until this time decide() has nothing to do.
  [[nodiscard]] double due() const { return due_; }
  void decide(const Outside& outside);

  /// Why a threat that it still tracks would have got through.
  [[nodiscard]] std::optional<LeakReason> verdict(Token threat) const;
  /// `reveal` labels the tracks for display.
  [[nodiscard]] NetworkView view(double now, Id (*reveal)(Token)) const;
  void hash(kernels::Hasher& hasher) const;

 private:
  Cycle cycle_in(const Outside& outside) { return {net_, outside.orders, outside.map, outside.now}; }
  void set_due();

  State net_;
  double due_ = far_off;
  bool roster_changed_ = false;
  bool scan_waiting_ = false;
};

}  // namespace volley::defence
