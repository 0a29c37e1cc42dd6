// The steps from a document to a model, in order, and the way back.
#pragma once

#include <string>

#include "host/scenario/model.hpp"
#include "host/scenario/value.hpp"

namespace volley::scenario {

/// Checks each key and value by itself. Leaves names unresolved, commands as written and the terrain null.
Model read_model(Value document);

/// Lists the teams, expands the groups, gives every Ref its index, and compiles the conditions.
void link_names(Model& model);

/// Checks what no single field can.
/// It then takes out the spawns that add no units.
void check_model(Model& model);

/// Takes another model's world, weapons and types through all those steps, and stands them on its terrain.
std::shared_ptr<Model> model_beside(const Model& other, const std::vector<std::string>& overrides);

/// One TOML text that needs neither other files nor the stock catalogue. Every default is written out,
/// but an entry that extends another still inherits from it, so that overrides act as they did at first.
/// The one exception is an override that gives a parent an optional table which its child had added itself.
std::string resolved_text(const Value& document);

}  // namespace volley::scenario
