// One tick of every running world.
#include <algorithm>
#include <chrono>
#include <numeric>
#include <tuple>

#include "host/battle/engine.hpp"

namespace volley::battle {
namespace {

/// Empties a list, and gives back the memory of one that a single huge salvo has swollen.
template <class T>
void clear_list(std::vector<T>& list) {
  constexpr std::size_t swollen = 1U << 16U;
  if (list.capacity() > swollen && list.size() < list.capacity() / 8) std::vector<T>().swap(list);
  list.clear();
}

/// Takes from the front of `items` all those that pass a test.
template <class T, class Test>
std::span<const T> take_while(std::span<const T>& items, const Test& test) {
  const auto count =
      static_cast<std::size_t>(std::find_if_not(items.begin(), items.end(), test) - items.begin());
  const std::span<const T> taken = items.first(count);
  items = items.subspan(count);
  return taken;
}

kernels::Target locate_target(world::FieldState& state, Id id, Id first_unplaced) {
  if (id == 0) return {};
  if (const world::Unit* unit = world::Field(state).find(id)) {
    return {id, static_cast<std::uint32_t>(unit - state.units.data()), true};
  }
  const world::ShotRecord* shot = id < first_unplaced ? state.shots.find(id) : nullptr;
  return {id, shot != nullptr ? shot->slot : kernels::nothing, false};
}

}  // namespace

template <class Work>
void Engine::run_stage(Stage stage, const Work& work) {
  if (!timed_) return work();
  const auto start = std::chrono::steady_clock::now();
  work();
  costs_.seconds[static_cast<std::size_t>(stage)] +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Engine::step() {
  if (done()) return;
  sums_.clear();
  busy_.clear();
  run_stage(Stage::commands, [&] {
    for (const std::uint32_t number : running_) {
      // What happened as the world was set up belongs to the first tick.
      if (scene_.tick > 0) clear_list(worlds_[number].state.events);
      if (!worlds_[number].resting()) busy_.push_back(number);
    }
    read_fixes(busy_);
    for (const std::uint32_t number : busy_) worlds_[number].obey_commands();
  });
  run_stage(Stage::sense, [&] { sense(); });
  run_stage(Stage::decide, [&] {
    for (const std::uint32_t number : busy_) worlds_[number].decide();
  });
  run_stage(Stage::move, [&] {
    for (const std::uint32_t number : busy_) {
      if (worlds_[number].move()) scene_.set_bodies(number, worlds_[number].state.bodies);
    }
  });
  run_stage(Stage::launch, [&] { launch(); });
  if (slots_.live() > 0) {
    run_stage(Stage::fly, [&] { backend_->fly(scene_); });
    run_stage(Stage::collide, [&] { backend_->collide(scene_, notes_); });
  }
  run_stage(Stage::damage, [&] { settle(); });
}

void Engine::sense() {
  const auto due = [&](std::uint32_t number) { return worlds_[number].scan_due(); };
  if (std::none_of(busy_.begin(), busy_.end(), due)) return;
  sweep_.clear(worlds_.size());
  for (const std::uint32_t number : busy_) {
    if (due(number)) worlds_[number].plan_scan(number, sweep_);
  }
  contacts_.clear();
  if (!sweep_.probes.empty() && slots_.live() > 0) {
    sweep_.index();
    backend_->sense(scene_, sweep_, contacts_);
    sort_contacts();
  }
  std::span<const kernels::Contact> rest = contacts_;
  for (const std::uint32_t number : busy_) {
    World& world = worlds_[number];
    if (!world.scan_due()) continue;
    world.finish_scan(
        sweep_, take_while(rest, [&](const auto& contact) { return contact.probe < world.end_probe(); }));
  }
}

/// Puts them in order of probe, then of id. Each probe has few, so they are dealt out before they are sorted.
void Engine::sort_contacts() {
  probe_starts_.assign(sweep_.probes.size() + 1, 0);
  for (const kernels::Contact& contact : contacts_) ++probe_starts_[contact.probe];
  std::partial_sum(probe_starts_.begin(), probe_starts_.end(), probe_starts_.begin());
  unsorted_.reserve(contacts_.capacity());
  unsorted_.assign(contacts_.rbegin(), contacts_.rend());
  for (const kernels::Contact& contact : unsorted_) contacts_[--probe_starts_[contact.probe]] = contact;
  for (std::size_t probe = 0; probe < sweep_.probes.size(); ++probe) {
    std::sort(contacts_.begin() + probe_starts_[probe], contacts_.begin() + probe_starts_[probe + 1],
              [](const auto& a, const auto& b) { return a.id < b.id; });
  }
}

void Engine::launch() {
  for (const std::uint32_t number : busy_) {
    const world::FieldState& state = worlds_[number].state;
    if (!state.spawns.empty() || !state.orders.empty()) queue_edits(number);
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
  world::FieldState& state = worlds_[number].state;
  const Id first_new = state.spawns.empty() ? state.shots.next_id() : state.spawns.front().id;
  for (kernels::Spawn& spawn : state.spawns) {
    world::ShotRecord& shot = *state.shots.find(spawn.id);
    const world::Armoury::Entry& weapon = state.armoury->weapons[shot.weapon];
    spawn.slot = shot.slot = slots_.take(weapon.number);
    spawn.world = number;
    spawn.target = locate_target(state, spawn.target.id, first_new);
    if (weapon.profile.motion == kernels::Motion::cruise && spawn.link != kernels::nothing) {
      world::CruiseRoute& route = state.routes[spawn.link];
      if (route.first_waypoint == kernels::nothing) route.first_waypoint = scene_.add_route(route.points);
      spawn.link = route.first_waypoint;
    }
  }
  for (kernels::Order order : state.orders) {
    order.slot = state.shots.find(order.slot)->slot;
    order.sequence = static_cast<std::uint32_t>(edits_.orders.size());
    order.target = locate_target(state, order.target.id, first_new);
    edits_.orders.push_back(order);
  }
  state.orders.clear();
  // With one world the lists change hands, so a huge salvo is not held twice.
  if (worlds_.size() == 1) return edits_.spawns.swap(state.spawns);
  edits_.spawns.insert(edits_.spawns.end(), state.spawns.begin(), state.spawns.end());
  state.spawns.clear();
}

void Engine::settle() {
  const auto key = [](const kernels::Note& note) {
    return std::tie(note.world, note.fraction, note.id, note.what, note.other);
  };
  std::sort(notes_.begin(), notes_.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  std::span<const kernels::Note> rest = notes_;
  bool any_done = false;
  for (const std::uint32_t number : running_) {
    World& world = worlds_[number];
    world.settle(take_while(rest, [&](const auto& note) { return note.world == number; }), slot_list_);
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
    world::FieldState& state = worlds_[number].state;
    for (const world::Fix& fix : state.fixes) slot_list_.push_back(state.shots.find(fix.id)->slot);
  }
  if (slot_list_.empty()) return;
  backend_->read(slot_list_, contacts_);
  slot_list_.clear();
  auto contact = contacts_.begin();
  for (const std::uint32_t number : numbers) {
    for (world::Fix& fix : worlds_[number].state.fixes) {
      fix = {fix.id, contact->position, contact->velocity};
      ++contact;
    }
  }
}

void Engine::retire_finished() {
  const auto finished = [&](std::uint32_t number) { return worlds_[number].done(); };
  // The last to finish keep their projectiles, so that those can still be read.
  if (!std::all_of(running_.begin(), running_.end(), finished)) {
    for (const std::uint32_t number : running_) {
      if (!finished(number)) continue;
      final_hashes_[number] = hash(number);
      worlds_[number].state.shots.each(
          [&](const world::ShotRecord& shot) { slot_list_.push_back(shot.slot); });
    }
    free_slots();
  }
  std::erase_if(running_, finished);
}

}  // namespace volley::battle
