#include <fmt/core.h>

#include <algorithm>

#include "host/scenario/doctrine.hpp"
#include "host/scenario/model.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

constexpr std::size_t max_launcher_entries = 16;

std::string unknown_switch(const DefenceSpec& defence, const std::string& name) {
  if (switch_number(defence, name)) return {};
  return "there is no doctrine switch " + in_quotes(name) + suggestion(name, switch_names(defence));
}

void check_defence_settings(const DefenceSpec& defence) {
  const std::vector<std::string> names = switch_names(defence);
  if (names.size() > doctrine::max_switches) {
    defence.origin.fail("switches", fmt::format("there may be at most {} switches, counting ripple and salvo",
                                                doctrine::max_switches));
  }
  for (const std::string& name : defence.switches) {
    std::string fault = doctrine::switch_name_fault(name);
    if (std::count(names.begin(), names.end(), name) > 1) fault = "there is already such a switch";
    if (!fault.empty()) {
      defence.origin.fail("switches", fmt::format("a switch cannot be named {}: {}", in_quotes(name), fault));
    }
  }
  for (const std::string& name : defence.switched_on) {
    const std::string fault = unknown_switch(defence, name);
    if (!fault.empty()) defence.origin.fail("switched_on", fault);
  }
  if (defence.ripple_most < defence.ripple_least) {
    defence.origin.fail("ripple_most",
                        fmt::format("ripple_most must be at least ripple_least, {}", defence.ripple_least));
  }
}

void compile_doctrine(Model& model) {
  if (model.doctrine.size() > doctrine::max_rules) {
    model.doctrine[doctrine::max_rules].origin.fail(
        "rule", fmt::format("a scenario may have at most {} doctrine rules", doctrine::max_rules));
  }
  const std::vector<std::string> switches = switch_names(model.defence);
  int number = 0;
  for (DoctrineSpec& entry : model.doctrine) {
    ++number;
    try {
      entry.compiled = std::make_shared<const doctrine::Rule>(doctrine::compile(entry.rule, switches));
    } catch (const doctrine::RuleError& error) {
      entry.origin.fail(
          "rule", fmt::format("doctrine rule {}, character {}: {}", number, error.column(), error.what()));
    }
  }
}

void check_interceptor(const Weapon& weapon) {
  const InterceptorSpec& spec = *weapon.interceptor;
  const bool gun = spec.guidance == Guidance::gun;
  if (weapon.flight == Flight::beam) {
    if (!gun) spec.origin.fail("guidance", "a beam is laid like a gun, so leave `guidance` out");
  } else if (weapon.path || weapon.flight != (gun ? Flight::arc : Flight::homing)) {
    weapon.origin.fail("interceptor", fmt::format("interceptor {} needs flight = \"{}\" and no path",
                                                  in_quotes(weapon.name), gun ? "arc" : "homing"));
  }
  if (!gun && spec.burst != 1) spec.origin.fail("burst", "only a gun fires bursts");
  if (spec.floor >= spec.ceiling) {
    spec.origin.fail("floor", fmt::format("floor must be under the ceiling of {}", spec.ceiling));
  }
}

void check_cell(const Model& model, const WeaponRef& weapon, const Origin& origin, const UnitType& type) {
  if (!weapon) origin.fail("weapon", "a launcher needs a weapon");
  const std::optional<InterceptorSpec>& spec = model.weapons[weapon.index].interceptor;
  if (!spec) {
    origin.fail("weapon", fmt::format("a launcher cannot fire {}, which has no `interceptor` table",
                                      in_quotes(weapon.name)));
  }
  if (spec->guidance == Guidance::beam && (!type.radar || type.radar->channels == 0)) {
    origin.fail("weapon", fmt::format("{} rides a beam, so type {} needs a radar with channels",
                                      in_quotes(weapon.name), in_quotes(type.name)));
  }
}

void check_defence_type(const Model& model, const UnitType& type) {
  if (type.launchers.size() > max_launcher_entries) {
    type.origin.fail("launchers", fmt::format("a type may list at most {} launchers; use `count` for more",
                                              max_launcher_entries));
  }
  for (const LauncherSpec& launcher : type.launchers) {
    if (launcher.mix.size() > max_launcher_entries) {
      launcher.origin.fail("mix", fmt::format("a mix may list at most {} weapons", max_launcher_entries));
    }
    check_cell(model, launcher.weapon, launcher.origin, type);
    for (const CellSpec& cell : launcher.mix) check_cell(model, cell.weapon, cell.origin, type);
  }
  if (type.autonomy != Autonomy::none && !type.radar) {
    type.origin.fail("autonomy",
                     fmt::format("type {} needs a radar to fight by itself", in_quotes(type.name)));
  }
  if (type.autonomy == Autonomy::alone && type.command_post) {
    type.origin.fail("command_post", "a type that stands alone cannot be a command post");
  }
  if (type.artillery && !type.artillery->weapon) {
    type.artillery->origin.fail("weapon", "artillery needs a weapon");
  }
}

}  // namespace

std::vector<std::string> switch_names(const DefenceSpec& defence) {
  std::vector<std::string> names{"ripple", "salvo"};
  names.insert(names.end(), defence.switches.begin(), defence.switches.end());
  return names;
}

std::optional<std::size_t> switch_number(const DefenceSpec& defence, const std::string& name) {
  const std::vector<std::string> names = switch_names(defence);
  const auto found = std::find(names.begin(), names.end(), doctrine::folded(name));
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string defence_command_fault(const Model& model, const Command& command) {
  return command.action == Action::doctrine ? unknown_switch(model.defence, command.name) : std::string();
}

void finish_defence(Model& model) {
  check_defence_settings(model.defence);
  compile_doctrine(model);
  for (const Weapon& weapon : model.weapons) {
    if (weapon.interceptor) check_interceptor(weapon);
  }
  for (const UnitType& type : model.types) check_defence_type(model, type);
  for (const UnitSpec& unit : model.unit) {
    if (unit.move_after_firing > 0 && model.speed_of(unit) <= 0) {
      unit.origin.fail("move_after_firing", "a unit with no speed cannot move after firing");
    }
  }
  for (const TimedCommand& timed : model.commands) {
    const std::string fault = defence_command_fault(model, timed.command);
    if (!fault.empty()) timed.origin.fail("name", fault);
  }
}

}  // namespace volley::scenario
