#pragma once

#include <vector>

#include "host/battle/crews.hpp"
#include "host/battle/networks.hpp"

namespace volley::battle {

/// What units do for their friends nearby, once a second.
class Auras {
 public:
  Auras(Core& core, Crews& crews, Networks& networks);

  /// Some type may have one.
  [[nodiscard]] bool in_use() const { return in_use_; }
  /// At the start of a tick.
  void act();
  /// After the units have been filled in from outside.
  void rebuild();

 private:
  /// What one unit is given by all the auras round it.
  struct Gifts {
    float jamming = 0;
    float points = 0;
    int rounds = 0;
  };

  void give(const units::Unit& source, const scenario::AuraSpec& aura);
  void resupply(const units::Unit& unit, int rounds);

  Core& core_;
  Crews& crews_;
  Networks& networks_;
  // Caches.
  bool in_use_ = false;
  units::Row rows_seen_ = 0;
  std::vector<units::Row> sources_;
  std::vector<Gifts> gifts_;  ///< By row.
};

}  // namespace volley::battle
