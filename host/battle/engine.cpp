// Making an engine, and reading it.
#include "host/battle/engine.hpp"

#include <algorithm>

#include "host/battle/game_tasks.hpp"
#include "host/state/hash.hpp"
#include "kernels/cpu/thread_team.hpp"

namespace volley::battle {
namespace {

std::unique_ptr<kernels::Tasks> workers_for(const EngineOptions& options) {
  if (options.threads < 0) throw InputError("the number of threads cannot be negative");
  if (options.scheduler)
    return std::make_unique<GameTasks>(kernels::workers_for(options.threads), options.scheduler);
  return std::make_unique<kernels::ThreadTeam>(options.threads);
}

std::unique_ptr<kernels::Backend> backend_for(std::span<const Run> runs, const std::string& name,
                                              kernels::Tasks& tasks) {
  std::size_t projectiles = 0;
  for (const Run& run : runs) {
    for (const scenario::RaidSpec& raid : run.scenario.model().raid)
      projectiles += static_cast<std::size_t>(raid.count);
  }
  try {
    return kernels::make_backend(name, tasks, projectiles);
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
      final_hashes_(runs.size()) {
  worlds_.reserve(runs.size());
  for (const Run& run : runs_) {
    const scenario::Model& model = run.scenario.model();
    const auto made =
        std::ranges::find_if(rules_, [&](const Rules& known) { return &known.model == &model; });
    const Rules& rules = made != rules_.end() ? *made : rules_.emplace_back(model, scene_);
    const std::uint32_t number =
        scene_.add_world(run.seed, static_cast<float>(model.tick_rate), rules.setting.ground.store());
    std::ranges::copy(model.friends, std::begin(scene_.worlds[number].allies));
    worlds_.push_back(std::make_unique<World>(rules, run.seed, options.events));
    show_world(number, false);
    running_.push_back(number);
  }
}

void Engine::reset(std::uint32_t number, std::uint64_t seed) {
  const Core& last = worlds_.at(number)->core;
  auto fresh = std::make_unique<World>(last.rules, seed, last.log.listing);
  // Those that were the last to finish still have their projectiles, which must not fly on.
  for (std::uint32_t other = 0; running_.empty() && other < worlds_.size(); ++other) {
    if (other != number && !final_hashes_[other]) retire(other);
  }
  if (!final_hashes_[number])
    last.state.shots.each_entry([&](const auto& shot) { slot_list_.push_back(shot.slot); });
  free_slots();
  worlds_[number] = std::move(fresh);
  final_hashes_[number].reset();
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
  }
  return sums_;
}

std::uint64_t Engine::hash(std::size_t number) {
  if (const auto& kept = final_hashes_.at(number)) return *kept;
  kernels::Hasher hasher;
  hasher.add(projectile_sums()[number]);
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
  read_fixes({&number, 1});
  return world(number).network(team);
}

Costs Engine::costs() const {
  const kernels::Traffic traffic = backend_->traffic();
  return {costs_.seconds, traffic.launches, traffic.bytes_to_host, traffic.bytes_to_device};
}

}  // namespace volley::battle
