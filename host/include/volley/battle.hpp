#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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
  [[nodiscard]] std::uint64_t state_hash() const;
  [[nodiscard]] Summary summary() const;
  [[nodiscard]] Costs costs() const;

  [[nodiscard]] Snapshot snapshot() const;
  /// Returns to a snapshot of this battle, or of another made from the same Scenario object.
  void restore(const Snapshot& snapshot);

 private:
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
