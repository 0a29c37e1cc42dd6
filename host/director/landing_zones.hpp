// Finding, ranking and drawing the director's landing zones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/scenario/ground.hpp"
#include "host/scenario/model.hpp"

namespace volley::director {

/// The places on the map that are flat, wide enough, dry and spaced apart. Flatter ones take precedence.
std::vector<Vec3> find_zones(const scenario::Ground& ground, const scenario::Model& model,
                             const scenario::ZoneSpec& spec);

/// C + B / 1.65 + A / 5, where A is the zone's level distance to the exit, B to the group and C to the
/// segment between them. Lower is better.
float zone_cost(const Vec3& zone, const Vec3& group, const Vec3& exit);

/// Draws zones for one wave.
class ZoneDraw {
 public:
  struct Ranked {
    std::uint32_t zone = 0;
    float cost = 0;
    double weight = 0;
    bool drawn = false;
  };

  /// Keeps the `best` cheapest zones, and weights rank r, from 0, by exp(-r^2 / (2 width^2)).
  void rank(std::span<const Vec3> zones, const Vec3& group, const Vec3& exit, const scenario::ZoneSpec& spec);
  /// Cheapest first. Equal costs are in the zones' order.
  [[nodiscard]] std::span<const Ranked> ranked() const { return ranked_; }
  /// Turns a number from 0 up to 1 into a rank. None comes up twice until all have. There must be a zone.
  std::size_t draw(float uniform);

 private:
  std::vector<Ranked> ranked_;
};

}  // namespace volley::director
