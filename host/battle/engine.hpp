#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "host/battle/world.hpp"
#include "kernels/backend.hpp"
#include "kernels/slot_table.hpp"
#include "volley/battle.hpp"

namespace volley::battle {

/// Everything that a step changes.
struct Saved {
  Scenario scenario;
  std::vector<World> worlds;
  kernels::Scene scene;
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

  [[nodiscard]] World& world(std::size_t number) { return worlds_.at(number); }
  [[nodiscard]] const Scenario& scenario(std::size_t number) const { return runs_.at(number).scenario; }
  [[nodiscard]] kernels::Backend& backend() { return *backend_; }
  [[nodiscard]] std::uint64_t hash(std::size_t number);
  [[nodiscard]] Summary summary(std::size_t number);
  [[nodiscard]] std::span<const UnitView> unit_views(std::size_t number);
  [[nodiscard]] NetworkView network(std::uint32_t number, std::uint8_t team);
  [[nodiscard]] Costs costs() const;

  [[nodiscard]] Saved save() const;
  void restore(const Saved& saved);

 private:
  template <class Work>
  void run_stage(Stage stage, const Work& work);
  void sense();
  void sort_contacts();
  void launch();
  void queue_edits(std::uint32_t number);
  void settle();
  void read_fixes(std::span<const std::uint32_t> numbers);
  void retire_finished();
  void free_slots();
  const std::vector<std::uint64_t>& projectile_sums();

  std::vector<Run> runs_;
  bool timed_;
  bool listing_;
  std::unique_ptr<kernels::Backend> backend_;
  std::vector<std::unique_ptr<world::Armoury>> armouries_;
  std::vector<World> worlds_;
  std::vector<std::uint32_t> running_;
  kernels::Scene scene_;
  kernels::SlotTable slots_;
  /// A world that ends before the rest of its batch gives up its projectiles, and keeps its hash here.
  std::vector<std::optional<std::uint64_t>> final_hashes_;
  Costs costs_;

  // Reused from tick to tick.
  std::vector<std::uint32_t> busy_;  ///< The running worlds that are not resting.
  kernels::Sweep sweep_;
  kernels::Edits edits_;
  std::vector<kernels::Contact> contacts_;
  std::vector<kernels::Contact> unsorted_;
  std::vector<std::uint32_t> probe_starts_;
  std::vector<kernels::Note> notes_;
  std::vector<kernels::Slot> slot_list_;
  std::vector<std::uint64_t> sums_;  ///< Empty until this tick's are asked for.
  std::vector<UnitView> unit_views_;
};

}  // namespace volley::battle
