#include <utility>

#include "host/scenario/command_fields.hpp"
#include "host/scenario/reader.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/write_fields.hpp"

namespace volley::scenario {
namespace {

/// Takes out of `whole` whatever comes from the parent because the entry as `written` does not give it.
void drop_inherited(Value& whole, const Value& written, const Value& parent) {
  std::erase_if(whole.edit_items(), [&](const Value& value) {
    return written.find(value.key) == nullptr && parent.find(value.key) != nullptr;
  });
  for (Value& value : whole.edit_items()) {
    const Value* inherited = parent.find(value.key);
    if (inherited != nullptr && value.is(Value::Kind::table))
      drop_inherited(value, *written.find(value.key), *inherited);
  }
}

/// Puts back each `false` that took a key away, which the fields alone do not show.
void keep_removals(Value& whole, const Value& written) {
  const std::span<const Value> items = written.items();
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (written.is(Value::Kind::list)) {
      if (i < whole.items().size()) keep_removals(whole.edit_items()[i], items[i]);
    } else if (Value* value = whole.edit(items[i].key)) {
      keep_removals(*value, items[i]);
    } else if (items[i].is_false() && whole.is(Value::Kind::table)) {
      whole.set(items[i].key, items[i]);
    }
  }
}

template <class Entry>
Value section_of(const std::vector<Entry>& entries, const Value& written_section) {
  Value wholes;
  for (const Entry& entry : entries) wholes.edit_items().emplace_back(table_of(entry)).key = entry.name;
  Value section = wholes;
  for (Value& entry : section.edit_items()) {
    const Value& written = *written_section.find(entry.key);
    const Value* parent = written.find("extends");
    if (parent == nullptr) continue;
    drop_inherited(entry, written, *wholes.find(parent->text));
    Value extends = Value::of_text(parent->text);
    extends.key = "extends";
    entry.edit_items().insert(entry.edit_items().begin(), extends);
  }
  return section;
}

}  // namespace

std::string resolved_text(const Value& document) {
  Model model = read_model(document);
  // The first unit stays in the model, to mark where they all go in the text.
  const std::vector<UnitSpec> units = std::exchange(model.unit, {});
  if (!units.empty()) model.unit.push_back(units.front());
  Value whole = table_of(model);
  whole.set("weapon", section_of(model.weapons, *document.find("weapon")));
  whole.set("type", section_of(model.types, *document.find("type")));
  keep_removals(whole, document);
  // A team that comes from a shooter must still follow it when the text is overridden.
  for (std::size_t i = 0; i < model.raid.size(); ++i) {
    if (!model.raid[i].shooter.name.empty() && !model.raid[i].origin.gives("team"))
      whole.edit("raid")->edit_items()[i].erase("team");
  }

  Value commands = Value::of(Value::Kind::list);
  for (const TimedCommand& timed : model.commands) {
    CommandSpec spec = spec_from(timed.command);
    spec.time = timed.time;
    commands.edit_items().push_back(command_table(spec));
  }
  whole.set("command", commands);
  const auto unit_table = [&](std::size_t i) {
    Value table = table_of(units[i]);
    keep_removals(table, document.find("unit")->items()[i]);
    return table;
  };
  return toml_document(whole, {"unit", units.size(), unit_table});
}

}  // namespace volley::scenario
