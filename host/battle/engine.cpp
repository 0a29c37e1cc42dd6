// Making an engine, reading it, and saving it.
#include "host/battle/engine.hpp"

#include <algorithm>

namespace volley::battle {
namespace {

std::unique_ptr<kernels::Backend> backend_for(std::span<const Run> runs, const EngineOptions& options) {
  if (options.threads < 0) throw InputError("the number of threads cannot be negative");
  std::size_t projectiles = 0;
  for (const Run& run : runs) {
    for (const scenario::RaidSpec& raid : run.scenario.model().raid)
      projectiles += static_cast<std::size_t>(raid.count);
  }
  try {
    return kernels::make_backend(options.backend, options.threads, projectiles);
  } catch (const kernels::Unavailable& error) {
    throw InputError(error.what());
  }
}

}  // namespace

Engine::Engine(std::span<const Run> runs, const EngineOptions& options)
    : runs_(runs.begin(), runs.end()),
      timed_(options.timed),
      listing_(options.events),
      backend_(backend_for(runs, options)),
      final_hashes_(runs.size()) {
  worlds_.reserve(runs.size());
  for (const Run& run : runs_) {
    const scenario::Model& model = run.scenario.model();
    auto shared = std::find_if(armouries_.begin(), armouries_.end(),
                               [&](const auto& made) { return &made->model == &model; });
    if (shared == armouries_.end())
      shared = armouries_.insert(shared, std::make_unique<world::Armoury>(model, scene_));
    const std::uint32_t number = scene_.add_world(run.seed, (*shared)->ground.store());
    scene_.set_bodies(number, worlds_.emplace_back(**shared, run.seed, listing_).state.bodies);
    running_.push_back(number);
  }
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
  return worlds_[number].hash(projectile_sums()[number]);
}

Summary Engine::summary(std::size_t number) {
  const world::FieldState& state = world(number).state;
  const scenario::Model& model = state.armoury->model;
  Summary summary{hash(number),  state.seed,         state.tick, backend_->name(),
                  state.threats, state.interceptors, {}};
  summary.units.reserve(state.units.size());
  for (const world::Unit& unit : state.units) {
    summary.units.push_back({unit.name, model.teams[unit.team], model.types[unit.type].name, unit.health});
  }
  return summary;
}

std::span<const UnitView> Engine::unit_views(std::size_t number) {
  const world::FieldState& state = world(number).state;
  unit_views_.clear();
  for (const world::Unit& unit : state.units) {
    const auto& radar = state.armoury->model.types[unit.type].radar;
    unit_views_.push_back({unit.id, unit.name, unit.type, unit.team, unit.domain, unit.position,
                           unit.velocity, unit.heading, unit.health,
                           state.armoury->ground.surface(unit.position), unit.present, unit.hold_fire,
                           unit.helicopter, unit.emitting, radar ? radar->range : 0, radar ? radar->arc : 0});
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

Saved Engine::save() const { return {runs_.front().scenario, worlds_, scene_, slots_, backend_->save()}; }

void Engine::restore(const Saved& saved) {
  if (&saved.scenario.model() != &runs_.front().scenario.model()) {
    throw InputError("the snapshot is of a battle made from another scenario");
  }
  worlds_ = saved.worlds;
  scene_ = saved.scene;
  slots_ = saved.slots;
  backend_->load(saved.columns);
  sums_.clear();
  running_.clear();
  for (std::uint32_t number = 0; number < worlds_.size(); ++number) {
    worlds_[number].state.armoury = armouries_.front().get();
    worlds_[number].state.listing = listing_;
    if (!worlds_[number].done()) running_.push_back(number);
  }
}

}  // namespace volley::battle
