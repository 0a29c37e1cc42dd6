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
class Battle {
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
  /// Advances one tick. Does nothing once done().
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

  std::unique_ptr<battle::Engine> engine_;
};

/// One battle of a batch.
struct Run {
  Scenario scenario;
  std::uint64_t seed = 0;
};

/// Fights many battles through the same columns. Each summary equals that of the battle fought alone.
class Batch {
 public:
  explicit Batch(std::span<const Run> runs, const EngineOptions& options = {});
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Advances every unfinished battle one tick.
  void step();
  [[nodiscard]] bool done() const;
  [[nodiscard]] Summary summary(std::size_t run) const;

 private:
  std::unique_ptr<battle::Engine> engine_;
};

}  // namespace volley
