// volley path: samples one fuzzy shot.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "host/cli/battle_arguments.hpp"
#include "host/cli/path_drawing.hpp"
#include "host/record/files/output_file.hpp"
#include "host/scenario/suggest.hpp"
#include "host/shots/fuzzy_shot.hpp"
#include "host/shots/profiles.hpp"
#include "kernels/random.hpp"
#include "volley/scenario.hpp"

namespace volley::cli {
namespace {

struct PathArguments {
  BattleArguments battle;
  std::string weapon;
  std::string from;
  std::string to;
  std::string svg;
  int samples = 101;
  int shot = 1;
};

Place read_point(const std::string& option, std::string text) {
  const std::string fault =
      option + " takes x,y or x,y,z, each within 10,000,000, not " + scenario::in_quotes(text);
  std::erase_if(text, [](char c) { return c == ' ' || c == '[' || c == ']'; });
  std::vector<float> numbers;
  const char* end = text.data() + text.size();
  for (const char* next = text.data();; ++next) {
    const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
    if (error != std::errc() || !(magnitude(numbers.back()) <= 1e7F) || (stop != end && *stop != ','))
      throw InputError(fault);
    if (stop == end) break;
    next = stop;
  }
  if (numbers.size() < 2 || numbers.size() > 3) throw InputError(fault);
  return {numbers[0], numbers[1], numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
}

const scenario::Weapon& fuzzy_weapon(const Scenario& scenario, const PathArguments& arguments) {
  const std::vector<scenario::Weapon>& weapons = scenario.model().weapons;
  const auto found =
      std::find_if(weapons.begin(), weapons.end(), [&](const auto& w) { return w.name == arguments.weapon; });
  const std::string named = scenario::in_quotes(arguments.weapon);
  if (found == weapons.end()) {
    throw InputError(arguments.battle.scenario + ": there is no weapon " + named +
                     scenario::suggestion(arguments.weapon, scenario.weapons()));
  }
  if (!found->path)
    throw InputError(arguments.battle.scenario + ": the weapon " + named +
                     " has no path table, so it is not a fuzzy shot");
  return *found;
}

void sample_path(const PathArguments& arguments) {
  const Scenario scenario = Scenario::load(arguments.battle.scenario, arguments.battle.overrides);
  const scenario::Model& model = scenario.model();
  const scenario::Weapon& weapon = fuzzy_weapon(scenario, arguments);
  const scenario::Ground ground(model);
  const Vec3 from = ground.locate(read_point("--from", arguments.from));
  const Vec3 to = ground.locate(read_point("--to", arguments.to));
  if (weapon.range > 0 && distance(from, to) > weapon.range) {
    throw InputError(fmt::format("--to is {} wm away, past the weapon's range of {} wm", distance(from, to),
                                 weapon.range));
  }
  const auto serial = static_cast<std::uint32_t>(arguments.shot - 1);
  const float chance =
      kernels::uniform(arguments.battle.seed.value_or(scenario.seed()), serial, 0, kernels::draw_phase);
  const auto shot = shots::plan_fuzzy_shot(model, ground, weapon, from, to, serial, chance);
  if (!shot)
    throw InputError(fmt::format(
        "--to is out of reach at a speed of {} wm/s, and the weapon refuses such shots", weapon.speed));
  if (shot->falls_short)
    fmt::print(stderr, "warning: --to is out of reach, so the shot leaves at 45 degrees and falls short\n");

  const Wobble wobble = shots::make_profile(model, weapon).wobble;
  if (!arguments.svg.empty()) {
    files::require_distinct(model.files, {arguments.svg});
    files::write_file(arguments.svg, draw_path(weapon.name, shot->path, wobble));
  }
  fmt::print("t,x,y,z\n");
  for (int i = 0; i < arguments.samples; ++i) {
    const double t = static_cast<double>(i) / (arguments.samples - 1);
    const Vec3 point = fuzzy_point(shot->path, wobble, static_cast<float>(t));
    // Adding zero turns -0 into 0.
    fmt::print("{},{},{},{}\n", t, point.x + 0.0F, point.y + 0.0F, point.z + 0.0F);
  }
}

}  // namespace

void add_path_command(CommandLine program) {
  const auto arguments = std::make_shared<PathArguments>();
  CommandLine command = program.subcommand("path", "Sample a fuzzy shot's path as CSV");
  add_scenario_options(command, arguments->battle);
  command.option("--weapon", arguments->weapon, "A weapon that has a path table", true);
  command.option("--from", arguments->from, "Where it starts, as x,y,z; x,y stands on the ground", true);
  command.option("--to", arguments->to, "Where it ends", true);
  command.option("--samples", arguments->samples, 2, 10'000'000, "Rows to print, with t from 0 to 1");
  command.option("--shot", arguments->shot, 1, 10'000'000, "Which shot of a salvo, for phases that vary");
  command.option("--seed", arguments->battle.seed, "Use this seed in place of the scenario's");
  command.option("--svg", arguments->svg, "Also draw the path in this file");
  command.action([arguments] { sample_path(*arguments); });
}

}  // namespace volley::cli
