#include "host/scenario/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_text.hpp"

namespace volley::scenario {
namespace {

void add_entries(Value& section, const Value& entries) {
  if (!entries.is(Value::Kind::table)) {
    entries.where.fail(fmt::format("{0}: write each entry as a [{0}.NAME] table", entries.key));
  }
  for (Value entry : entries.items()) {
    if (!entry.is(Value::Kind::table)) {
      entry.where.fail(fmt::format("{}: write each entry as a [{}.NAME] table",
                                   path_to(entries.key, entry.key), entries.key));
    }
    Value* old = section.edit(entry.key);
    const Value* parent = entry.find("extends");
    if (old == nullptr || (parent != nullptr && parent->text != entry.key)) {
      section.set(entry.key, entry);
    } else {
      entry.erase("extends");
      merge(*old, entry, Lists::replace);
    }
  }
}

/// The entry, its parent, and so on.
std::vector<const Value*> lineage_of(const Value& section, const Value& entry) {
  std::vector<const Value*> lineage = {&entry};
  const Value* blamed = entry.find("extends");
  while (const Value* name = lineage.back()->find("extends")) {
    const std::string path = path_to(section.key, lineage.back()->key) + ".extends: ";
    if (!name->is_text()) name->where.fail(path + "must be a name in quotes");
    if (!name->where.is(Source::Kind::stock)) blamed = name;
    const Value* parent = section.find(name->text);
    if (parent == nullptr) {
      std::vector<std::string> others = section.keys();
      std::erase(others, lineage.back()->key);
      name->where.fail(fmt::format("{}unknown {} {}{}", path, section.key, in_quotes(name->text),
                                   suggestion(name->text, others)));
    }
    if (std::find(lineage.begin(), lineage.end(), parent) != lineage.end()) {
      std::string cycle;
      for (const Value* link : lineage) cycle += in_quotes(link->key) + " -> ";
      blamed->where.fail("extends cycle: " + cycle + in_quotes(parent->key));
    }
    if (lineage.size() > max_extends_depth) {
      name->where.fail(fmt::format("{}a chain may be at most {} long", path, max_extends_depth));
    }
    lineage.push_back(parent);
  }
  return lineage;
}

}  // namespace

const Value& stock_catalogue() {
  static const Value stock = [] {
    Value document;
    for (const StockFile& file : stock_files()) {
      add_layer(document,
                parse_toml(file.text, Where::in(fmt::format("stock {}", file.name), Source::Kind::stock)));
    }
    return document;
  }();
  return stock;
}

void add_layer(Value& document, const Value& layer) {
  Value rest = layer;
  for (const std::string_view name : catalogue_sections) {
    if (document.find(name) == nullptr)
      document.set(std::string(name), Value::of(Value::Kind::table, layer.where));
    if (const Value* entries = layer.find(name)) add_entries(*document.edit(name), *entries);
    rest.erase(name);
  }
  merge(document, rest, Lists::append_tables);
}

Value flattened(const Value& section, const Value& entry) {
  const std::vector<const Value*> lineage = lineage_of(section, entry);
  Value result = *lineage.back();
  for (std::size_t i = lineage.size() - 1; i-- > 0;) merge(result, *lineage[i], Lists::replace);
  result.erase("extends");
  result.key = entry.key;
  return result;
}

}  // namespace volley::scenario
