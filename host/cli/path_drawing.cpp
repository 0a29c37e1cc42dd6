#include "host/cli/path_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace volley::cli {
namespace {

constexpr float drawing_width = 800;
constexpr float drawing_margin = 30;

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      out += fmt::format("&#{};", static_cast<int>(c));
    } else {
      out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return out;
}

/// Points as distance along the shot, to its left, and above its start.
std::vector<Vec3> trace(const FuzzyPath& path, const Wobble& wobble) {
  const Vec3 forward = level_forward(path.to - path.from);
  const int steps =
      static_cast<int>(bounded(24 * distance(path.from, path.to) / wobble.wavelength, 200.0F, 20'000.0F));
  std::vector<Vec3> points;
  for (int i = 0; i <= steps; ++i) {
    const Vec3 offset =
        fuzzy_point(path, wobble, static_cast<float>(i) / static_cast<float>(steps)) - path.from;
    points.push_back({dot(offset, forward), cross(forward, offset).z, offset.z});
  }
  return points;
}

}  // namespace

std::string draw_path(std::string_view title, const FuzzyPath& path, const Wobble& wobble) {
  const std::vector<Vec3> base = trace(path, {});
  const std::vector<Vec3> flown = trace(path, wobble);
  Vec3 low;
  Vec3 high;
  for (const Vec3& point : flown) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  const Vec3 size = high - low;
  const float scale = (drawing_width - 2 * drawing_margin) / std::max({size.x, 2 * size.y, 2 * size.z, 1.0F});
  const float left = (drawing_width - size.x * scale) / 2;
  std::string body;
  float top = 2 * drawing_margin;
  for (const auto& [name, axis] : {std::pair{"From the side", &Vec3::z}, std::pair{"From above", &Vec3::y}}) {
    body += fmt::format("<text x='{}' y='{:.0f}' fill='#555'>{}</text>\n", drawing_margin, top, name);
    top += drawing_margin / 2;
    for (const auto& [points, style] : {std::pair{&base, "stroke='#999' stroke-dasharray='4'"},
                                        std::pair{&flown, "stroke='#c33' stroke-width='2'"}}) {
      body += fmt::format("<polyline fill='none' {} points='", style);
      for (const Vec3& point : *points) {
        body += fmt::format("{:.1f},{:.1f} ", left + (point.x - low.x) * scale,
                            top + (high.*axis - point.*axis) * scale);
      }
      body += "'/>\n";
    }
    top += size.*axis * scale + drawing_margin;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1:.0f}' viewBox='0 0 {0} {1:.0f}' "
      "font-family='sans-serif' font-size='14'>\n"
      "<rect width='100%' height='100%' fill='#fff'/>\n<text x='{2}' y='{2}' font-weight='bold'>{3}: {4:.0f} "
      "wm</text>\n{5}</svg>\n",
      drawing_width, top, drawing_margin, xml_text(title), distance(path.from, path.to), body);
}

}  // namespace volley::cli
