// volley check and volley reference.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "host/cli/battle_arguments.hpp"
#include "host/scenario/model.hpp"
#include "host/scenario/schema.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/warnings.hpp"
#include "host/scenario/ways.hpp"
#include "volley/scenario.hpp"

namespace volley::cli {
namespace {

struct CheckArguments {
  BattleArguments battle;
  bool resolved = false;
};

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Why the text, put in the scenario's place, would not give the same battle. Empty if it would.
std::string read_back_fault(const std::string& text, const Scenario& scenario, const std::string& path) {
  try {
    return Scenario::parse(text, {}, path).rules_hash() == scenario.rules_hash() ? ""
                                                                                 : "its rules would differ";
  } catch (const InputError& error) {
    return error.what();
  }
}

/// Defaults multiply a scenario's size, and can take it past the limits that its own files keep to.
std::string readable_text(const Scenario& scenario, const std::string& path) {
  std::string whole = scenario.resolved();
  const std::string fault = read_back_fault(whole, scenario, path);
  if (fault.empty()) return whole;
  std::string brief = scenario::toml_document(*scenario.model().document);
  if (!read_back_fault(brief, scenario, path).empty()) {
    throw InputError(fmt::format("{}: as one file it could not be read back ({})", path, fault));
  }
  fmt::print(stderr,
             "volley: warning: defaults are left out, since with them it could not be read back ({})\n",
             fault);
  return brief;
}

/// The resolved text finds its heightmap only from the scenario's folder, and is easily saved elsewhere.
void note_heightmap_folder(const scenario::Model& model, const std::filesystem::path& path) {
  if (!model.world.heightmap || !path.has_parent_path()) return;
  if (std::filesystem::path(model.world.heightmap->file).is_absolute()) return;
  fmt::print(stderr, "volley: the heightmap's path is given from the folder {}, so save this text there\n",
             path.parent_path().string());
}

void check_scenario(const CheckArguments& arguments) {
  const Scenario scenario = Scenario::load(arguments.battle.scenario, arguments.battle.overrides);
  const scenario::Model& model = scenario.model();
  const scenario::Ways ways(model, scenario::Ground(model));
  for (const std::string& warning : scenario::warnings_for(model, &ways)) {
    fmt::print(stderr, "volley: warning: {}\n", warning);
  }
  if (arguments.resolved) {
    fmt::print("{}", readable_text(scenario, arguments.battle.scenario));
    note_heightmap_folder(model, arguments.battle.scenario);
    return;
  }
  std::size_t projectiles = 0;
  for (const scenario::RaidSpec& raid : model.raid) projectiles += raid.count;
  fmt::print("{}: ok\n{:g} s, {}, {} with {}, {}\n", arguments.battle.scenario, scenario.duration(),
             counted(model.unit.size(), "unit"), counted(model.raid.size(), "raid"),
             counted(projectiles, "projectile"), counted(model.commands.size(), "command"));
  if (const Terrain& terrain = scenario.terrain(); !terrain.heights.empty()) {
    const auto [lowest, highest] = std::minmax_element(terrain.heights.begin(), terrain.heights.end());
    fmt::print("ground of {} x {} points, from {:g} to {:g} wm high\n", terrain.columns, terrain.rows,
               *lowest, *highest);
  }
}

}  // namespace

void add_check_commands(CommandLine program) {
  const auto arguments = std::make_shared<CheckArguments>();
  CommandLine check = program.subcommand("check", "Read a scenario and report any fault, without running it");
  add_scenario_options(check, arguments->battle);
  check.flag("--resolved", arguments->resolved,
             "Print it as one file, with includes, overrides and defaults written out");
  check.action([arguments] { check_scenario(*arguments); });

  program.subcommand("reference", "Print every scenario key and the stock catalogue, as Markdown").action([] {
    fmt::print("{}", scenario::reference_markdown());
  });
}

}  // namespace volley::cli
