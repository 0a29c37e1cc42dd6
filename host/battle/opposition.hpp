#pragma once

#include "host/battle/crews.hpp"
#include "host/director/director.hpp"

namespace volley::battle {

/// Gives a world's director its reports, runs it, and carries out its orders.
class Opposition {
 public:
  Opposition(Core& core, Crews& crews, const scenario::DirectorSpec& spec)
      : core_(core), crews_(crews), spec_(spec), director_(core.forces, spec, core.state.director) {}

  /// Once, as the battle is set up.
  void begin() { carry_out(director_.begin()); }
  void decide(kernels::Tasks& tasks);
  void check() const { director_.check(); }

 private:
  void deploy(const director::Deploy& order);
  void carry_out(std::span<const director::Order> orders);

  Core& core_;
  Crews& crews_;
  const scenario::DirectorSpec& spec_;
  director::Director director_;
  std::vector<director::TransportReport> transports_;
};

}  // namespace volley::battle
