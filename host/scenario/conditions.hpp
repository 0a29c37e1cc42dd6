// The inputs of triggers' and victories' conditions.
#pragma once

#include "host/scenario/roll.hpp"

namespace volley::scenario {

/// Compiles each `when`. Throws InputError, with its line and character, for the first that is at fault.
void compile_conditions(Model& model, const Roll& roll);

/// A table of the inputs, for the reference.
std::string conditions_markdown();

}  // namespace volley::scenario
