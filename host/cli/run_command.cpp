// volley run.
#include <memory>

#include "host/cli/fight.hpp"
#include "host/scenario/model.hpp"

namespace volley::cli {

void add_run_command(CommandLine program) {
  const auto arguments = std::make_shared<FightArguments>();
  CommandLine run = program.subcommand("run", "Fight a battle and print its result");
  add_battle_options(run, arguments->battle);
  add_output_options(run, *arguments);
  run.action([arguments] {
    const Scenario scenario = Scenario::load(arguments->battle.scenario, arguments->battle.overrides);
    arguments->check_outputs(scenario.model().files);
    Battle battle(scenario, arguments->engine(), arguments->battle.seed);
    fight(*arguments, battle);
  });
}

}  // namespace volley::cli
