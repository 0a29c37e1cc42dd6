#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "host/scenario/model.hpp"
#include "host/world/ground.hpp"
#include "host/world/shots.hpp"
#include "host/world/unit.hpp"
#include "volley/event.hpp"

namespace volley::world {

struct FieldState;

/// Random draws are keyed by seed, entity, tick and purpose, so none depends on the order of others.
/// The kernels and the world use purposes under 100, the defence 100-199 and the air module 200-299.
using Purpose = std::uint32_t;

/// A handle on one world's true state, with all that the rules may do to it. Do not keep one between calls.
/// The air-defence network never sees one.
class Field {
 public:
  explicit Field(FieldState& state) : state_(&state) {}

  [[nodiscard]] const scenario::Model& model() const;
  [[nodiscard]] const Ground& ground() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] std::uint32_t tick() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] float dt() const;
  /// Uniform from 0 up to 1. `draw` tells apart several draws for one purpose in one tick.
  [[nodiscard]] float random(Id entity, Purpose purpose, std::uint32_t draw = 0) const;
  /// A place with its height filled in.
  [[nodiscard]] Vec3 locate(const Place& place) const;
  /// Stamps an event with the tick and time, and lists it.
  void emit(Event event);

  /// In order of id. Units are never removed, so indices last; spawn() invalidates references.
  [[nodiscard]] std::span<Unit> units();
  [[nodiscard]] std::span<const Unit> units() const;
  /// Null if there is no such unit.
  [[nodiscard]] Unit* find(Id id);
  [[nodiscard]] const Unit* find(Id id) const;
  [[nodiscard]] const Unit* find(std::string_view name) const;
  [[nodiscard]] const scenario::UnitType& type_of(const Unit& unit) const;
  /// Replaces `found` with the indices, ascending, of the live units whose edge was within a level
  /// distance of a point at the end of the last tick. Uses a grid.
  void units_near(const Vec3& point, float radius, std::vector<std::uint32_t>& found) const;
  /// Changes whenever a unit is spawned, removed, disabled, repaired from disabled or destroyed.
  [[nodiscard]] std::uint32_t roster_version() const;

  /// Adds a unit. A name that is empty or taken gets a number. Null if the battle is at its limit.
  Unit* spawn(int type, std::uint8_t team, const Vec3& position, float heading, std::string_view name = {});
  void despawn(Unit& unit, const char* reason);
  /// Takes health away, with no mitigation, and reports it.
  void damage(Unit& unit, float amount, Id cause, const char* reason);
  void repair(Unit& unit, float amount);
  /// Drops flares and chaff: each seeker locked on the unit takes its chance of losing it.
  void drop_decoys(Unit& unit);

  /// Returns the projectile's id, or 0 if the launch is refused. It flies in this same tick.
  Id launch(const LaunchOrder& order);
  /// Sends a guided shot to a point, dropping any target. It destroys itself after `timeout` seconds
  /// unless it is steered again or locked.
  void steer(Id shot, const Vec3& point, float timeout);
  /// Has a guided shot home on a unit or projectile. It flies on to its point until its seeker sees it.
  void lock(Id shot, Id target);
  /// Ends a shot at the close of this tick, with a self_destruct event.
  void destroy(Id shot, const char* reason);
  [[nodiscard]] bool in_flight(Id shot) const;
  /// Null unless the shot is in flight and was launched `followed`.
  [[nodiscard]] const Fix* fix(Id shot) const;
  /// What became of projectiles in the last tick, in order of time and then id.
  [[nodiscard]] std::span<const Outcome> outcomes() const;

 private:
  FieldState* state_;
};

}  // namespace volley::world
