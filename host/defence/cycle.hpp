// What a network's processes work with, besides its state.
#pragma once

#include <span>
#include <vector>

#include "host/defence/orders.hpp"
#include "host/defence/spot_index.hpp"
#include "host/defence/state.hpp"

namespace volley::defence {

/// The rulebook, with what is worked out from it. All networks of one scenario share it.
struct Rules : Rulebook {
  Rules(const Rulebook& book, std::vector<Equipment> by_type);

  std::vector<Equipment> equipment;                      ///< By type.
  std::vector<std::optional<Interceptor>> interceptors;  ///< By weapon, for those that some launcher holds.
};

/// How much a full radar wants a track. Less is more wanted.
struct Claim {
  std::uint8_t rank = 0;
  float arrival = 0;
  Token target;
  Index place = 0;

  auto operator<=>(const Claim&) const = default;
};

/// A full radar's contacts, among which are some that it had no room for.
struct Backlog {
  Index site = 0;
  IndexRun contacts;
};

/// A rack that might take a track, or an asset near a point. Less is better.
struct Weighed {
  float cost = 0;
  Index number = 0;

  auto operator<=>(const Weighed&) const = default;
};

/// Where one arm's racks at active sites are.
struct RackIndices {
  SpotIndex loaded;  ///< Free to fire.
  SpotIndex idle;    ///< Empty or inhibited.
  SpotIndex ready;   ///< Those that the sequencer is trying.
};

/// Nothing here is read in a later tick than the one that wrote it.
struct Workspace {
  SpotIndex asset_index;
  float widest_keep_out = 0;
  std::vector<RackIndices> racks;  ///< One for each arm.

  std::uint32_t beat = 0;
  std::vector<Index> scanning;  ///< The sites whose beat it is.
  std::vector<Index> due;       ///< The tracks to assess on it.
  std::vector<bool> is_due;     ///< By slot.
  std::vector<Priority> fresh;  ///< The engageable ones among them, in launch order.

  ScanRequest request;
  std::vector<Claim> newcomers;
  std::vector<Claim> victims;
  std::vector<Backlog> backlogs;
  std::vector<Weighed> candidates;
};

/// One network during one call.
struct Cycle {
  /// Settings are floats and the clock counts ticks, so a time is due a hair early rather than a tick late.
  static constexpr double slack = 1e-4;

  State& net;
  const Rules& rules;
  const scenario::Ground& map;
  std::uint8_t team;
  Workspace& work;
  Orders& orders;
  std::span<const state::Fix> fixes;
  double now;

  [[nodiscard]] const scenario::DefenceSpec& spec() const { return *rules.spec; }
  [[nodiscard]] bool reached(double time) const { return time <= now + slack; }
  /// Half a tick less than a scan period, so that rounding decides nothing.
  [[nodiscard]] double nearly_a_period() const { return (rules.scan_ticks - 0.5) * rules.dt; }
  [[nodiscard]] bool period_since(double time) const { return now - time > nearly_a_period(); }
  [[nodiscard]] float until(double time) const { return static_cast<float>(time - now); }
  [[nodiscard]] const Equipment& equipment_of(const Site& site) const { return rules.equipment[site.type]; }
  [[nodiscard]] const Interceptor& interceptor_of(const Arm& arm) const {
    return *rules.interceptors[arm.weapon];
  }
  [[nodiscard]] const Interceptor& interceptor_of(Index rack) const {
    return interceptor_of(net.arms[net.racks[rack].arm]);
  }
  [[nodiscard]] const RackIndices& racks_of(const Arm& arm) const {
    return work.racks[&arm - net.arms.data()];
  }
  [[nodiscard]] Site& site_of(Index rack) const { return net.sites[net.racks[rack].site]; }

  void note(EventKind kind, const char* reason, const Site& site, float value = 0) const {
    orders.note({.kind = kind,
                 .reason = reason,
                 .unit = site.unit,
                 .position = site.report.position,
                 .value = value});
  }
  void note(EventKind kind, const char* reason, const Track& track, Id unit = 0, float value = 0) const {
    orders.note({kind, reason, track.target, 0, unit, track.position, value});
  }
};

}  // namespace volley::defence
