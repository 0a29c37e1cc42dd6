#pragma once

#include <optional>
#include <vector>

#include "host/director/landing_zones.hpp"
#include "host/director/memory.hpp"

namespace volley::director {

/// Sends the director's transports and patrols.
class Waves {
 public:
  [[nodiscard]] static bool due(const Turn& turn);
  /// Sends a wave against a group whose mean position is given, and sets the time of the next.
  void send(const Turn& turn, const Vec3& group);

 private:
  struct Drawn {
    Vec3 zone;
    float rank = 0;  ///< From 1.
  };

  void rank_zones(const Turn& turn, const Vec3& group);
  Drawn draw_zone(const Turn& turn);
  std::optional<Orders::NewUnit> fly_in(const Turn& turn, int type, const Vec3& zone);
  void send_transport(const Turn& turn);
  void send_patrol(const Turn& turn);

  std::optional<std::vector<Vec3>> zones_;  ///< A cache, which is filled for the first wave.
  // For the wave being sent.
  std::vector<Vec3> useful_;  ///< The zones that were ranked.
  ZoneDraw draw_;
  std::uint32_t draws_ = 0;
  int aircraft_ = 0;
};

}  // namespace volley::director
