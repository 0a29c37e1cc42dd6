// The arguments that the commands which fight battles have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/cli/command_line.hpp"
#include "volley/engine_options.hpp"

namespace volley::cli {

struct BattleArguments {
  std::string scenario;
  std::vector<std::string> overrides;
  std::optional<std::uint64_t> seed;
  EngineOptions engine;
};

/// --backend and --threads.
inline void add_engine_options(CommandLine command, EngineOptions& engine) {
  command.option("--backend", engine.backend, "auto, scalar, simd, cuda, cuda:N or thrust-host");
  command.option("--threads", engine.threads, 0, 1024,
                 "Threads to use; 0, the default, is one for each core");
}

/// The scenario's path and --set.
inline void add_scenario_options(CommandLine command, BattleArguments& arguments) {
  command.option("scenario", arguments.scenario, "The scenario's TOML file");
  command.option("--set", arguments.overrides, "Change one value, as in raid.wave.count=20; may be repeated");
}

/// All of those, and --seed.
inline void add_battle_options(CommandLine command, BattleArguments& arguments) {
  add_scenario_options(command, arguments);
  command.option("--seed", arguments.seed, "Use this seed in place of the scenario's");
  add_engine_options(command, arguments.engine);
}

}  // namespace volley::cli
