#include "host/scenario/formation.hpp"

#include <algorithm>
#include <cmath>

namespace volley::scenario {
namespace {

constexpr float radii_between_neighbours = 4;

Vec3 place_in_grid(int member, int width) {
  const int rank = member / width;
  return {static_cast<float>(member % width) - static_cast<float>(width - 1) / 2, static_cast<float>(-rank),
          0};
}

/// To the right and ahead, in spacings.
Vec3 place_in(const Ranks& ranks, int member) {
  const auto count = static_cast<float>(ranks.count);
  switch (ranks.formation) {
    case Formation::grid:
      return place_in_grid(
          member, std::min(ranks.count, ranks.width.value_or(static_cast<int>(std::ceil(std::sqrt(count))))));
    case Formation::line:
      return place_in_grid(member, ranks.count);
    case Formation::column:
      return place_in_grid(member, 1);
    case Formation::wedge: {
      const int rank = (member + 1) / 2;
      return {static_cast<float>(member % 2 == 1 ? -rank : rank), static_cast<float>(-rank), 0};
    }
    case Formation::ring:
      return along_heading(360 * static_cast<float>(member) / count) * (0.5F / sin_degrees(180 / count));
  }
  return {};
}

}  // namespace

Vec3 turned(const Vec3& offset, float heading) {
  const Vec3 ahead = along_heading(heading);
  return {ahead.y * offset.x + ahead.x * offset.y, ahead.y * offset.y - ahead.x * offset.x, offset.z};
}

Place shifted(const Place& place, const Vec3& offset) {
  return {place.x + offset.x, place.y + offset.y, place.z};
}

Vec3 Ranks::offset_of(int member) const {
  if (count < 2) return {};
  return turned(place_in(*this, member) * spacing.value_or(radii_between_neighbours * radius), heading);
}

}  // namespace volley::scenario
