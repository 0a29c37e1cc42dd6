#include "host/battle/rules.hpp"

#include <algorithm>
#include <mutex>

#include "host/scenario/tuning.hpp"

namespace volley::battle {
namespace {

/// A network knows its enemies' types as the scenario gives them, however its own team has tuned those.
defence::Rules defence_rules(const units::Setting& setting, const scenario::Model& untuned) {
  const scenario::Model& model = setting.model;
  const scenario::WorldSpec& world = model.world;
  std::vector<defence::Equipment> equipment;
  equipment.reserve(model.types.size());
  for (const scenario::UnitType& type : model.types) {
    equipment.push_back({type.radar ? &*type.radar : nullptr, type.artillery ? &*type.artillery : nullptr,
                         type.launchers, type.autonomy, type.command_post});
  }
  return {{.spec = &model.defence,
           .weapons = model.weapons,
           .doctrine = model.doctrine,
           .physics = {world.gravity, world.sea_level, world.atmosphere == scenario::Atmosphere::standard},
           .scan_period = greater(world.scan_period, setting.dt),
           .scan_ticks = std::max(1U, setting.model.tick_at(world.scan_period)),
           .dt = setting.dt,
           .map = &setting.ground,
           .types = untuned.types},
          std::move(equipment)};
}

}  // namespace

Rules::Rules(const scenario::Model& source, kernels::Scene& scene, const Rules* base)
    : model(source),
      setting(source, base != nullptr),
      armoury(source, setting.ground, scene),
      defence(defence_rules(setting, base != nullptr ? base->model : source)),
      scan_ticks(defence.scan_ticks),
      end_tick(std::max(1U, source.tick_at(source.duration))),
      scene_(scene) {
  const KeepOut usual{source.defence.keep_out, source.defence.keep_out_height};
  keep_outs.assign(source.unit.size() + 1, usual);
  for (std::size_t i = 0; i < source.unit.size(); ++i) {
    const scenario::UnitSpec& entry = source.unit[i];
    keep_outs[i + 1] = {entry.keep_out.value_or(usual.distance),
                        entry.keep_out_height.value_or(usual.height)};
    if (!entry.defended) keep_outs[i + 1].reset();
  }
}

const Rules& Rules::tuned(const std::vector<std::string>& changes) const {
  const std::lock_guard lock(scene_.additions);
  Edition& edition = editions_[changes];
  if (!edition.rules) {
    edition.model = scenario::tuned_model(model, changes);
    edition.rules = std::make_unique<Rules>(*edition.model, scene_, this);
  }
  return *edition.rules;
}

}  // namespace volley::battle
