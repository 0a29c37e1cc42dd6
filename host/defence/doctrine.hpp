#pragma once

#include "host/defence/cycle.hpp"
#include "host/scenario/doctrine.hpp"

namespace volley::defence {

/// Runs the team's rules over the tracks of one scan.
class Doctrine {
 public:
  explicit Doctrine(const Cycle& cycle);
  /// Sets the track's method, preference and hold.
  void apply(Track& track);

 private:
  void read_track(const Track& track);

  const Cycle& cycle_;
  doctrine::Inputs inputs_;
  scenario::FireMethod method_;
};

}  // namespace volley::defence
