#include "host/battle/opposition.hpp"

namespace volley::battle {

using pilots::Duty;

void Opposition::decide(kernels::Tasks& tasks) {
  carry_out(director_.deploy());
  transports_.clear();
  for (const director::Load& load : core_.state.director.loads) {
    director::TransportReport& report = transports_.emplace_back();
    if (const pilots::Pilot* pilot = crews_.pilots.find(load.transport))
      report = {pilot->duty == Duty::home, pilot->duty == Duty::free, pilot->grounded};
  }
  carry_out(director_.unload(transports_));
  carry_out(director_.hunt(tasks));
  // A member of the group that has escaped is not flown or fired in this tick.
  crews_.count_casualties();
}

void Opposition::deploy(const director::Deploy& order) {
  const units::Unit unit = core_.forces.spawn(order.type, static_cast<std::uint8_t>(spec_.team.index),
                                              order.position, order.heading);
  core_.state.reports_stale = true;
  crews_.enlist(unit.row, spec_.skill);
  if (pilots::Pilot* pilot = crews_.pilots.find(unit.row)) pilot->leaves = order.leaves;
  if (order.parachute) core_.forces.edit(unit.row).driver() = units::Driver::airborne;
  if (order.news != nullptr)
    core_.log.add(units::event_about(unit, EventKind::director, order.news, order.carrier));
}

void Opposition::carry_out(std::span<const director::Order> orders) {
  units::Forces& forces = core_.forces;
  const EachCase obey{
      [&](const Event& event) { core_.log.add(event); },
      [&](const state::LaunchOrder& order) { core_.shots.launch(order); },
      [&](const director::Deploy& order) { deploy(order); },
      [&](const director::FlyTo& order) {
        pilots::Pilot& pilot = *crews_.pilots.find(order.row);
        pilot.station = order.zone;
        pilot.duty = order.lands ? Duty::land : Duty::travel;
        if (!order.lands) forces.set_route(order.row, std::span(&order.zone, 1));
      },
      [&](const director::SendHome& order) { crews_.pilots.find(order.row)->duty = Duty::home; },
      [&](const director::March& order) {
        const bool told = order.chase && forces.unit(order.row).told_no_way();
        forces.set_route(order.row, std::span(order.waypoints).first(order.count), order.count > 1);
        forces.edit(order.row).told_no_way() = told;
      },
      [&](const director::Escape& order) { forces.despawn(order.row, "escaped"); },
      [&](const director::CallAircraft& order) {
        Event news = order.news;
        news.id = crews_.pilots.call_cruise_strike(forces, news.team, forces.unit(order.target));
        if (news.id != 0) core_.log.add(news);
      }};
  for (const director::Order& order : orders) std::visit(obey, order);
}

}  // namespace volley::battle
