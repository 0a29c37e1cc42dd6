#include "host/battle/saves.hpp"

#include <fmt/core.h>

#include "host/state/compare.hpp"
#include "host/state/save.hpp"

namespace volley::battle {

std::vector<std::byte> write_save(const SaveContents& contents) { return state::to_save(contents); }

SaveContents read_save(std::span<const std::byte> bytes) { return state::from_save<SaveContents>(bytes); }

SaveContents contents_of(Engine& engine) {
  const World& world = engine.world(0);
  SaveContents contents{engine.scenario(0).resolved(),
                        engine.scenario(0).terrain(),
                        {},
                        world.core.state,
                        engine.projectile_rows()};
  for (const Command& command : world.inbox().queued) contents.commands.push_back(format_command(command));
  return contents;
}

std::unique_ptr<Engine> engine_from(SaveContents contents, const EngineOptions& options,
                                    std::optional<double> duration) {
  std::vector<std::string> overrides;
  if (duration) overrides.push_back(fmt::format("duration={}", *duration));
  const Run run{Scenario::restore(contents.scenario, std::move(contents.terrain), overrides),
                contents.world.clock.seed};
  auto engine = std::make_unique<Engine>(std::span(&run, 1), options);
  engine->adopt(std::move(contents.world), contents.projectiles);
  for (const std::string& command : contents.commands)
    engine->world(0).reception().queue(parse_command(command));
  return engine;
}

std::vector<Difference> compare(Engine& ours, Engine& theirs, std::size_t most) {
  state::Comparison comparison(most);
  const auto rules_of = [](const Engine& engine) {
    return fmt::format("{:016x}", engine.scenario(0).rules_hash());
  };
  if (most > 0 && rules_of(ours) != rules_of(theirs))
    comparison.found.push_back({"scenario", "", "rules_hash", rules_of(ours), rules_of(theirs)});
  const Core& core = ours.world(0).core;
  comparison.add(core.state, theirs.world(0).core.state);
  const state::Comparison::Place projectiles{nullptr, "projectiles"};
  comparison.add(ours.projectile_rows(), theirs.projectile_rows(), &projectiles);
  // A unit is easier to find by its name.
  for (Difference& difference : comparison.found) {
    if (difference.table != "units" && difference.table != "gunners" && difference.table != "pilots")
      continue;
    if (const units::Unit unit = core.forces.find(static_cast<Id>(std::stoul(difference.id))))
      difference.name = core.forces.name_of(unit.row);
  }
  return std::move(comparison.found);
}

}  // namespace volley::battle
