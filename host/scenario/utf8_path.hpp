#pragma once

#include <filesystem>
#include <string>

namespace volley::scenario {

/// Volley's paths are UTF-8. On Windows, a path made straight from text would be read in another encoding.
inline std::filesystem::path utf8_path(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace volley::scenario
