#include "host/director/landing_zones.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace volley::director {
namespace {

/// Candidates lie on a lattice with at most this many to a side.
constexpr int zone_lattice_limit = 100;
/// A candidate's disc is sampled at most this many times along its radius.
constexpr float zone_sample_limit = 8;

struct ZoneCandidate {
  float roughness = 0;
  int row = 0;
  int column = 0;
};

/// How far the ground rises across a disc. Empty if that is too far, or any of it is wet.
std::optional<float> zone_roughness(const scenario::Ground& ground, const Vec3& centre,
                                    const scenario::ZoneSpec& spec, int samples) {
  float low = ground.surface(centre);
  float high = low;
  const float step = spec.radius / samples;
  for (int north = -samples; north <= samples; ++north) {
    for (int east = -samples; east <= samples; ++east) {
      if (north * north + east * east > samples * samples) continue;
      const Vec3 point = centre + Vec3{east * step, north * step, 0};
      const float height = ground.surface(point);
      low = lesser(low, height);
      high = greater(high, height);
      if (high - low > spec.flatness || ground.wet(point)) return {};
    }
  }
  return high - low;
}

/// Samples along a zone's radius: enough to put two in each of the heightmap's cells.
int zone_samples(const scenario::Model& model, float radius) {
  const Terrain& terrain = *model.terrain;
  const float cells = greater(terrain.columns / model.world.size.x, terrain.rows / model.world.size.y);
  return static_cast<int>(bounded(std::ceil(2 * radius * cells), 1.0F, zone_sample_limit));
}

/// exp(-x) for x >= 0, as (1 + x / n)^-n with a large n, so that every machine gets the same bits.
double decay(double x) {
  constexpr int squarings = 30;
  double value = 1 / (1 + x / (1U << squarings));
  for (int i = 0; i < squarings; ++i) value *= value;
  return value;
}

}  // namespace

std::vector<Vec3> find_zones(const scenario::Ground& ground, const scenario::Model& model,
                             const scenario::ZoneSpec& spec) {
  const Vec3 room{model.world.size.x - 2 * spec.radius, model.world.size.y - 2 * spec.radius, 0};
  if (room.x < 0 || room.y < 0) return {};
  const float step = greater(spec.radius, greater(room.x, room.y) / (zone_lattice_limit - 1));
  const int columns = static_cast<int>(room.x / step) + 1;
  const int rows = static_cast<int>(room.y / step) + 1;
  const auto point_at = [&](int row, int column) {
    return Vec3{spec.radius + column * step, spec.radius + row * step, 0};
  };

  std::vector<ZoneCandidate> candidates;
  const int samples = zone_samples(model, spec.radius);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto roughness = zone_roughness(ground, point_at(row, column), spec, samples);
      if (roughness) candidates.push_back({*roughness, row, column});
    }
  }
  std::sort(candidates.begin(), candidates.end(), [](const ZoneCandidate& a, const ZoneCandidate& b) {
    return std::tie(a.roughness, a.row, a.column) < std::tie(b.roughness, b.row, b.column);
  });

  std::vector<Vec3> zones;
  std::vector<bool> crowded(static_cast<std::size_t>(rows) * columns);
  const int around = static_cast<int>(spec.spacing / step) + 1;
  for (const ZoneCandidate& candidate : candidates) {
    if (crowded[candidate.row * columns + candidate.column]) continue;
    const Vec3 zone = point_at(candidate.row, candidate.column);
    zones.push_back({zone.x, zone.y, ground.surface(zone)});
    for (int row = std::max(candidate.row - around, 0); row < std::min(candidate.row + around + 1, rows);
         ++row) {
      const int end = std::min(candidate.column + around + 1, columns);
      for (int column = std::max(candidate.column - around, 0); column < end; ++column) {
        if (distance(point_at(row, column), zone) < spec.spacing) crowded[row * columns + column] = true;
      }
    }
  }
  return zones;
}

float zone_cost(const Vec3& zone, const Vec3& group, const Vec3& exit) {
  const Vec3 way = level(exit - group);
  const float part = bounded(dot(zone - group, way) / greater(dot(way, way), 1e-12F), 0.0F, 1.0F);
  return level_distance(zone, group + way * part) + level_distance(zone, group) / 1.65F +
         level_distance(zone, exit) / 5;
}

void ZoneDraw::rank(std::span<const Vec3> zones, const Vec3& group, const Vec3& exit,
                    const scenario::ZoneSpec& spec) {
  ranked_.clear();
  for (std::uint32_t i = 0; i < zones.size(); ++i) ranked_.push_back({i, zone_cost(zones[i], group, exit)});
  std::sort(ranked_.begin(), ranked_.end(), [](const Ranked& a, const Ranked& b) {
    return std::tie(a.cost, a.zone) < std::tie(b.cost, b.zone);
  });
  ranked_.resize(std::min(ranked_.size(), static_cast<std::size_t>(spec.best)));
  for (std::size_t place = 0; place < ranked_.size(); ++place) {
    const double deviations = static_cast<double>(place) / spec.width;
    ranked_[place].weight = decay(deviations * deviations / 2);
  }
}

std::size_t ZoneDraw::draw(float uniform) {
  if (std::all_of(ranked_.begin(), ranked_.end(), [](const Ranked& zone) { return zone.drawn; })) {
    for (Ranked& zone : ranked_) zone.drawn = false;
  }
  double total = 0;
  for (const Ranked& zone : ranked_) total += zone.drawn ? 0 : zone.weight;
  // If a narrow bell leaves no weight at all, this takes the best that is left.
  double remaining = uniform * total;
  std::size_t chosen = 0;
  for (std::size_t place = 0; place < ranked_.size(); ++place) {
    if (ranked_[place].drawn) continue;
    chosen = place;
    remaining -= ranked_[place].weight;
    if (remaining <= 0) break;
  }
  ranked_[chosen].drawn = true;
  return chosen;
}

}  // namespace volley::director
