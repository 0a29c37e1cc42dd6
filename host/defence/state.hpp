// Everything that one network remembers. Each process is a set of functions over it.
#pragma once

#include <vector>

#include "host/defence/spot_index.hpp"
#include "host/defence/track.hpp"

namespace volley::defence {

/// A radar's hold on a track. It is stale, and is removed at the next scan, once the slot has another target.
struct Hold {
  Token target;
  Index slot = 0;
  int scans_missed = 0;
};

/// When a missile is expected to need one of a radar's channels.
struct Booking {
  Id missile = 0;
  double from = 0;
  double to = 0;
};

/// A run of consecutive indices.
struct Stretch {
  Index first = 0;
  Index end = 0;
};

/// A unit with a radar, launchers, a command post or artillery.
struct Site {
  Id unit = 0;
  Equipment equipment;
  SiteReport report;
  bool member = false;  ///< It works, and has joined.
  bool linked = false;  ///< It is a member, and the scheduler runs.
  bool local = false;   ///< It fights by its own radar. Never with `linked`.
  bool emitting = false;

  std::vector<Hold> holds;        ///< In order of target.
  std::array<Vec3, 2> arc_edges;  ///< Level normals that point into its hold arc, as of the last scan.
  double crowded_until = -far_off;
  std::vector<Booking> bookings;
  int channels_in_use = 0;

  Stretch racks;
  Stretch launchers;

  [[nodiscard]] bool active() const { return linked || local; }
  [[nodiscard]] bool alone() const { return equipment.autonomy == scenario::Autonomy::alone; }
  [[nodiscard]] int channels() const { return equipment.radar != nullptr ? equipment.radar->channels : 0; }
  [[nodiscard]] float hold_arc() const { return greater(equipment.radar->arc, equipment.radar->hold_arc); }
  /// Null unless its radar holds that track.
  [[nodiscard]] const Hold* hold_on(Token target) const;
};

struct Launcher {
  const scenario::LauncherSpec* spec = nullptr;
  Index site = 0;
  Stretch cells;
  int reloads = 0;
  double ready = -far_off;
  double reloaded = far_off;  ///< Finite while it stands by.
};

/// One launcher's rounds of one weapon.
struct Cell {
  Index rack = 0;
  int rounds = 0;
  int full = 0;
};

/// One site's rounds of one weapon, over all its launchers. The figures are sums over its cells.
struct Rack {
  Index site = 0;
  Index arm = 0;
  Index rota = 0;
  std::int64_t loaded = 0;
  std::int64_t reserve = 0;
  int launchers = 0;       ///< Those with a round in them.
  double ready = far_off;  ///< When the first of them can fire.
};

/// One weapon across the whole network.
struct Arm {
  Interceptor interceptor;
  // Its racks at active sites, as of the last scan.
  SpotIndex loaded;        ///< Free to fire.
  SpotIndex idle;          ///< Empty or inhibited.
  SpotIndex ready;         ///< Those that the sequencer is trying.
  std::int64_t stock = 0;  ///< Loaded, and free to fire.
};

/// Launchers that take turns: a site's own, or all the network's single launchers of one weapon.
struct Rota {
  Index shared_by = nowhere;  ///< The arm, if it is of the second sort.
  int launchers = 0;
  double next = -far_off;
};

enum class Phase : std::uint8_t { away, linked, link_lost, illuminated, active, unguided, ended };

struct Missile {
  Id id = 0;
  Index rack = 0;
  Phase phase = Phase::away;
  Token target;            ///< The track that it has reserved, if any.
  Index radar = nowhere;   ///< Where it has a booking. While it is illuminated it has a channel there too.
  double track_since = 0;  ///< Tells that track from a later one of the same target.
  double launched = 0;
  double meeting = 0;
  Vec3 from;
  Vec3 aim;
  bool refused_channel = false;
};

enum Process : std::uint8_t { radar_process = 1, launch_process = 2, counterfire_process = 4 };

struct Scheduler {
  Index master = nowhere;
  double booted = far_off;  ///< When it finishes booting. Finite only while it boots.
  double holding_since = far_off;
  bool missiles_destroyed = false;
  bool restarted = false;
  std::uint8_t processes = 0;

  [[nodiscard]] bool booting() const { return booted < far_off; }
  [[nodiscard]] bool holding() const { return holding_since < far_off; }
};

struct Mission {
  Vec3 point;
  int rounds = 0;  ///< 0 for the artillery's own salvo.
  double called = 0;
};

struct Gun {
  Index site = 0;
  int rounds = 0;
  Mission mission;  ///< It has one while `mission.rounds` is above 0.
  double next = 0;  ///< When it fires, or when it can take a mission.
  std::uint32_t fired = 0;
};

/// A track's place in the launch order.
struct Priority {
  std::uint8_t rank = 0;  ///< By class, then self-defence first.
  double last_launch = 0;
  Token target;
  Index slot = 0;

  auto operator<=>(const Priority&) const = default;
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
  Stretch contacts;
};

/// A rack that might take a track, or an asset near a point. Less is better.
struct Candidate {
  float cost = 0;
  Index number = 0;

  auto operator<=>(const Candidate&) const = default;
};

struct State {
  Rulebook rules;
  Scheduler scheduler;
  std::uint32_t switches = 0;

  std::vector<Site> sites;
  std::vector<Asset> assets;
  std::vector<double> warned;  ///< When each asset was last warned of an impact.
  std::vector<Arm> arms;
  std::vector<Launcher> launchers;
  std::vector<Cell> cells;
  std::vector<Rack> racks;
  std::vector<Rota> rotas;

  TrackTable tracks;
  double scanned = -far_off;
  std::vector<Priority> queue;    ///< The engageable tracks as of the last scan, in launch order.
  std::vector<Priority> waiting;  ///< Those of them that lack only a launcher.
  bool salvos = false;            ///< Some are to have salvos, whose shots are fired out of turn.
  std::vector<Missile> missiles;  ///< In order of launch, and so of id.
  std::size_t next_link_up = 0;   ///< No missile before this one is still away.
  double dispatched = -far_off;
  double next_dispatch = far_off;

  std::vector<Gun> guns;
  std::vector<Mission> missions;  ///< Waiting, oldest first.
  std::vector<Mission> recent;
  double next_gun = far_off;

  int kills = 0;
  int engaged = 0;
  int spent = 0;

  // Derived from the above, or scratch.
  SpotIndex asset_index;  ///< The live assets.

  bool layout_changed = true;
  float widest_keep_out = 0;
  std::uint8_t wanted_classes = 0;  ///< Bit n: some active site has a weapon for ThreatClass n.

  std::array<int, 4> unanswered{};  ///< By class: tracks still waiting for a first outer shot.
  ScanRequest request;
  std::vector<Claim> newcomers;
  std::vector<Claim> victims;
  std::vector<Backlog> backlogs;
  std::vector<Candidate> candidates;
};

/// What the processes work with during one tick.
struct Cycle {
  /// Settings are floats and the clock counts ticks, so a time is due a hair early rather than a tick late.
  static constexpr double slack = 1e-4;

  State& net;
  Orders& orders;
  const Map& map;
  double now;

  [[nodiscard]] const scenario::DefenceSpec& spec() const { return *net.rules.spec; }
  [[nodiscard]] bool reached(double time) const { return time <= now + slack; }
  [[nodiscard]] float until(double time) const { return static_cast<float>(time - now); }
  [[nodiscard]] const Interceptor& interceptor_of(Index rack) const {
    return net.arms[net.racks[rack].arm].interceptor;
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
