#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "volley/command.hpp"
#include "volley/crew_view.hpp"
#include "volley/engine_options.hpp"
#include "volley/event.hpp"
#include "volley/network_view.hpp"
#include "volley/scenario.hpp"
#include "volley/summary.hpp"
#include "volley/views.hpp"

namespace volley {

namespace battle {
class Engine;
struct Saved;
}  // namespace battle

/// A battle's whole state between two ticks, held in memory for rollback.
class Snapshot {
 private:
  friend class Battle;
  std::shared_ptr<const battle::Saved> saved_;
};

/// One field in which two battles' states differ.
struct Difference {
  std::string table;
  std::string id;  ///< Of the row. It is empty in a table of one row.
  std::string field;
  std::string ours;
  std::string theirs;
  std::string name;  ///< The unit's, if the row is a unit, a gunner or a pilot.
};

/// The largest save that is written or read.
inline constexpr std::size_t max_save_bytes = std::size_t{4} << 30U;

/// One running battle. Use it from one thread at a time. Reading it never changes its result.
/// Once it has been moved from, every function throws InputError until it is assigned to.
class VOLLEY_API Battle {
 public:
  /// Throws InputError for an unknown back end, or for `cuda` with no GPU.
  explicit Battle(const Scenario& scenario, const EngineOptions& options = {},
                  std::optional<std::uint64_t> seed = {});
  Battle(Battle&&) noexcept;
  Battle& operator=(Battle&&) noexcept;
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;
  ~Battle();

  /// Queues a command for the next step. Throws InputError, and queues nothing, if it is not valid.
  void command(const Command& command);
  /// These queue a `spawn` or a `fire`, whatever `command.action` says, and return the id that the unit or
  /// shot will have. Several take the ids from that one on. If the command is refused, nothing ever has its
  /// id. Such a spawn needs no name.
  Id spawn(Command command);
  Id fire(Command command);
  /// Queues a `place` for each, or for none if one is not valid.
  void place(std::span<const Placement> placements);
  /// Advances one tick. Once done(), it only empties events() and commands().
  void step();
  /// Its time is up, or a team has won.
  [[nodiscard]] bool done() const;
  /// Ticks completed. The next step, and its events and commands, carry this number.
  [[nodiscard]] std::uint32_t tick() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] const Scenario& scenario() const;

  /// What the last step did, and the commands from command() that it obeyed.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::span<const Command> commands() const;

  /// On the cuda back end this fetches the columns from the device.
  [[nodiscard]] ProjectileColumns projectiles() const;
  /// Every unit there has been, in order of id. Valid until the next step or restore.
  [[nodiscard]] std::span<const UnitView> units() const;
  /// A unit's slots in order, then its launchers, then its artillery. Throws InputError if the id is no
  /// unit's.
  [[nodiscard]] std::vector<Ammunition> ammunition(Id unit) const;
  /// The game's own number for a unit or a shot in flight, or 0.
  [[nodiscard]] std::uint64_t tag_of(Id id) const;
  /// The live enemy units and projectiles that a team's eyes and radars see now, in order of id.
  [[nodiscard]] std::vector<Id> seen_by(std::string_view team) const;
  /// Those of these units that are a team's enemies, or their wrecks, and that its crews see now: by eye, by
  /// an aircraft's sensors or as spotters. Its cost follows the list, so a large army can be taken in turns.
  /// These three throw InputError if an id is no unit's.
  [[nodiscard]] std::vector<Id> spotted_by(std::string_view team, std::span<const Id> units) const;
  /// One for each of these units.
  [[nodiscard]] std::vector<UnitStatus> statuses(std::span<const Id> units) const;
  /// Empty unless the unit is a helicopter with a pilot.
  [[nodiscard]] std::optional<TriggerView> trigger(Id unit) const;
  /// Of the ground or the sea, whichever is higher. These three throw InputError for a place that is not
  /// finite.
  [[nodiscard]] float height_at(float x, float y) const;
  /// Neither ground nor cloud stands between two points.
  [[nodiscard]] bool in_sight(const Vec3& from, const Vec3& to) const;
  /// The first ground or live unit on a line. It passes through a unit that it starts inside.
  [[nodiscard]] std::optional<RayHit> cast_ray(const Vec3& from, const Vec3& to) const;
  /// Throws InputError for an unknown team.
  [[nodiscard]] NetworkView network(std::string_view team) const;
  [[nodiscard]] const ThreatCounts& threats() const;
  [[nodiscard]] const InterceptorCounts& interceptors() const;
  /// Cheap enough for every frame, which summary() is not.
  [[nodiscard]] Score score() const;
  [[nodiscard]] std::uint64_t state_hash() const;
  [[nodiscard]] Summary summary() const;
  [[nodiscard]] Costs costs() const;

  [[nodiscard]] Snapshot snapshot() const;
  /// Returns to a snapshot of this battle, or of any other whose scenario has the same rules_hash.
  void restore(const Snapshot& snapshot);

  /// The scenario, the terrain, the state and the queued commands. The bytes are the same on every back end.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Carries on from a save. `duration` replaces the scenario's. events() and commands() are empty until the
  /// next step. Throws InputError, beginning with `name`, for a save that is cut, damaged, foreign or newer.
  [[nodiscard]] static Battle load(std::span<const std::byte> bytes, const EngineOptions& options = {},
                                   const std::string& name = "the save", std::optional<double> duration = {});
  /// The first `most` fields in which this battle's state differs from another's. If their scenarios differ,
  /// the first is of the table `scenario`.
  [[nodiscard]] std::vector<Difference> differences(const Battle& other, std::size_t most = 100) const;

 private:
  explicit Battle(std::unique_ptr<battle::Engine> engine);
  [[nodiscard]] battle::Engine& engine() const;

  std::unique_ptr<battle::Engine> engine_;
};

/// One battle of a batch.
struct Run {
  Scenario scenario;
  std::uint64_t seed = 0;
};

/// Fights many battles through the same columns. Each summary equals that of the battle fought alone.
/// Its functions are those of Battle, with the number of a run first. They throw InputError if there is no
/// such run.
class VOLLEY_API Batch {
 public:
  /// It lists no events, whatever `options` says, unless `list_events` is given.
  explicit Batch(std::span<const Run> runs, const EngineOptions& options = {});
  Batch(std::span<const Run> runs, const EngineOptions& options, bool list_events);
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Advances every unfinished battle one tick.
  void step();
  [[nodiscard]] bool done() const;
  [[nodiscard]] std::size_t size() const;
  /// Starts one battle again with a seed, finished or not, and leaves the others as they are.
  void reset(std::size_t run, std::uint64_t seed);

  void command(std::size_t run, const Command& command);
  Id spawn(std::size_t run, Command command);
  Id fire(std::size_t run, Command command);
  void place(std::size_t run, std::span<const Placement> placements);

  [[nodiscard]] bool done(std::size_t run) const;
  [[nodiscard]] std::uint32_t tick(std::size_t run) const;
  [[nodiscard]] const Scenario& scenario(std::size_t run) const;
  [[nodiscard]] std::span<const Event> events(std::size_t run) const;
  /// Valid until the next step, reset, or call of this function.
  [[nodiscard]] std::span<const UnitView> units(std::size_t run) const;
  [[nodiscard]] Score score(std::size_t run) const;
  [[nodiscard]] std::uint64_t state_hash(std::size_t run) const;
  [[nodiscard]] Summary summary(std::size_t run) const;

 private:
  [[nodiscard]] battle::Engine& engine() const;
  /// The same, having checked a run's number.
  [[nodiscard]] battle::Engine& engine(std::size_t run) const;
  std::unique_ptr<battle::Engine> engine_;
};

}  // namespace volley
