#pragma once

#include <span>

#include "host/director/memory.hpp"
#include "host/director/waves.hpp"

namespace volley::director {

/// The opponent that a scenario's [director] table describes. Each step returns orders, which are to be
/// carried out before the next step.
class Director {
 public:
  Director(const Field& field, const scenario::DirectorSpec& spec, Memory& memory)
      : turn_{field, spec, memory, orders_} {}

  /// Once, as the battle is set up.
  std::span<const Order> begin();
  /// The three steps of a tick. The first keeps the group, emplaces defences and sends waves.
  std::span<const Order> deploy();
  /// `transports` has a report for each of Memory::loads.
  std::span<const Order> unload(std::span<const TransportReport> transports);
  /// Sends troops after the group, and makes strikes.
  std::span<const Order> hunt(kernels::Tasks& tasks);

  /// Throws state::Fault if its memory, from a save, does not match the units.
  void check() const;

 private:
  void admit(const Unit& member);
  void update_group();
  [[nodiscard]] Vec3 group_position() const;
  void emplace_defences();

  Orders orders_;
  Turn turn_;
  Waves waves_;
  kernels::SpaceIndex group_index_;
};

}  // namespace volley::director
