#pragma once

#include <span>
#include <vector>

#include "host/air/crews.hpp"
#include "host/air/nearest.hpp"

namespace volley::air {

/// The director's troops, from boarding a transport to chasing the group.
class Troops {
 public:
  explicit Troops(const scenario::DirectorSpec& spec) : spec_(&spec) {}

  /// Loads a transport and sends it to a zone.
  void embark(Field field, Pilot& transport, const Vec3& zone, bool parachute);
  /// Those fit to fight, and those still aboard.
  [[nodiscard]] int strength() const;

  /// Unloads transports that have arrived, and once a second sends each trooper after the nearest member.
  void decide(Field field, Crews& crews, std::span<const UnitIndex> group);
  /// Lowers paratroops through one tick.
  void move(Field field);
  void hash(kernels::Hasher& hasher) const;

 private:
  struct Load {
    Id transport = 0;
    Vec3 zone;
    int aboard = 0;
    bool parachute = false;
    bool arrived = false;
    double next_out = 0;
  };

  void unload(Field field, Crews& crews, Load& load);
  void put_out(Field field, Crews& crews, const Load& load);
  void chase(Field field, std::span<const UnitIndex> group);

  const scenario::DirectorSpec* spec_;
  std::vector<Load> loads_;
  std::vector<UnitIndex> falling_;
  std::vector<UnitIndex> afoot_;
  Nearest members_;
};

}  // namespace volley::air
