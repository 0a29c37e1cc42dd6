// The pilots' part of a tick.
#include <algorithm>

#include "host/pilots/air_combat.hpp"
#include "host/pilots/evasion.hpp"
#include "host/pilots/flying.hpp"
#include "host/pilots/ground_attack.hpp"
#include "host/pilots/navigation.hpp"
#include "host/pilots/pilots.hpp"
#include "host/pilots/targeting.hpp"

namespace volley::pilots {
namespace {

constexpr std::uint32_t pilots_per_piece = 64;

bool can_fight(const Sortie& sortie) {
  return sortie.self.working() && !sortie.self.hold_fire() && !sortie.pilot.grounded;
}

bool chasing_aircraft(const Sortie& sortie) { return sortie.field.unit(sortie.pilot.target.row).aloft(); }

/// Gives up what the pilot can no longer do, and answers missiles. Returns whether it looks round in this
/// tick.
bool take_stock(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (pilot.target.id != 0 && !field.unit(pilot.target.row).working()) {
    if (pilot.ordered == pilot.target.row) pilot.cancel_order();
    sortie.release("target_down");
  }
  if (self.stunned()) return false;
  if (pilot.cockpit.manned)
    return pilot.cockpit.trigger && !pilot.arms.firing() && self.working() && !self.hold_fire();
  const bool out_of_ammo = pilot.duty == Duty::free && pilot.arms.spent(self);
  if (pilot.duty != Duty::home && (!self.working() || out_of_ammo)) {
    const char* reason = out_of_ammo ? "no_ammo" : "disabled";
    if (pilot.ordered != no_row && pilot.ordered != pilot.target.row && !pilot.arms.restricted())
      sortie.refuse_attack(field.unit(pilot.ordered).id(), reason);
    sortie.stand_down(Duty::home, reason);
  }
  if (!can_fight(sortie)) sortie.release(self.working() ? "hold_fire" : "disabled");
  answer_missiles(sortie);
  return each_second(field, pilot.look_offset) && can_fight(sortie);
}

void look_round(const Sortie& sortie, Survey& survey) {
  if (sortie.pilot.cockpit.manned) return pull_trigger(sortie, survey);
  choose_target(sortie, survey);
  if (sortie.pilot.target.id == 0 || sortie.pilot.evasion.missile != 0) return;
  if (chasing_aircraft(sortie)) {
    classify_fight(sortie);
  } else {
    plan_attack(sortie);
  }
}

void steer(const Sortie& sortie) {
  if (sortie.pilot.evasion.missile != 0) {
    break_from_missile(sortie);
  } else if (sortie.pilot.target.id == 0) {
    navigate(sortie);
  } else if (chasing_aircraft(sortie)) {
    fight_aircraft(sortie);
  } else {
    attack_ground(sortie);
  }
}

void shoot(const Sortie& sortie) {
  const auto& [field, self, pilot, squadron, orders] = sortie;
  if (!pilot.arms.firing()) return;
  if (!self.active() || self.hold_fire()) return pilot.arms.cease_fire(field, self);
  if (const std::optional<Round> round = pilot.arms.fire(field, self, pilot.skill)) sortie.ask(*round);
}

}  // namespace

template <class Work>
void Pilots::each_pilot(const Field& field, kernels::Tasks& tasks, Orders& orders, const Work& work) {
  orders.begin_loop(tasks.workers());
  tasks.share(size(), pilots_per_piece, [&](std::uint32_t worker, std::uint32_t begin, std::uint32_t end) {
    for (Pilot& pilot : std::span(squadron_.seats.all).subspan(begin, end - begin))
      work(Sortie{field, field.unit(pilot.row), pilot, squadron_, orders.of(worker)}, worker);
  });
}

void Pilots::decide(const Field& field, std::span<const state::Fix> fixes, kernels::Tasks& tasks,
                    Orders& orders) {
  if (size() == 0) return;
  squadron_.fixes = fixes;
  squadron_.grow(field);
  if (surveys_.size() < tasks.workers()) surveys_.resize(tasks.workers());
  each_pilot(field, tasks, orders, [&](const Sortie& sortie, std::uint32_t worker) {
    if (take_stock(sortie))
      survey_ahead(sortie, surveys_[worker].all.emplace_back(sortie.self, sortie.pilot));
    squadron_.note_leading(sortie.pilot, sortie.self.working() && sortie.pilot.duty != Duty::home);
  });

  // The few who are looking choose one at a time, in order of id, so that each knows what the others have
  // taken.
  lookers_.clear();
  for (Surveys& surveys : surveys_) {
    for (Survey& survey : surveys.all) lookers_.push_back(&survey);
  }
  std::ranges::sort(lookers_, {}, &Survey::row);
  orders.begin_loop(1);
  for (Survey* survey : lookers_)
    look_round({field, field.unit(survey->row), *find(survey->row), squadron_, orders.of(0)}, *survey);
  for (Surveys& surveys : surveys_) surveys.all.clear();

  each_pilot(field, tasks, orders, [](const Sortie& sortie, std::uint32_t /*worker*/) {
    // A stunned pilot's autopilot holds its course.
    if (!sortie.pilot.cockpit.manned && !sortie.self.stunned()) steer(sortie);
    shoot(sortie);
  });
}

void Pilots::fly(const units::Forces& forces, kernels::Tasks& tasks, Orders& orders) {
  each_pilot(forces, tasks, orders, [&](const Sortie& sortie, std::uint32_t /*worker*/) {
    pilots::fly(sortie, forces.edit_unlisted(sortie.self.row));
  });
}

}  // namespace volley::pilots
