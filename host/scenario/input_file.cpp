#include "host/scenario/input_file.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "host/scenario/suggest.hpp"
#include "host/scenario/utf8_path.hpp"

namespace volley::scenario {
namespace {

namespace fs = std::filesystem;

std::string similar_file(const fs::path& path) {
  std::vector<std::string> names;
  std::error_code error;
  fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
  for (; !error && entry != fs::directory_iterator() && names.size() < 1000; entry.increment(error)) {
    if (entry->path().has_extension()) names.push_back(entry->path().filename().string());
  }
  std::sort(names.begin(), names.end());
  const std::string best = closest(path.filename().string(), names);
  return best.empty() || best == path.filename().string() ? "" : "; did you mean " + in_quotes(best) + "?";
}

std::FILE* open_to_read(const fs::path& path) {
#ifdef _WIN32
  // Paths are UTF-8, and fopen would read them in the user's code page.
  return ::_wfopen(path.c_str(), L"rb");
#else
  return std::fopen(path.c_str(), "rb");
#endif
}

/// The line on which a text ends.
Where last_line(std::string_view text, const Where& file) {
  return {file.source, static_cast<std::uint32_t>(1 + std::count(text.begin(), text.end(), '\n'))};
}

std::string from_utf16(std::string_view bytes, bool big_endian, const Where& file) {
  if (bytes.size() % 2 != 0)
    file.fail("it looks like UTF-16, but ends in half a character; save it as UTF-8");
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](bool second) {
      return static_cast<unsigned char>(bytes[2 * i + (second ? 1 : 0)]);
    };
    units[i] = static_cast<char16_t>(256 * byte(!big_endian) + byte(big_endian));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    last_line(text, file).fail("it looks like UTF-16, but holds half a character; save it as UTF-8");
  }
  return text;
}

void unify_line_breaks(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool carriage_return = text[at] == '\r';
    if (!carriage_return || text[at + 1] != '\n') text[kept++] = carriage_return ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

std::string read_input(const std::string& path, std::size_t most_bytes, const Where& named_at) {
  const auto refuse = [&](const std::string& cause) {
    if (!named_at.source) Where::in(path).fail("cannot read: " + cause);
    named_at.fail("cannot read " + path + ": " + cause);
  };
  std::error_code error;
  const fs::path native = utf8_path(path);
  const fs::file_status status = fs::status(native, error);
  if (error) refuse(error.message() + similar_file(native));
  if (fs::is_directory(status)) refuse("it is a directory");
  // The user may pipe a scenario in, but a scenario must not be able to make the program wait on a pipe.
  if (!fs::is_regular_file(status) && (!fs::is_fifo(status) || named_at.source)) {
    refuse("it is a device or pipe, not a file");
  }
  const bool small = most_bytes < 1U << 20U;
  const std::string too_large = fmt::format("it is larger than the limit of {} {}",
                                            most_bytes >> (small ? 10U : 20U), small ? "KiB" : "MiB");
  if (fs::is_regular_file(status) && fs::file_size(native, error) > most_bytes) refuse(too_large);

  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(open_to_read(native), std::fclose);
  if (!file) refuse(std::generic_category().message(errno));
  std::string bytes;
  std::string block(1 << 16, '\0');
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block, 0, count);
    if (bytes.size() > most_bytes) refuse(too_large);
  }
  if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
  return bytes;
}

std::string decode_text(std::string bytes, const Where& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = from_utf16(bytes, bytes[0] == '\xFE', file);
  } else if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
             (bytes[1] == 0) == (bytes[3] == 0)) {
    bytes = from_utf16(bytes, bytes[0] == 0, file);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  // DOS tools end a file with Ctrl-Z.
  if (bytes.ends_with('\x1A')) bytes.pop_back();
  unify_line_breaks(bytes);

  if (bytes.find('\0') != std::string::npos) file.fail("it is not a text file: it holds a zero byte");
  if (const std::size_t sound = valid_utf8_length(bytes); sound < bytes.size()) {
    last_line({bytes.data(), sound}, file)
        .fail(fmt::format("byte 0x{:02X} is not valid UTF-8; save the file as UTF-8",
                          static_cast<unsigned char>(bytes[sound])));
  }
  return bytes;
}

std::string path_from(const Where& where, std::string written) {
  std::replace(written.begin(), written.end(), '\\', '/');
  if (!where.is(Source::Kind::file)) return written;
  return (utf8_path(where.source->name).parent_path() / utf8_path(written)).generic_string();
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

}  // namespace volley::scenario
