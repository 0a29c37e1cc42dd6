// One tick of every running world.
#include <algorithm>
#include <chrono>
#include <tuple>

#include "host/battle/engine.hpp"

namespace volley::battle {
namespace {

/// Below this World::weight, sharing the host's work costs more in moving rows between cores than it saves.
constexpr std::size_t weight_worth_threads = 2500;
/// What a world adds to that just by being busy.
constexpr std::size_t weight_of_world = 10;

/// Empties a list, and gives back the memory of one that a single huge salvo has swollen.
template <class T>
void clear_list(std::vector<T>& list) {
  constexpr std::size_t swollen = 1U << 16U;
  if (list.capacity() > swollen && list.size() < list.capacity() / 8) std::vector<T>().swap(list);
  list.clear();
}

}  // namespace

kernels::Target target_by_id(const Core& core, Id id, Id first_unplaced) {
  if (id == 0) return {};
  if (const units::Unit unit = core.forces.find(id)) return {id, unit.row, true};
  const state::ShotTable::Entry* shot = id < first_unplaced ? core.state.shots.find(id) : nullptr;
  return {id, shot != nullptr ? shot->slot : kernels::nothing, false};
}

template <class Work>
void Engine::run_stage(Stage stage, const Work& work) {
  if (!timed_) return work();
  const auto start = std::chrono::steady_clock::now();
  work();
  costs_.seconds[static_cast<std::size_t>(stage)] +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Work>
void Engine::each_world(std::span<const std::uint32_t> numbers, const Work& work) {
  if (!across_worlds_) {
    for (const std::uint32_t number : numbers) {
      const bool heavy = team_.workers() > 1 && worlds_[number]->weight() >= weight_worth_threads;
      work(number, heavy ? team_ : alone_);
    }
    return;
  }
  const auto piece = static_cast<std::uint32_t>(numbers.size() / (8 * team_.workers()) + 1);
  team_.share(numbers.size(), piece, [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
    for (const std::uint32_t number : numbers.subspan(begin, end - begin)) work(number, alone_);
  });
}

void Engine::step() {
  for (const std::uint32_t number : just_finished_) worlds_[number]->forget_last_tick();
  just_finished_.clear();
  if (done()) return;
  sums_.clear();
  busy_.clear();
  run_stage(Stage::commands, [&] {
    std::size_t weight = 0;
    for (const std::uint32_t number : running_) {
      World& world = *worlds_[number];
      // What happened as the world was set up belongs to the first tick.
      if (world.tick() > 0) clear_list(world.core.log.events);
      if (world.resting()) continue;
      busy_.push_back(number);
      if (team_.workers() > 1) weight += world.weight() + weight_of_world;
    }
    across_worlds_ = busy_.size() >= team_.workers() && weight >= weight_worth_threads;
    read_fixes(busy_);
    each_world(busy_,
               [&](std::uint32_t number, kernels::Tasks& tasks) { worlds_[number]->obey_commands(tasks); });
  });
  run_stage(Stage::sense, [&] {
    flak();
    sense();
  });
  run_stage(Stage::decide, [&] {
    each_world(busy_, [&](std::uint32_t number, kernels::Tasks& tasks) { worlds_[number]->decide(tasks); });
  });
  run_stage(Stage::move, [&] { move(); });
  run_stage(Stage::launch, [&] { launch(); });
  if (slots_.live() > 0) {
    run_stage(Stage::fly, [&] { backend_->fly(scene_); });
    run_stage(Stage::collide, [&] { backend_->collide(scene_, notes_); });
  }
  run_stage(Stage::damage, [&] { settle(); });
}

/// Finds what the last tick's bursts caught, while the columns still hold that tick's flight.
void Engine::flak() {
  const auto bursts_of = [&](std::uint32_t number) -> auto& { return worlds_[number]->core.shots.bursts; };
  if (slots_.live() == 0 ||
      std::ranges::all_of(busy_, [&](std::uint32_t number) { return bursts_of(number).empty(); }))
    return;
  sweep_.clear(worlds_.size());
  for (const std::uint32_t number : busy_) {
    for (const auto& [at, radius] : bursts_of(number)) {
      sweep_.probes.push_back({.position = at.position,
                               .range = radius,
                               .world = number,
                               .team = at.shot.team,
                               .any_team = worlds_[number]->core.rules.model.friendly_fire,
                               .fraction = at.fraction});
      sweep_.reach.push_back({at.position.x, at.position.y, radius});
    }
  }
  sweep_.index();
  readings_.clear();
  backend_->flak(scene_, sweep_, readings_);
  for (kernels::Reading reading : readings_) {
    const std::uint32_t number = sweep_.probes[reading.probe].world;
    reading.probe -= sweep_.worlds[number].first_probe;
    worlds_[number]->core.shots.caught.push_back(reading);
  }
}

void Engine::sense() {
  scanning_.clear();
  for (const std::uint32_t number : busy_) {
    if (worlds_[number]->scan_due()) scanning_.push_back(number);
  }
  if (scanning_.empty()) return;
  sweep_.clear(worlds_.size());
  for (const std::uint32_t number : scanning_) worlds_[number]->plan_scan(number, sweep_);
  readings_.clear();
  if (!sweep_.probes.empty() && slots_.live() > 0) {
    sweep_.index();
    backend_->sense(scene_, sweep_, readings_);
  }
  readings_by_probe_.deal(readings_, sweep_.probes.size(),
                          [](const kernels::Reading& seen) { return seen.probe; });
  each_world(scanning_, [&](std::uint32_t number, kernels::Tasks& tasks) {
    worlds_[number]->finish_scan(sweep_, readings_by_probe_, tasks);
  });
}

void Engine::move() {
  each_world(busy_, [&](std::uint32_t number, kernels::Tasks& tasks) { worlds_[number]->move(tasks); });
  for (const std::uint32_t number : busy_) {
    if (const auto [changed, surprise] = worlds_[number]->moved; changed) show_world(number, surprise);
  }
}

void Engine::launch() {
  for (const std::uint32_t number : busy_) {
    const shots::Shots& shots = worlds_[number]->core.shots;
    if (!shots.spawns.empty() || !shots.orders.empty()) queue_edits(number);
  }
  slots_.drain_edits(edits_.blocks);
  if (!edits_.blocks.empty() || !edits_.orders.empty()) {
    edits_.block_count = slots_.block_count();
    std::sort(edits_.orders.begin(), edits_.orders.end(), [](const auto& a, const auto& b) {
      return std::tie(a.slot, a.sequence) < std::tie(b.slot, b.sequence);
    });
    backend_->apply(scene_, edits_, notes_);
  }
  clear_list(edits_.blocks);
  clear_list(edits_.spawns);
  clear_list(edits_.orders);
}

/// Gives a world's new projectiles their slots, and turns the ids in its orders into places in the columns.
void Engine::queue_edits(std::uint32_t number) {
  Core& core = worlds_[number]->core;
  shots::Shots& shots = core.shots;
  const Id first_new = shots.spawns.empty() ? state::never : shots.spawns.front().id;
  for (kernels::Spawn& spawn : shots.spawns) {
    state::ShotTable::Entry& shot = *shots.table.find(spawn.id);
    spawn.slot = shot.slot = slots_.take(shots.profile_number_of(shot));
    spawn.world = number;
    spawn.target = target_by_id(core, spawn.target.id, first_new);
  }
  if (shots.routes.waypoints().size() != scene_.worlds[number].waypoint_count)
    scene_.show_waypoints(number, shots.routes.waypoints());
  for (kernels::Order order : shots.orders) {
    order.slot = shots.table.find(order.slot)->slot;
    order.sequence = static_cast<std::uint32_t>(edits_.orders.size());
    order.target = target_by_id(core, order.target.id, first_new);
    edits_.orders.push_back(order);
  }
  shots.orders.clear();
  // With one world the lists change hands, so a huge salvo is not held twice.
  if (worlds_.size() == 1) return edits_.spawns.swap(shots.spawns);
  edits_.spawns.insert(edits_.spawns.end(), shots.spawns.begin(), shots.spawns.end());
  shots.spawns.clear();
}

void Engine::settle() {
  const auto key = [](const kernels::Note& note) {
    return std::tie(note.world, note.fraction, note.id, note.what, note.other);
  };
  std::sort(notes_.begin(), notes_.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  each_world(running_, [&](std::uint32_t number, kernels::Tasks& tasks) {
    worlds_[number]->settle(std::ranges::equal_range(notes_, number, {}, &kernels::Note::world), tasks);
  });
  bool any_done = false;
  for (const std::uint32_t number : running_) {
    World& world = *worlds_[number];
    slot_list_.insert(slot_list_.end(), world.freed().begin(), world.freed().end());
    world.freed().clear();
    any_done = any_done || world.done();
  }
  clear_list(notes_);
  free_slots();
  ++scene_.tick;
  if (any_done) retire_finished();
}

void Engine::free_slots() {
  if (slot_list_.empty()) return;
  backend_->remove(slot_list_);
  for (const kernels::Slot slot : slot_list_) slots_.give_back(slot);
  slot_list_.clear();
}

/// Fetches the places of the shots that the host follows. Those of a resting world are left stale.
void Engine::read_fixes(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    shots::Shots& shots = worlds_[number]->core.shots;
    shots.fixes.clear();
    for (const Id shot : shots.memory.followed) slot_list_.push_back(shots.table.find(shot)->slot);
  }
  if (slot_list_.empty()) return;
  backend_->read(slot_list_, readings_);
  slot_list_.clear();
  auto reading = readings_.begin();
  for (const std::uint32_t number : numbers) {
    shots::Shots& shots = worlds_[number]->core.shots;
    for (const Id shot : shots.memory.followed) {
      shots.fixes.push_back({shot, reading->position, reading->velocity});
      ++reading;
    }
  }
}

/// Keeps a finished world's hash, and lists its slots to be freed.
void Engine::retire(std::uint32_t number) {
  final_hashes_[number] = hash(number);
  worlds_[number]->core.state.shots.each_entry([&](const auto& shot) { slot_list_.push_back(shot.slot); });
}

void Engine::retire_finished() {
  const auto finished = [&](std::uint32_t number) { return worlds_[number]->done(); };
  std::ranges::copy_if(running_, std::back_inserter(just_finished_), finished);
  // The last to finish keep their projectiles, so that those can still be read.
  if (just_finished_.size() < running_.size()) {
    for (const std::uint32_t number : just_finished_) retire(number);
    free_slots();
  }
  std::erase_if(running_, finished);
}

}  // namespace volley::battle
