// Making an engine, and reading it.
#include "host/battle/engine.hpp"

#include <algorithm>

#include "host/battle/game_tasks.hpp"
#include "host/battle/workload.hpp"
#include "host/state/hash.hpp"
#include "kernels/cpu/thread_team.hpp"

namespace volley::battle {
namespace {

constexpr std::uint32_t worlds_made_at_once = 16;

std::unique_ptr<kernels::Tasks> workers_for(const EngineOptions& options) {
  if (options.threads < 0) throw InputError("the number of threads cannot be negative");
  if (options.scheduler)
    return std::make_unique<GameTasks>(kernels::workers_for(options.threads), options.scheduler);
  return std::make_unique<kernels::ThreadTeam>(options.threads);
}

std::unique_ptr<kernels::Backend> backend_for(std::span<const Run> runs, const std::string& name,
                                              kernels::Tasks& tasks) {
  kernels::Workload all;
  for (const Run& run : runs) {
    const kernels::Workload one = workload_of(run.scenario.model());
    all = {std::max(all.ticks, one.ticks), all.projectile_ticks + one.projectile_ticks,
           all.unit_ticks + one.unit_ticks};
  }
  try {
    return kernels::make_backend(name, tasks, all);
  } catch (const kernels::Unavailable& error) {
    throw InputError(error.what());
  }
}

}  // namespace

Engine::Engine(std::span<const Run> runs, const EngineOptions& options)
    : runs_(runs.begin(), runs.end()),
      timed_(options.timed),
      workers_(workers_for(options)),
      backend_(backend_for(runs, options.backend, team_)),
      worlds_(runs.size()),
      final_sums_(runs.size()) {
  // Each shift must have a world for every thread.
  if (backend_->is_device())
    shifts_ = static_cast<std::uint32_t>(
        std::clamp<std::size_t>(runs.size() / team_.workers(), 1, kernels::SlotTable::most_shifts));
  std::vector<const Rules*> rules_of_world;
  for (const Run& run : runs_) {
    const scenario::Model& model = run.scenario.model();
    const auto made =
        std::ranges::find_if(rules_, [&](const Rules& known) { return &known.model == &model; });
    const Rules& rules = made != rules_.end() ? *made : rules_.emplace_back(model, scene_);
    const std::uint32_t number =
        scene_.add_world(run.seed, static_cast<float>(model.tick_rate), rules.setting.ground.store());
    std::ranges::copy(model.friends, std::begin(scene_.worlds[number].allies));
    rules_of_world.push_back(&rules);
    running_.push_back(number);
  }
  team_.share(runs.size(), worlds_made_at_once,
              [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
                for (std::uint32_t number = begin; number < end; ++number)
                  worlds_[number] =
                      std::make_unique<World>(*rules_of_world[number], runs_[number].seed, options.events);
              });
  for (const std::uint32_t number : running_) show_world(number, false);
}

void Engine::reset(std::uint32_t number, std::uint64_t seed) {
  const Core& last = worlds_.at(number)->core;
  auto fresh = std::make_unique<World>(last.rules, seed, last.log.listing);
  wait();
  // Those that were the last to finish still have their projectiles, which must not fly on.
  std::vector<std::uint32_t> others;
  for (std::uint32_t other = 0; running_.empty() && other < worlds_.size(); ++other) {
    if (other != number && !final_sums_[other]) others.push_back(other);
  }
  retire(others);
  if (!final_sums_[number])
    last.state.shots.each_entry([&](const auto& shot) { slot_list_.push_back(shot.slot); });
  free_slots();
  worlds_[number] = std::move(fresh);
  final_sums_[number].reset();
  sums_.clear();
  std::erase(just_finished_, number);
  const auto place = std::ranges::lower_bound(running_, number);
  if (place == running_.end() || *place != number) running_.insert(place, number);
  scene_.worlds[number].seed = seed;
  scene_.worlds[number].first_tick = scene_.tick;
  resend(number);
}

/// Shows the kernels a world that has been put in place of another.
void Engine::resend(std::uint32_t number) {
  show_world(number, true);
  scene_.show_waypoints(number, worlds_[number]->core.shots.routes.waypoints());
  // A device takes its copy now. The next tick's commands may move the lists that the scene points to.
  slots_.drain_edits(edits_.blocks);
  edits_.block_count = slots_.block_count();
  backend_->apply(scene_, edits_, notes_);
  edits_.blocks.clear();
}

void Engine::show_world(std::uint32_t number, bool surprise) {
  const Core& core = worlds_[number]->core;
  scene_.show_bodies(number, core.forces.bodies(), core.forces.index().trees(), surprise,
                     core.shields.crowd());
}

const std::vector<std::uint64_t>& Engine::projectile_sums() {
  if (sums_.empty()) {
    sums_.resize(worlds_.size());
    backend_->hash(sums_);
    wait();
  }
  return sums_;
}

std::uint64_t Engine::hash(std::size_t number) {
  if (!retiring_.empty()) wait();
  const std::optional<std::uint64_t>& kept = final_sums_.at(number);
  kernels::Hasher hasher;
  hasher.add(kept ? *kept : projectile_sums()[number]);
  state::add_to_hash(hasher, worlds_[number]->core.state);
  return hasher.value();
}

Summary Engine::summary(std::size_t number) {
  const units::Forces& field = world(number).core.forces;
  const shots::Shooting& shooting = world(number).core.state.shooting;
  Score score = world(number).score();
  Summary summary{.state_hash = hash(number),
                  .seed = field.clock().seed,
                  .ticks = field.tick(),
                  .backend = backend_->name(),
                  .threats = shooting.threats,
                  .interceptors = shooting.interceptors,
                  .rules_hash = scenario(number).rules_hash(),
                  .winner = std::move(score.winner),
                  .teams = std::move(score.teams),
                  .weapons = std::move(score.weapons),
                  .types = std::move(score.types)};
  summary.units.reserve(field.rows());
  for (units::Row row = 0; row < field.rows(); ++row) {
    const units::Unit unit = field.unit(row);
    summary.units.push_back({field.name_of(row), field.model().teams[unit.team()], unit.spec().name,
                             unit.health(), field.entry_of(unit).health, unit.alive() && !unit.working(),
                             unit.present() && !field.removed(row)});
  }
  return summary;
}

std::span<const UnitView> Engine::unit_views(std::size_t number) {
  const units::Forces& field = world(number).core.forces;
  unit_views_.clear();
  for (units::Row row = 0; row < field.rows(); ++row) {
    const units::Unit unit = field.unit(row);
    const auto& radar = unit.spec().radar;
    unit_views_.push_back({unit.id(),
                           field.name_of(row),
                           unit.type(),
                           unit.team(),
                           unit.domain(),
                           unit.position(),
                           unit.velocity(),
                           unit.heading(),
                           unit.health(),
                           field.ground().surface(unit.position()),
                           unit.present() && !field.removed(row),
                           unit.hold_fire(),
                           unit.helicopter(),
                           unit.emitting(),
                           radar ? radar->range : 0,
                           radar ? radar->arc : 0,
                           unit.alive() && !unit.working(),
                           unit.stunned(),
                           unit.spec().hit_points,
                           unit.shield_share(),
                           unit.spec().shield ? unit.spec().shield->radius : 0,
                           unit.tag()});
  }
  return unit_views_;
}

NetworkView Engine::network(std::uint32_t number, std::uint8_t team) {
  list_followed(number);
  read_followed({&number, 1});
  take_fixes(number);
  return world(number).network(team);
}

Costs Engine::costs() const {
  const kernels::Traffic traffic = backend_->traffic();
  return {costs_.seconds, traffic.launches, traffic.bytes_to_host, traffic.bytes_to_device};
}

}  // namespace volley::battle
