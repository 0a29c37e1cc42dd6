#pragma once

#include <string_view>

namespace volley {

/// A page built into the program by volley_embed_web (see web.cmake). The text is in static storage.
struct WebBundle {
  std::string_view html;    ///< Empty if no HTML file was named.
  std::string_view script;  ///< Safe between <script> tags.
  std::string_view style;   ///< Every style sheet that the script imports.
};

}  // namespace volley
