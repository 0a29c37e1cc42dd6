#pragma once

#include <vector>

#include "host/air/crews.hpp"
#include "host/air/nearest.hpp"

namespace volley::air {

/// The director's queue of strikes on enemies that are seen or emitting.
class Strikes {
 public:
  Strikes(const scenario::StrikeSpec& spec, std::uint8_t team) : spec_(&spec), team_(team) {}

  /// Call it once a second.
  void decide(Field field, Crews& crews);
  void hash(kernels::Hasher& hasher) const;

 private:
  /// What the director knows of one unit.
  struct Report {
    Vec3 position;  ///< Where it was last seen or heard.
    bool queued = false;
    double not_before = 0;  ///< When it may be struck if it is queued, or else when it may be queued.
  };

  struct Salvo {
    UnitIndex target = 0;
    int fired = 0;
  };

  void survey(Field field);
  bool spotted(Field field, const Unit& enemy);
  void start_next(Field field, Crews& crews);
  void call_aircraft(Field field, Crews& crews, const Unit& target) const;
  void launch(Field field, Salvo& salvo) const;
  void announce(Field field, const char* reason, const Unit& target, Id unit = 0) const;

  const scenario::StrikeSpec* spec_;
  std::uint8_t team_;
  int started_ = 0;
  double next_at_ = 0;
  std::vector<Report> reports_;   ///< By unit.
  std::vector<UnitIndex> queue_;  ///< Oldest first.
  std::vector<Salvo> salvos_;
  Nearest observers_;
};

}  // namespace volley::air
