#include "host/scenario/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "host/scenario/catalogue.hpp"
#include "host/scenario/command_fields.hpp"
#include "host/scenario/read_fields.hpp"
#include "host/scenario/schema.hpp"

namespace volley::scenario {
namespace {

constexpr std::size_t max_entry_name_bytes = 200;

template <class Entry>
std::vector<Entry> read_entries(const Value& section) {
  if (section.items().size() > max_catalogue_entries) {
    section.items().back().where.fail(
        fmt::format("there may be at most {} [{}.NAME] entries, stock ones included", max_catalogue_entries,
                    section.key));
  }
  std::vector<Entry> entries;
  entries.reserve(section.items().size());
  for (const Value& written : section.items()) {
    const std::string path = path_to(section.key, written.key);
    if (written.key.empty() || written.key.size() > max_entry_name_bytes ||
        written.key.find('\0') != std::string::npos) {
      written.where.fail(fmt::format("{}: a name must be 1 to {} bytes of text", path, max_entry_name_bytes));
    }
    Entry& entry = entries.emplace_back();
    entry.name = written.key;
    read_table(entry, flattened(section, written), path);
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
  return entries;
}

std::vector<TimedCommand> read_commands(const Value& list) {
  std::vector<CommandSpec> specs;
  read_field(specs, list, Slot{"", {"command"}});
  std::vector<TimedCommand> commands;
  commands.reserve(specs.size());
  for (const CommandSpec& spec : specs) commands.push_back({spec.time, command_from(spec), spec.origin});
  return commands;
}

/// A raid that gives no team is its shooter's. An unknown shooter is reported when names are linked.
void take_shooters_teams(Model& model) {
  std::map<std::string_view, const UnitSpec*> units;
  for (RaidSpec& raid : model.raid) {
    if (raid.shooter.name.empty() || raid.origin.gives("team")) continue;
    if (units.empty()) {
      for (const UnitSpec& unit : model.unit) units.emplace(unit.name, &unit);
    }
    if (const auto shooter = units.find(raid.shooter.name); shooter != units.end())
      raid.team = shooter->second->team;
  }
}

}  // namespace

Model read_model(Value document) {
  Value* commands = document.edit("command");
  if (commands != nullptr && commands->is_table_list()) {
    for (Value& command : commands->edit_items()) respell_command(command);
  }
  check_keys(document, scenario_shape());
  Model model;
  read_table(model, document, "");
  take_shooters_teams(model);
  model.weapons = read_entries<Weapon>(*document.find("weapon"));
  model.types = read_entries<UnitType>(*document.find("type"));
  if (commands != nullptr) model.commands = read_commands(*commands);
  return model;
}

}  // namespace volley::scenario
