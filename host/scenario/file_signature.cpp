#include "host/scenario/file_signature.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "host/scenario/utf8_path.hpp"
#include "volley/error.hpp"

namespace volley::scenario {

std::string first_bytes(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(utf8_path(path), error)) return {};
  constexpr std::streamsize wanted = 256;
  std::string bytes(wanted, '\0');
  std::ifstream file(utf8_path(path), std::ios::binary);
  bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), wanted).gcount()));
  return bytes;
}

void refuse_save(const std::string& path, std::string_view wanted) {
  if (!first_bytes(path).starts_with(save_signature)) return;
  throw InputError(
      fmt::format("{0}: this is a save, not {1}; 'volley resume {0}' carries on from it", path, wanted));
}

}  // namespace volley::scenario
