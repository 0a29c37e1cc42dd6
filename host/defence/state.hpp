// Everything that one network remembers. Each process is a set of functions over it.
#pragma once

#include <vector>

#include "host/defence/track.hpp"

namespace volley::defence {

// clang-format off
/// A radar's hold on a track. Once the slot has another target the hold is stale, and the next scan removes it.
struct Hold {
  VOLLEY_STATE(Hold,
    (Token, target),
    (Index, slot),
    (int, scans_missed))
};

/// When a missile is expected to need one of a radar's channels.
struct Booking {
  VOLLEY_STATE(Booking,
    (Id, missile),
    (double, from),
    (double, to))
};

/// Consecutive indices.
struct IndexRun {
  VOLLEY_STATE(IndexRun,
    (Index, first),
    (Index, end))
  bool operator==(const IndexRun&) const = default;
};

/// A unit with a radar, launchers, a command post or artillery.
struct Site {
  using Edges = std::array<Vec3, 2>;
  VOLLEY_STATE(Site,
    (Id, unit),
    (std::uint16_t, type),
    (SiteReport, report),
    (bool, member),              ///< It works, and has joined.
    (bool, linked),              ///< It is a member, and the scheduler runs.
    (bool, local),               ///< It fights by its own radar. Never with `linked`.
    (bool, emitting),

    (std::vector<Hold>, holds),  ///< In order of target.
    (Edges, arc_edges),          ///< Level normals that point into its hold arc, as of the last scan.
    (double, crowded_until, -far_off),
    (std::vector<Booking>, bookings),
    (int, channels_in_use),

    (IndexRun, racks),
    (IndexRun, launchers))

  [[nodiscard]] bool active() const { return linked || local; }
  /// Null unless its radar holds that track.
  [[nodiscard]] const Hold* hold_on(Token target) const;
};

struct Launcher {
  VOLLEY_STATE(Launcher,
    (Index, site),
    (Index, entry),               ///< Which of its type's `launchers` it is.
    (IndexRun, cells),
    (int, reloads),
    (double, ready, -far_off),
    (double, reloaded, far_off))  ///< Finite while it stands by.
};

/// One launcher's rounds of one weapon.
struct Cell {
  VOLLEY_STATE(Cell,
    (Index, rack),
    (int, rounds),
    (int, full))
};

/// One site's rounds of one weapon, over all its launchers. The figures are sums over its cells.
struct Rack {
  VOLLEY_STATE(Rack,
    (Index, site),
    (Index, arm),
    (Index, rota),
    (std::int64_t, loaded),
    (std::int64_t, reserve),
    (int, launchers),          ///< Those with a round in them.
    (double, ready, far_off),  ///< When the first of them can fire.
    /// In a network that takes turns: when every track will have been weighed since the rack became able to fire.
    (double, offered, -far_off))
  bool operator==(const Rack&) const = default;
};

/// One weapon across the whole network.
struct Arm {
  VOLLEY_STATE(Arm,
    (int, weapon),
    (std::int64_t, stock))  ///< Loaded, and free to fire.
};

/// Launchers that take turns: a site's own, or all the network's single launchers of one weapon.
struct Rota {
  VOLLEY_STATE(Rota,
    (Index, shared_by, nowhere),  ///< The arm, if it is of the second sort.
    (int, launchers),
    (double, next, -far_off))
};

VOLLEY_STATE_ENUM(LinkState, away, linked, link_lost, illuminated, active, unguided, ended)

struct Missile {
  VOLLEY_STATE(Missile,
    (Id, id),
    (Index, rack),
    (LinkState, link),
    (Token, target),          ///< The track that it has reserved, if any.
    (Index, radar, nowhere),  ///< Where it has a booking. While it is illuminated it has a channel there too.
    (double, track_since),    ///< Tells that track from a later one of the same target.
    (double, launched),
    (double, meeting),
    (Vec3, from),
    (Vec3, aim),
    (bool, refused_channel))
};

enum Process : std::uint8_t { radar_process = 1, launch_process = 2, counterfire_process = 4 };

struct Scheduler {
  VOLLEY_STATE(Scheduler,
    (Index, master, nowhere),
    (double, booted, far_off),  ///< When it finishes booting. Finite only while it boots.
    (double, holding_since, far_off),
    (bool, missiles_destroyed),
    (bool, restarted),
    (std::uint8_t, processes))

  [[nodiscard]] bool booting() const { return booted < far_off; }
  [[nodiscard]] bool holding() const { return holding_since < far_off; }
};

struct Mission {
  VOLLEY_STATE(Mission,
    (Vec3, point),
    (int, rounds),  ///< 0 for the artillery's own salvo.
    (double, called),
    (int, type, -1))  ///< Of the unit that a spotter saw there.
};

struct Gun {
  VOLLEY_STATE(Gun,
    (Index, site),
    (int, rounds),
    (Mission, mission),  ///< It has one while `mission.rounds` is above 0.
    (double, next),      ///< When it fires, or when it can take a mission.
    (std::uint32_t, fired))
};

/// A unit has been told of an impact near it.
struct Warning {
  VOLLEY_STATE(Warning,
    (Id, unit),
    (double, time))
};

/// A track's place in the launch order.
struct Priority {
  VOLLEY_STATE(Priority,
    (std::uint8_t, rank),  ///< By class, then self-defence first.
    (double, last_launch),
    (Token, target),
    (Index, slot),
    (std::uint32_t, beat),  ///< On which it was queued.
    (bool, salvo))
  auto operator<=>(const Priority&) const = default;
};

struct State {
  using ByClass = std::array<int, 4>;
  VOLLEY_STATE(State,
    (Scheduler, scheduler),
    (std::uint32_t, switches),
    (double, due, far_off),            ///< Until this time it has nothing to do, unless there is a scan.
    (std::uint8_t, wanted_classes),    ///< Bit n: some active site has a weapon for ThreatClass n.

    (std::vector<Site>, sites),        ///< In the order in which they were added. None is ever taken out.
    (std::vector<Index>, by_unit),     ///< Their places, in order of unit.
    (std::vector<Arm>, arms),
    (std::vector<Launcher>, launchers),
    (std::vector<Cell>, cells),
    (std::vector<Rack>, racks),
    (std::vector<Rota>, rotas),

    (std::vector<Asset>, assets),      ///< Kept between ticks only while it takes turns, and has tracks.
    (TrackTable, tracks),
    (double, scanned, -far_off),       ///< Each radar's last scan was at this time or after it.
    (std::vector<Priority>, queue),    ///< The engageable tracks as last assessed, in launch order.
    (std::vector<Priority>, waiting),  ///< Those of them that lack only a launcher, or a channel.
    (ByClass, unanswered),             ///< How many tracks are still waiting for a first outer shot.
    (bool, salvos),                    ///< Some are to have salvos, whose shots are fired out of turn.
    (std::vector<Missile>, missiles),  ///< In order of launch, and so of id.
    (Index, next_link_up),             ///< No missile before this one is still away.
    (double, dispatched, -far_off),
    (double, next_dispatch, far_off),

    (std::vector<Gun>, guns),
    (std::vector<Mission>, missions),  ///< Waiting, oldest first.
    (std::vector<Mission>, recent),
    (double, next_gun, far_off),
    (std::vector<Warning>, warnings),  ///< The recent ones, in order of unit.

    (int, kills),
    (int, engaged),
    (int, spent))
  // clang-format on

  /// The site that a unit is, or nowhere.
  [[nodiscard]] Index site_at(Id unit) const {
    const auto found =
        std::ranges::lower_bound(by_unit, unit, {}, [&](Index site) { return sites[site].unit; });
    return found != by_unit.end() && sites[*found].unit == unit ? *found : nowhere;
  }
};

/// Null if the site has no artillery.
template <class Guns>
auto* gun_at(Guns& guns, Index site) {
  const auto found = std::ranges::lower_bound(guns, site, {}, &Gun::site);
  return found != guns.end() && found->site == site ? &*found : nullptr;
}

}  // namespace volley::defence
