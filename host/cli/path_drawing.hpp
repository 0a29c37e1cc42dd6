#pragma once

#include <string>
#include <string_view>

#include "volley/fuzzy_path.hpp"

namespace volley::cli {

/// An SVG document that shows a path and its base from the side and from above, both to one scale.
std::string draw_path(std::string_view title, const FuzzyPath& path, const Wobble& wobble);

}  // namespace volley::cli
