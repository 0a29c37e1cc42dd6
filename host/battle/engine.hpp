#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "host/battle/world.hpp"
#include "kernels/backend.hpp"
#include "kernels/slot_table.hpp"
#include "volley/battle.hpp"

namespace volley::battle {

/// A snapshot of an engine with one world.
struct Saved {
  Scenario scenario;
  WorldImage world;
  kernels::SlotTable slots;
  kernels::ColumnImage columns;
};

/// Steps worlds in lockstep through one set of columns:
/// commands, sense, decide, move, launch, fly, collide, damage.
class Engine {
 public:
  Engine(std::span<const Run> runs, const EngineOptions& options);

  void step();
  [[nodiscard]] bool done() const { return running_.empty(); }

  [[nodiscard]] std::size_t size() const { return worlds_.size(); }
  /// Starts one world again, and leaves the others as they are.
  void reset(std::uint32_t number, std::uint64_t seed);

  [[nodiscard]] World& world(std::size_t number) { return *worlds_.at(number); }
  [[nodiscard]] const Scenario& scenario(std::size_t number) const { return runs_.at(number).scenario; }
  [[nodiscard]] kernels::Backend& backend() { return *backend_; }
  [[nodiscard]] std::uint64_t hash(std::size_t number);
  [[nodiscard]] Summary summary(std::size_t number);
  [[nodiscard]] std::span<const UnitView> unit_views(std::size_t number);
  [[nodiscard]] NetworkView network(std::uint32_t number, std::uint8_t team);
  [[nodiscard]] Costs costs() const;
  [[nodiscard]] kernels::Traffic traffic() const { return backend_->traffic(); }

  // The rest are for an engine with one world.
  [[nodiscard]] Saved snapshot() const;
  void restore(const Saved& saved);
  /// The projectiles' columns, as a row for each shot in order of id.
  [[nodiscard]] std::vector<kernels::Projectile> projectile_rows() const;
  /// Takes the state of a save. Throws state::Fault, and is then of no use, if it does not fit the scenario.
  void adopt(WorldState state, std::span<const kernels::Projectile> projectiles);

 private:
  /// What one thread needs to know of a world between stages. The thread that has the world in its cache
  /// notes it here, so that the loops which cannot be shared read one short array.
  struct Brief {
    std::vector<kernels::Slot> followed;
    std::size_t first_fix = 0;  ///< In `readings_`.
    std::size_t weight = 0;
    bool busy = false;
    bool has_bursts = false;
    bool scans = false;
    bool moved = false;
    bool has_edits = false;
    bool frees_slots = false;
    bool done = false;
  };

  template <class Work>
  void run_stage(Stage stage, const Work& work);
  /// Calls work(world, tasks) for each of the worlds, sharing threads between them or within each.
  template <class Work>
  void each_world(std::span<const std::uint32_t> numbers, const Work& work);
  void find_busy();
  void obey_commands();
  void sense();
  void queue_flak();
  void fly_shift(kernels::WorldRange worlds);
  [[nodiscard]] kernels::WorldRange worlds_of_shift(std::uint32_t shift) const;
  void move(std::span<const std::uint32_t> numbers);
  void launch(std::span<const std::uint32_t> numbers);
  void queue_edits(std::uint32_t number);
  void settle();
  void list_followed(std::uint32_t number);
  void gather_followed(std::span<const std::uint32_t> numbers);
  void read_followed(std::span<const std::uint32_t> numbers);
  void take_fixes(std::uint32_t number);
  void wait();
  void retire_finished();
  void retire(std::span<const std::uint32_t> numbers);
  void free_slots();
  void show_world(std::uint32_t number, bool surprise);
  void resend(std::uint32_t number);
  void place_projectiles(std::span<const kernels::Projectile> projectiles);
  void resume();
  const std::vector<std::uint64_t>& projectile_sums();

  std::vector<Run> runs_;
  bool timed_;
  std::unique_ptr<kernels::Tasks> workers_;
  kernels::Tasks& team_ = *workers_;
  kernels::Tasks alone_;
  std::unique_ptr<kernels::Backend> backend_;
  kernels::Scene scene_;
  std::deque<Rules> rules_;
  std::vector<std::unique_ptr<World>> worlds_;
  std::vector<std::uint32_t> running_;
  std::vector<std::uint32_t> just_finished_;  ///< In the last step.
  kernels::SlotTable slots_;
  /// A device flies a batch's worlds in this many shifts, each while the host prepares the next.
  std::uint32_t shifts_ = 1;
  /// A world that ends before the rest of its batch gives up its projectiles, and keeps their hash here.
  std::vector<std::optional<std::uint64_t>> final_sums_;
  std::vector<std::uint32_t> retiring_;  ///< Their sums come into `retiring_sums_` with the next wait.
  std::vector<std::uint64_t> retiring_sums_;
  Costs costs_;

  // Reused from tick to tick.
  std::vector<Brief> briefs_ = std::vector<Brief>(worlds_.size());
  std::vector<std::uint32_t> busy_;  ///< The running worlds that are not resting.
  std::vector<std::uint32_t> scanning_;
  bool across_worlds_ = false;  ///< Threads take whole worlds in this tick.
  kernels::Sweep sweep_;
  kernels::Sweep bursts_;
  std::vector<kernels::Reading> caught_;
  kernels::Edits edits_;
  std::vector<kernels::Reading> readings_;
  kernels::Buckets<kernels::Reading> readings_by_probe_;
  std::vector<kernels::Note> notes_;
  kernels::Buckets<kernels::Note> notes_by_world_;
  std::vector<kernels::Slot> slot_list_;
  std::vector<std::uint64_t> sums_;  ///< Empty until this tick's are asked for.
  std::vector<UnitView> unit_views_;
};

/// Where the kernels find a unit or a projectile. A projectile that has no slot yet is not found.
kernels::Target target_by_id(const Core& core, Id id, Id first_unplaced = state::never);

}  // namespace volley::battle
