#include "host/scenario/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "host/scenario/catalogue.hpp"
#include "host/scenario/input_file.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_screen.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/utf8_path.hpp"

namespace volley::scenario {
namespace {

std::string identity_of(const std::string& path) {
  std::error_code error;
  const std::string canonical = std::filesystem::weakly_canonical(utf8_path(path), error).string();
  return error ? path : canonical;
}

class Gatherer {
 public:
  explicit Gatherer(std::vector<std::string>& files) : files_(files) {}

  void add(std::string text, const std::string& path) {
    const Where file = Where::in(path);
    bytes_ += text.size();
    if (bytes_ > max_scenario_bytes) {
      file.fail(
          fmt::format("a scenario and its includes may come to at most {} MiB", max_scenario_bytes >> 20U));
    }
    Value layer = parse_toml(decode_text(std::move(text), file), file, &tally_);
    open_.push_back({path, identity_of(path)});
    seen_.insert(open_.back().identity);
    if (const Value* names = layer.find("include")) {
      for (const Value& name : names->is(Value::Kind::list) ? names->items() : std::span(names, 1))
        include(name);
    }
    open_.pop_back();
    layer.erase("include");
    add_layer(document, layer);
  }

  Value document = stock_catalogue();

 private:
  struct OpenFile {
    std::string path;
    std::string identity;
  };

  void include(const Value& name) {
    if (!name.is_text() || name.text.empty() || name.text.find('\0') != std::string::npos) {
      name.where.fail("include: must be a file's path in quotes, or a list of them");
    }
    const std::string path = path_from(name.where, name.text);
    const std::string identity = identity_of(path);
    auto link =
        std::find_if(open_.begin(), open_.end(), [&](const OpenFile& f) { return f.identity == identity; });
    if (link != open_.end()) {
      std::string cycle;
      for (; link != open_.end(); ++link) cycle += link->path + " -> ";
      name.where.fail("include cycle: " + cycle + path);
    }
    if (seen_.contains(identity)) return;
    if (open_.size() > max_include_depth) {
      name.where.fail(fmt::format("includes may be nested at most {} deep", max_include_depth));
    }
    if (seen_.size() > max_included_files) {
      name.where.fail(fmt::format("a scenario may include at most {} files", max_included_files));
    }
    files_.push_back(path);
    add(read_input(path, max_scenario_bytes, name.where), path);
  }

  std::vector<std::string>& files_;
  std::vector<OpenFile> open_;
  std::set<std::string> seen_;
  std::size_t bytes_ = 0;
  TomlTally tally_;
};

bool lacks_name(const Value& table) {
  const Value* name = table.find("name");
  return name == nullptr || (name->is_text() && name->text.empty());
}

/// Each takes the value of its `type`, or else the list's name, and the first number that is free.
void name_elements(Value* list) {
  if (list == nullptr || !list->is_table_list()) return;
  if (std::none_of(list->items().begin(), list->items().end(), lacks_name)) return;
  std::set<std::string> taken;
  for (const Value& element : list->items()) {
    if (!lacks_name(element)) taken.insert(element.find("name")->text);
  }
  std::map<std::string, int> counts;
  for (Value& element : list->edit_items()) {
    if (!lacks_name(element)) continue;
    const Value* type = element.find("type");
    const std::string stem = type != nullptr && !type->text.empty() ? type->text : list->key;
    std::string name;
    do {
      name = fmt::format("{}_{}", stem, ++counts[stem]);
    } while (!taken.insert(name).second);
    element.set("name", Value::of_text(name, element.where));
  }
}

}  // namespace

Value gather_document(std::string text, const std::string& path, std::vector<std::string>& files) {
  Gatherer gatherer(files);
  gatherer.add(std::move(text), path);
  return std::move(gatherer.document);
}

void spell_out(Value& document) {
  if (lacks_name(document)) {
    std::string stem = utf8_path(document.where.source->name).stem().string();
    stem.resize(valid_utf8_length(stem));
    document.set("name", Value::of_text(stem, document.where));
  }
  name_elements(document.edit("unit"));
  name_elements(document.edit("raid"));

  Value* world = document.edit("world");
  const Value* heightmap = world != nullptr ? world->find("heightmap") : nullptr;
  if (heightmap != nullptr && heightmap->is(Value::Kind::text)) {
    Value table = Value::of(Value::Kind::table, heightmap->where);
    table.set("file", *heightmap);
    world->set("heightmap", table);
  }
}

}  // namespace volley::scenario
