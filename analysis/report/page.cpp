#include "analysis/report/page.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <stdexcept>

namespace volley::analysis {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

}  // namespace

std::string page_html(const WebBundle& bundle, std::string_view json) {
  std::string inert;
  for (const char c : json) {
    if (c == '<') {
      inert += "\\u003c";
    } else {
      inert += c;
    }
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Volley</title>
<link rel="icon" href="data:,">
<style>{}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
{}<script id="data" type="application/json">{}</script>
<script>{}</script>
</body>
</html>
)",
                     bundle.style, bundle.html, inert, bundle.script);
}

std::string packed_text(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string deflated(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
               text.size()) != Z_OK) {
    throw std::runtime_error("cannot compress the report's data");
  }
  deflated.resize(size);
  return base64(deflated);
}

std::string packed_column(std::span<const std::int32_t> values) {
  std::string planes(4 * values.size(), '\0');
  std::uint32_t last = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint32_t step = static_cast<std::uint32_t>(values[i]) - last;
    const std::uint32_t zigzag = (step << 1U) ^ (0U - (step >> 31U));
    for (std::size_t byte = 0; byte < 4; ++byte) {
      planes[byte * values.size() + i] = static_cast<char>(zigzag >> (8 * byte));
    }
    last += step;
  }
  return packed_text(planes);
}

}  // namespace volley::analysis
