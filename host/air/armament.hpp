#pragma once

#include <array>
#include <span>

#include "host/air/common.hpp"
#include "kernels/hasher.hpp"

namespace volley::air {

using scenario::SlotKind;

/// A loaded weapon slot. The pointers are into the scenario, which is immutable and outlives its worlds.
struct Slot {
  const scenario::SlotSpec* spec = nullptr;
  const scenario::Weapon* weapon = nullptr;
  SlotKind kind = SlotKind::gun;
  scenario::SlotTargets against = scenario::SlotTargets::both;
  float range = 0;
  int ammo = 0;
  double ready_at = 0;
};

/// What a call to Armament::fire did.
struct Round {
  Id shot = 0;  ///< 0 if nothing left.
  Id target = 0;
  SlotKind kind = SlotKind::gun;
  bool ended_burst = false;
};

/// A unit's eight slots: which of them to use, and the burst in progress.
class Armament {
 public:
  static constexpr int no_slot = -1;

  /// With `turret`, the slots' cones do not apply.
  Armament(const scenario::Model& model, const scenario::UnitType& type, bool turret);

  [[nodiscard]] const Slot& slot(int index) const { return slots_[index]; }
  /// It started with ammunition and has none left.
  [[nodiscard]] bool spent() const { return armed_ && reach() <= 0; }
  /// The range of its longest weapon that has ammunition.
  [[nodiscard]] float reach() const;
  /// The same, among the weapons that can hurt a target. 0 if there are none.
  [[nodiscard]] float reach(Field field, const Unit& target) const;
  /// The weapon that an attack is planned round: the first slot for an aircraft and the second for anything
  /// else, or failing that the first that can hurt the target.
  [[nodiscard]] int main_slot(Field field, const Unit& target) const;
  /// The first slot with a cruise missile that can hurt the target.
  [[nodiscard]] int cruise_slot(Field field, const Unit& target) const;
  /// Some weapon that can hurt the target reaches it, wherever the nose points.
  [[nodiscard]] bool in_range(Field field, const Unit& self, const Unit& target) const;
  /// The first slot that has ammunition and has the target in its envelope.
  [[nodiscard]] int choose(Field field, const Unit& self, const Unit& target, bool missiles = true) const;
  /// The first gun or rocket with ammunition, to fire at nothing in particular.
  [[nodiscard]] int unaimed_slot() const;

  /// Uses no other slot against the ground until it is called again with no_slot.
  void restrict_to(int index) { only_ = index; }
  [[nodiscard]] bool restricted() const { return only_ != no_slot; }

  /// Begins a burst, unless there is no slot or it is pausing. With target 0 it goes straight ahead.
  bool start_burst(Field field, int index, Id target, bool single = false);
  [[nodiscard]] bool firing() const { return rounds_left_ > 0; }
  /// Launches the burst's next round if it is due.
  Round fire(Field field, Unit& self, float skill);
  void cease_fire(Field field);

  void hash(kernels::Hasher& hasher) const;

 private:
  [[nodiscard]] bool can_hurt(Field field, int index, const Unit& target) const;
  [[nodiscard]] bool in_envelope(Field field, const Slot& slot, const Unit& self, const Unit& target) const;

  std::array<Slot, scenario::max_slots> slots_;
  int count_ = 0;
  bool armed_ = false;
  bool turret_ = false;
  int only_ = no_slot;

  int burst_slot_ = 0;
  int rounds_left_ = 0;
  Id burst_target_ = 0;
  double next_round_ = 0;
};

}  // namespace volley::air
