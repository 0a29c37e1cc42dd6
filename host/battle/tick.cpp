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
/// This many projectiles give the host about as much to do as one moving unit.
constexpr std::size_t projectiles_per_weight = 50;
/// With fewer projectiles a device has flown them all sooner than the host could queue another shift.
constexpr std::size_t projectiles_worth_shifts = 16'384;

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
  run_stage(Stage::commands, [&] { obey_commands(); });
  run_stage(Stage::sense, [&] { sense(); });
  if (shifts_ > 1 && slots_.live() >= projectiles_worth_shifts) {
    for (std::uint32_t shift = 0; shift < shifts_; ++shift) fly_shift(worlds_of_shift(shift));
    backend_->focus({});
  } else {
    fly_shift({});
  }
  run_stage(Stage::collide, [&] {
    // The next tick begins by asking where these are, and that must not cost a wait of its own.
    if (backend_->is_device() && slots_.live() > 0) {
      each_world(running_, [&](std::uint32_t number, kernels::Tasks& /*tasks*/) { list_followed(number); });
      gather_followed(running_);
      backend_->foresee(scene_, slot_list_);
      slot_list_.clear();
    }
    wait();
  });
  run_stage(Stage::damage, [&] { settle(); });
}

/// Lists the worlds that have work for the host, and chooses how the threads will share it.
void Engine::find_busy() {
  each_world(running_, [&](std::uint32_t number, kernels::Tasks& /*tasks*/) {
    World& world = *worlds_[number];
    Brief& brief = briefs_[number];
    // What happened as the world was set up belongs to the first tick.
    if (world.tick() > 0) clear_list(world.core.log.events);
    brief.busy = !world.resting();
    if (!brief.busy) return;
    if (team_.workers() > 1) brief.weight = world.weight();
    list_followed(number);
  });
  busy_.clear();
  std::size_t weight = slots_.live() / projectiles_per_weight;
  std::size_t heaviest = 0;
  for (const std::uint32_t number : running_) {
    const Brief& brief = briefs_[number];
    if (!brief.busy) continue;
    busy_.push_back(number);
    weight += brief.weight + weight_of_world;
    heaviest = std::max(heaviest, brief.weight);
  }
  // A few heavy worlds do better with every thread in turn.
  across_worlds_ = team_.workers() > 1 && running_.size() > 1 && weight >= weight_worth_threads &&
                   (busy_.size() >= team_.workers() || heaviest < weight_worth_threads);
}

void Engine::obey_commands() {
  find_busy();
  read_followed(busy_);
  each_world(busy_, [&](std::uint32_t number, kernels::Tasks& tasks) {
    World& world = *worlds_[number];
    take_fixes(number);
    world.obey_commands(tasks);
    briefs_[number].has_bursts = !world.core.shots.bursts.empty();
    briefs_[number].scans = world.scan_due();
  });
}

/// World n is in shift n * shifts_ / size().
kernels::WorldRange Engine::worlds_of_shift(std::uint32_t shift) const {
  const auto start_of = [&](std::size_t which) {
    return static_cast<std::uint32_t>((which * size() + shifts_ - 1) / shifts_);
  };
  return {start_of(shift), start_of(shift + 1)};
}

/// Takes some worlds from deciding to colliding. A device is still at work on them when this returns.
void Engine::fly_shift(kernels::WorldRange worlds) {
  const std::span<const std::uint32_t> busy(std::ranges::lower_bound(busy_, worlds.first),
                                            std::ranges::lower_bound(busy_, worlds.end));
  backend_->focus(worlds);
  run_stage(Stage::decide, [&] {
    each_world(busy, [&](std::uint32_t number, kernels::Tasks& tasks) { worlds_[number]->decide(tasks); });
  });
  run_stage(Stage::move, [&] { move(busy); });
  run_stage(Stage::launch, [&] { launch(busy); });
  if (slots_.live() == 0) return;
  run_stage(Stage::fly, [&] { backend_->fly(scene_); });
  run_stage(Stage::collide, [&] { backend_->collide(scene_, notes_); });
}

void Engine::wait() {
  backend_->wait();
  for (const std::uint32_t number : retiring_) final_sums_[number] = retiring_sums_[number];
  retiring_.clear();
}

/// Asks what the last tick's bursts caught, while the columns still hold that tick's flight.
void Engine::queue_flak() {
  if (slots_.live() == 0 ||
      std::ranges::none_of(busy_, [&](std::uint32_t number) { return briefs_[number].has_bursts; }))
    return;
  bursts_.clear(worlds_.size());
  for (const std::uint32_t number : busy_) {
    for (const auto& [at, radius] : worlds_[number]->core.shots.bursts) {
      bursts_.probes.push_back({.position = at.position,
                                .range = radius,
                                .world = number,
                                .team = at.shot.team,
                                .any_team = worlds_[number]->core.rules.model.friendly_fire,
                                .fraction = at.fraction});
      bursts_.reach.push_back({at.position.x, at.position.y, radius});
    }
  }
  bursts_.index();
  backend_->flak(scene_, bursts_, caught_);
}

/// Flak and the scan share one wait.
void Engine::sense() {
  bursts_.probes.clear();
  queue_flak();
  scanning_.clear();
  for (const std::uint32_t number : busy_) {
    if (briefs_[number].scans) scanning_.push_back(number);
  }
  bool asked = !bursts_.probes.empty();
  if (!scanning_.empty()) {
    sweep_.clear(worlds_.size());
    each_world(scanning_,
               [&](std::uint32_t number, kernels::Tasks& /*tasks*/) { worlds_[number]->plan_scan(); });
    for (const std::uint32_t number : scanning_) worlds_[number]->add_probes(number, sweep_);
    readings_.clear();
    if (!sweep_.probes.empty() && slots_.live() > 0) {
      sweep_.index();
      backend_->sense(scene_, sweep_, readings_);
      asked = true;
    }
  }
  if (asked) wait();
  for (kernels::Reading reading : caught_) {
    const std::uint32_t number = bursts_.probes[reading.probe].world;
    reading.probe -= bursts_.worlds[number].first_probe;
    worlds_[number]->core.shots.caught.push_back(reading);
  }
  caught_.clear();
  if (scanning_.empty()) return;
  readings_by_probe_.deal(readings_, sweep_.probes.size(),
                          [](const kernels::Reading& seen) { return seen.probe; });
  each_world(scanning_, [&](std::uint32_t number, kernels::Tasks& tasks) {
    worlds_[number]->finish_scan(sweep_, readings_by_probe_, tasks);
  });
}

void Engine::move(std::span<const std::uint32_t> numbers) {
  each_world(numbers, [&](std::uint32_t number, kernels::Tasks& tasks) {
    World& world = *worlds_[number];
    world.move(tasks);
    briefs_[number].moved = world.moved.changed;
    briefs_[number].has_edits = !world.core.shots.spawns.empty() || !world.core.shots.orders.empty();
  });
  for (const std::uint32_t number : numbers) {
    if (briefs_[number].moved) show_world(number, worlds_[number]->moved.surprise);
  }
}

void Engine::launch(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    if (briefs_[number].has_edits) queue_edits(number);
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
  const auto shift = static_cast<std::uint32_t>(std::size_t{number} * shifts_ / size());
  for (kernels::Spawn& spawn : shots.spawns) {
    state::ShotTable::Entry& shot = *shots.table.find(spawn.id);
    spawn.slot = shot.slot = slots_.take(shots.profile_number_of(shot), shift);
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
  const auto earlier = [](const kernels::Note& a, const kernels::Note& b) {
    return std::tie(a.fraction, a.id, a.what, a.other) < std::tie(b.fraction, b.id, b.what, b.other);
  };
  const bool several = size() > 1;
  if (several) notes_by_world_.deal(notes_, size(), [](const kernels::Note& note) { return note.world; });
  each_world(running_, [&](std::uint32_t number, kernels::Tasks& tasks) {
    const std::span<kernels::Note> own = several ? notes_by_world_.of(number) : notes_;
    std::sort(own.begin(), own.end(), earlier);
    World& world = *worlds_[number];
    world.settle(own, tasks);
    briefs_[number].frees_slots = !world.freed().empty();
    briefs_[number].done = world.done();
  });
  bool any_done = false;
  for (const std::uint32_t number : running_) {
    any_done = any_done || briefs_[number].done;
    if (!briefs_[number].frees_slots) continue;
    std::vector<kernels::Slot>& freed = worlds_[number]->freed();
    slot_list_.insert(slot_list_.end(), freed.begin(), freed.end());
    freed.clear();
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

void Engine::list_followed(std::uint32_t number) {
  const shots::Shots& shots = worlds_[number]->core.shots;
  std::vector<kernels::Slot>& slots = briefs_[number].followed;
  slots.clear();
  for (const Id shot : shots.memory.followed) slots.push_back(shots.table.find(shot)->slot);
}

/// Joins the worlds' lists in `slot_list_`.
void Engine::gather_followed(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    Brief& brief = briefs_[number];
    brief.first_fix = slot_list_.size();
    slot_list_.insert(slot_list_.end(), brief.followed.begin(), brief.followed.end());
  }
}

/// Fetches the places of the shots that the host follows. Those of a resting world are left stale.
void Engine::read_followed(std::span<const std::uint32_t> numbers) {
  gather_followed(numbers);
  if (!slot_list_.empty()) backend_->read(slot_list_, readings_);
  slot_list_.clear();
}

void Engine::take_fixes(std::uint32_t number) {
  shots::Shots& shots = worlds_[number]->core.shots;
  shots.fixes.clear();
  std::size_t place = briefs_[number].first_fix;
  for (const Id shot : shots.memory.followed) {
    const kernels::Reading& reading = readings_[place++];
    shots.fixes.push_back({shot, reading.position, reading.velocity});
  }
}

/// Asks for the hashes of finished worlds' projectiles, and lists their slots to be freed.
void Engine::retire(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    const state::ShotTable& shots = worlds_[number]->core.state.shots;
    final_sums_[number] = 0;
    if (shots.size() > 0) retiring_.push_back(number);
    shots.each_entry([&](const auto& shot) { slot_list_.push_back(shot.slot); });
  }
  if (retiring_.empty()) return;
  retiring_sums_.resize(size());
  backend_->hash(retiring_sums_);
}

void Engine::retire_finished() {
  const auto finished = [&](std::uint32_t number) { return worlds_[number]->done(); };
  std::ranges::copy_if(running_, std::back_inserter(just_finished_), finished);
  // The last to finish keep their projectiles, so that those can still be read.
  if (just_finished_.size() < running_.size()) {
    retire(just_finished_);
    free_slots();
  }
  std::erase_if(running_, finished);
}

}  // namespace volley::battle
