#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "host/world/armoury.hpp"
#include "host/world/field.hpp"
#include "host/world/route_book.hpp"
#include "host/world/shot_ledger.hpp"
#include "volley/summary.hpp"

namespace volley::world {

/// A raid that has begun, or is due to.
struct Salvo {
  std::uint32_t raid = 0;
  double start = 0;
  int launched = 0;
};

/// A designated shot, and the mark that it was last sent to.
struct Designation {
  Id shot = 0;
  Id spotter = 0;  ///< 0 for whichever of its team has the newest mark.
  Id marked_by = 0;
  std::uint32_t mark_tick = never;
};

struct Doomed {
  Id shot = 0;
  const char* reason = "";
};

/// One world's true state, less the projectile columns that it shares with its batch. A value.
struct FieldState {
  /// Places the scenario's units and schedules its raids.
  FieldState(Armoury& shared, std::uint64_t random_seed, bool list_events);

  Armoury* armoury;
  std::uint64_t seed;
  bool listing;
  std::uint32_t tick = 0;
  float moment = 0;  ///< The fraction of the tick at which events are stamped.
  std::uint32_t roster_version = 0;
  std::uint32_t next_raid_tick = 0;
  float greatest_visibility = 0;  ///< Of any weapon launched so far. It bounds how far a radar can see.

  std::vector<Unit> units;
  std::map<std::string, std::uint32_t, std::less<>> unit_names;
  kernels::BodySet bodies;  ///< One for each unit, as of the last move stage.
  std::vector<Salvo> salvos;
  RouteBook routes;

  ShotLedger shots;
  std::vector<Fix> fixes;     ///< In order of id.
  std::vector<Id> searchers;  ///< Shots that are looking for a new target, longest waiting first.
  std::vector<Designation> designations;
  std::vector<Outcome> outcomes;
  ThreatCounts threats;
  InterceptorCounts interceptors;
  std::vector<Event> events;

  // Queued for the launch stage, which fills in slots. Until then an order's `slot` holds its shot's id,
  // and a cruise missile's `link` the number of its route.
  std::vector<kernels::Spawn> spawns;
  std::vector<kernels::Order> orders;
  std::vector<Doomed> doomed;

  std::vector<std::uint32_t> nearby;  ///< Scratch for units_near.

  /// Starts following a shot that was not launched `followed`.
  void follow(Id shot, const Vec3& position);
};

}  // namespace volley::world
