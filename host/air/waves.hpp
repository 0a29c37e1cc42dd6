#pragma once

#include <memory>
#include <vector>

#include "host/air/landing_zones.hpp"
#include "host/air/troops.hpp"

namespace volley::air {

/// Sends the director's transports and patrols.
class Waves {
 public:
  explicit Waves(const scenario::DirectorSpec& spec) : spec_(&spec), next_at_(spec.waves.start) {}

  [[nodiscard]] bool due(Field field) const;
  /// Sends a wave against a group whose mean position is given, and sets the time of the next.
  void send(Field field, Crews& crews, Troops& troops, const Vec3& group);
  void hash(kernels::Hasher& hasher) const { hasher.add(sent_, next_at_); }

 private:
  struct Drawn {
    Vec3 zone;
    float rank = 0;  ///< From 1.
  };

  void load_zones(Field field);
  Drawn draw_zone(Field field);
  Pilot* fly_in(Field field, Crews& crews, int type, const Vec3& zone);
  void send_transport(Field field, Crews& crews, Troops& troops);
  void send_patrol(Field field, Crews& crews);
  void announce(Field field, const char* reason, Id unit, const Vec3& position, float value) const;

  const scenario::DirectorSpec* spec_;
  int sent_ = 0;
  double next_at_;
  /// Null until the first wave. It never changes after, so snapshots share it.
  std::shared_ptr<const std::vector<Vec3>> zones_;
  // For the wave being sent.
  ZoneDraw draw_;
  std::uint32_t draws_ = 0;
  int aircraft_ = 0;
};

}  // namespace volley::air
