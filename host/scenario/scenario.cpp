#include "volley/scenario.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "host/scenario/catalogue.hpp"
#include "host/scenario/document.hpp"
#include "host/scenario/file_signature.hpp"
#include "host/scenario/fingerprint.hpp"
#include "host/scenario/heightmap.hpp"
#include "host/scenario/input_file.hpp"
#include "host/scenario/read_fields.hpp"
#include "host/scenario/reader.hpp"
#include "host/scenario/scenario_file.hpp"
#include "host/scenario/shared_terrain.hpp"
#include "host/scenario/toml_text.hpp"
#include "host/scenario/tuning.hpp"
#include "host/scenario/utf8_path.hpp"

namespace volley::scenario {

struct Resolution {
  std::mutex mutex;
  std::string text;  ///< Empty until it is made, and constant from then on.
  std::uint64_t hash = 0;
  std::optional<Value> catalogue;  ///< What `tune` commands change. It too is made when first asked for.
  std::shared_ptr<SharedTerrain> terrain;
};

namespace {

const Resolution& resolution_of(const Model& model) {
  Resolution& kept = *model.resolution;
  const std::lock_guard lock(kept.mutex);
  if (kept.text.empty()) {
    kept.text = resolved_text(*model.document);
    kept.hash = fingerprint(kept.text, *model.terrain);
  }
  return kept;
}

const Value* heightmap_in(const Value& document) {
  const Value* world = document.find("world");
  return world != nullptr ? world->find("heightmap") : nullptr;
}

std::string heightmap_line(const Value& document) {
  return heightmap_in(document) != nullptr ? toml_inline(*heightmap_in(document)) : "";
}

void apply_overrides(Value& document, const std::vector<std::string>& overrides) {
  spell_out(document);
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
    spell_out(document);
  }
}

std::shared_ptr<Model> checked_model(const Value& document) {
  auto model = std::make_shared<Model>(read_model(document));
  model->document = std::make_shared<const Value>(document);
  std::stable_sort(model->commands.begin(), model->commands.end(),
                   [](const TimedCommand& a, const TimedCommand& b) { return a.time < b.time; });
  link_names(*model);
  finish_roster(*model);
  check_model(*model);
  return model;
}

std::shared_ptr<const Model> finished(std::shared_ptr<Model> model, std::shared_ptr<SharedTerrain> terrain) {
  model->terrain = terrain->terrain();
  model->resolution = std::make_shared<Resolution>();
  model->resolution->terrain = std::move(terrain);
  finish_defence(*model);
  finish_air(*model);
  check_tunings(*model);
  return model;
}

/// A path in an override is looked for from the working directory first, and then beside the scenario.
std::string heightmap_path(const Value& file, const Value& document) {
  std::string path = path_from(file.where, file.text);
  std::error_code error;
  if (!file.where.is(Source::Kind::argument) || std::filesystem::exists(utf8_path(path), error)) return path;
  return path_from(document.where, file.text);
}

/// An include or an override gives the heightmap's path from its own folder. The resolved text is one file in
/// the scenario's place, so it needs the path from there.
void rebase_heightmap(Value& document, const std::string& found, const std::string& scenario) {
  Value& file = *document.edit("world")->edit("heightmap")->edit("file");
  if (found == path_from(Where::in(scenario), file.text)) return;
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path folder = fs::absolute(utf8_path(scenario), error).parent_path();
  const fs::path whole = fs::absolute(utf8_path(found), error);
  // Links are left as they are, unless a `..` after one would lead somewhere else.
  fs::path way = whole.lexically_normal().lexically_relative(folder.lexically_normal());
  if (!fs::equivalent(folder / way, whole, error))
    way = fs::relative(whole.parent_path(), folder, error) / whole.filename();
  const std::string path = way.generic_string();
  if (error || path.size() > max_string_bytes || valid_utf8_length(path) < path.size()) return;
  file.text = path;
}

template <class Entry>
std::vector<std::string> entry_names(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return names;
}

Value document_of_resolved(std::string_view resolved, const Where& source) {
  Value document;
  add_layer(document, parse_toml(decode_text(std::string(resolved), source), source));
  return document;
}

/// A battle that is loaded from a save has only the resolved text, in which entries spell out defaults that
/// they would otherwise inherit. So every battle is tuned from that form.
Value catalogue_of(const Model& model) {
  Resolution& kept = *model.resolution;
  const std::lock_guard lock(kept.mutex);
  if (!kept.catalogue) {
    Value written;
    written.where = model.document->where;
    for (const char* key : {"name", "duration", "tick_rate", "world", "defence", "weapon", "type"}) {
      if (const Value* value = model.document->find(key)) written.set(key, *value);
    }
    kept.catalogue = document_of_resolved(resolved_text(written), Where::in("the resolved scenario"));
  }
  return *kept.catalogue;
}

std::shared_ptr<const Model> restored_model(std::string_view resolved, Terrain terrain,
                                            const std::vector<std::string>& overrides) {
  const Where source = Where::in("the saved scenario");
  Value document = document_of_resolved(resolved, source);
  if (const Value* include = document.find("include")) include->where.fail("it may not include other files");
  check_terrain(terrain, source);

  spell_out(document);
  const std::string saved = heightmap_line(document);
  apply_overrides(document, overrides);
  if (heightmap_line(document) != saved)
    source.fail("its ground was saved with it, so world.heightmap cannot be overridden");
  return finished(checked_model(document), std::make_shared<SharedTerrain>(std::move(terrain)));
}

}  // namespace

ScenarioFile::ScenarioFile(const std::string& path) : path_(path), files_{path} {
  refuse_save(path, "a scenario");
  document_ = gather_document(read_input(path, max_scenario_bytes, {}), path, files_);
}

ScenarioFile::ScenarioFile(std::string text, std::string path)
    : path_(std::move(path)), document_(gather_document(std::move(text), path_, files_)) {}

Scenario ScenarioFile::with(const std::vector<std::string>& overrides) const {
  Value document = document_;
  apply_overrides(document, overrides);
  std::shared_ptr<Model> model = checked_model(document);
  model->files = files_;
  if (!model->world.heightmap) {
    return Scenario(finished(std::move(model), std::make_shared<SharedTerrain>(Terrain{})));
  }
  const Value& table = *heightmap_in(document);
  const std::string path = model->files.emplace_back(heightmap_path(*table.find("file"), document));
  std::shared_ptr<SharedTerrain> terrain = terrain_for(*model, table, path);
  rebase_heightmap(document, path, path_);
  model->document = std::make_shared<const Value>(document);
  return Scenario(finished(std::move(model), std::move(terrain)));
}

std::shared_ptr<SharedTerrain> ScenarioFile::terrain_for(const Model& model, const Value& table,
                                                         const std::string& path) const {
  const std::lock_guard lock(mutex_);
  auto& known = terrains_[toml_inline(table) + path];
  latest_ = known.lock();
  if (!latest_) {
    std::string bytes = read_input(path, max_heightmap_bytes, table.find("file")->where);
    known = latest_ =
        std::make_shared<SharedTerrain>(read_heightmap(*model.world.heightmap, std::move(bytes), path));
  }
  return latest_;
}

std::shared_ptr<Model> model_beside(const Model& other, const std::vector<std::string>& overrides) {
  Value document = catalogue_of(other);
  apply_overrides(document, overrides);
  std::shared_ptr<Model> model = checked_model(document);
  finished(model, other.resolution->terrain);
  return model;
}

std::string heightmap_text(const Scenario& scenario) { return heightmap_line(*scenario.model().document); }

SharedTerrain& shared_terrain_of(const Model& model) { return *model.resolution->terrain; }

}  // namespace volley::scenario

namespace volley {

Scenario Scenario::load(const std::string& path, const std::vector<std::string>& overrides) {
  return scenario::ScenarioFile(path).with(overrides);
}

Scenario Scenario::parse(std::string_view text, const std::vector<std::string>& overrides,
                         const std::string& path) {
  return scenario::ScenarioFile(std::string(text), path).with(overrides);
}

Scenario Scenario::restore(std::string_view resolved, Terrain terrain,
                           const std::vector<std::string>& overrides) {
  return Scenario(scenario::restored_model(resolved, std::move(terrain), overrides));
}

Scenario Scenario::with_terrain(Terrain terrain) const {
  scenario::check_terrain(terrain, scenario::Where::in("the terrain"));
  scenario::Value document = *model_->document;
  if (scenario::Value* world = document.edit("world")) world->erase("heightmap");
  const std::shared_ptr<scenario::Model> model = scenario::checked_model(document);
  model->files = model_->files;
  return Scenario(scenario::finished(model, std::make_shared<scenario::SharedTerrain>(std::move(terrain))));
}

std::string Scenario::resolved() const { return scenario::resolution_of(*model_).text; }
std::uint64_t Scenario::rules_hash() const { return scenario::resolution_of(*model_).hash; }

const std::string& Scenario::name() const { return model_->name; }
std::uint64_t Scenario::seed() const { return model_->seed; }
double Scenario::duration() const { return model_->duration; }
int Scenario::tick_rate() const { return model_->tick_rate; }
std::uint32_t Scenario::ticks() const { return model_->tick_at(model_->duration); }
float Scenario::width() const { return model_->world.size.x; }
float Scenario::depth() const { return model_->world.size.y; }
float Scenario::sea_level() const { return model_->world.sea_level; }
const Terrain& Scenario::terrain() const { return *model_->terrain; }
const std::string& Scenario::player() const { return model_->player.name; }
const std::vector<std::string>& Scenario::teams() const { return model_->teams; }
std::vector<std::string> Scenario::weapons() const { return scenario::entry_names(model_->weapons); }
std::vector<std::string> Scenario::types() const { return scenario::entry_names(model_->types); }

}  // namespace volley
