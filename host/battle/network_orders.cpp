#include "host/battle/network_orders.hpp"

#include "host/battle/relocation.hpp"
#include "host/battle/tokens.hpp"

namespace volley::battle {
namespace {

Event event_of(const defence::Notice& notice, std::uint8_t team) {
  const Id threat = Tokens::reveal(notice.threat);
  const bool of_missile = notice.kind == EventKind::link;
  return {.kind = notice.kind,
          .team = team,
          .weapon = notice.weapon < 0 ? no_weapon : static_cast<std::uint16_t>(notice.weapon),
          .id = of_missile    ? notice.missile
                : threat != 0 ? threat
                              : notice.unit,
          .other = of_missile ? threat : notice.missile,
          .unit = notice.unit,
          .position = notice.position,
          .value = notice.value,
          .reason = notice.reason};
}

}  // namespace

void carry_out(Core& core, std::uint8_t team, defence::Orders& orders) {
  shots::Shots& shots = core.shots;
  const EachCase obey{
      [&](const defence::Launch& launch) {
        state::LaunchOrder order = launch.order_for(team);
        order.target = Tokens::reveal(launch.target);
        order.meant_for = Tokens::reveal(launch.meant_for);
        shots.launch(order);
      },
      [&](const defence::Steer& order) { shots.steer(order.missile, order.point, order.timeout); },
      [&](const defence::Lock& order) { shots.lock(order.missile, Tokens::reveal(order.target)); },
      [&](const defence::Destroy& order) { shots.destroy(order.missile, order.reason); },
      [&](const defence::StandDown& order) { relocate(core, core.forces.find(order.unit)); },
      [&](const defence::Notice& notice) { core.log.add(event_of(notice, team)); },
      [&](const defence::Verdict& verdict) {
        state::ShotRow* threat = shots.table.find(Tokens::reveal(verdict.threat));
        if (threat != nullptr && verdict.reason > LeakReason::no_firm_track)
          threat->verdict = std::max(threat->verdict, verdict.reason);
      }};
  for (const defence::Order& order : orders.list) std::visit(obey, order);
  orders.list.clear();
}

}  // namespace volley::battle
