#include "host/scenario/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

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

void respell_commands(Value* list) {
  if (list == nullptr || !list->is_table_list()) return;
  for (Value& command : list->edit_items()) respell_command(command);
}

void read_orders(TriggerSpec& trigger) {
  for (const OrderSpec& spec : trigger.commands) {
    Command& order = trigger.orders.emplace_back(command_from(spec));
    // One name would not do for a unit that is spawned again and again.
    if (trigger.every && order.action == Action::spawn && order.count == 0) order.count = 1;
  }
}

}  // namespace

Model read_model(Value document) {
  if (Value* triggers = document.edit("trigger"); triggers != nullptr && triggers->is_table_list()) {
    for (Value& trigger : triggers->edit_items()) respell_commands(trigger.edit("commands"));
  }
  Value* commands = document.edit("command");
  respell_commands(commands);
  check_keys(document, scenario_shape());
  Model model;
  read_table(model, document, "");
  for (TriggerSpec& trigger : model.trigger) read_orders(trigger);
  model.weapons = read_entries<Weapon>(*document.find("weapon"));
  model.types = read_entries<UnitType>(*document.find("type"));
  if (commands != nullptr) model.commands = read_commands(*commands);
  return model;
}

}  // namespace volley::scenario
