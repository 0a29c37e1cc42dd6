#include "host/battle/defence_link.hpp"

#include <algorithm>

#include "host/battle/defence_link_wire.hpp"

namespace volley::battle {
namespace {

defence::Rulebook rulebook_for(world::Field field, std::size_t team) {
  const scenario::Model& model = field.model();
  const scenario::WorldSpec& world = model.world;
  return {.spec = &model.defence,
          .weapons = model.weapons,
          .doctrine = model.doctrine,
          .physics = {world.gravity, world.sea_level, world.atmosphere == scenario::Atmosphere::standard},
          .scan_period = greater(world.scan_period, field.dt()),
          .dt = field.dt(),
          .team = static_cast<std::uint8_t>(team)};
}

world::Beam beam_for(const defence::Look& look, std::size_t team) {
  const scenario::RadarSpec& radar = *look.radar;
  return {.position = look.antenna,
          .heading = look.heading,
          .range = radar.range,
          .search_arc = radar.arc,
          .hold_arc = look.hold_arc,
          .low_height = radar.low_height,
          .low_range_share = radar.low_share,
          .team = static_cast<std::uint8_t>(team),
          .classes = look.classes,
          .search_limit = look.search_limit,
          .least_warning = radar.least_warning};
}

bool among_decoys(world::Field field, const world::Sighting& sighting) {
  const world::Unit* aircraft = sighting.weapon < 0 ? field.find(sighting.target) : nullptr;
  return aircraft != nullptr && aircraft->decoy_tick != world::never &&
         field.tick() - aircraft->decoy_tick < field.model().tick_at(field.model().defence.decoy_time);
}

}  // namespace

defence::MissileNews news_of(const world::Outcome& outcome) {
  switch (outcome.fate) {
    case world::Fate::locked:
      return defence::MissileNews::locked;
    case world::Fate::lost_target:
      return defence::MissileNews::lost_target;
    case world::Fate::killed:
      return defence::MissileNews::kill;
    case world::Fate::came_down:
      return outcome.other != 0 ? defence::MissileNews::hit : defence::MissileNews::end;
    default:
      return defence::MissileNews::end;
  }
}

DefenceLink::DefenceLink(world::Field field) {
  const scenario::Model& model = field.model();
  teams_.reserve(model.teams.size());
  for (std::size_t team = 0; team < model.teams.size(); ++team) {
    teams_.push_back({defence::Network(rulebook_for(field, team))});
  }
  report_units(field);
  for (const scenario::RaidSpec& raid : model.raid) {
    if (!raid.on_call) plan_move_after(field, raid, raid.start);
  }
}

void DefenceLink::enrol(world::Field field, std::uint32_t index) {
  static const scenario::UnitSpec spawned;
  const scenario::Model& model = field.model();
  const world::Unit& unit = field.units()[index];
  const scenario::UnitType& type = field.type_of(unit);
  const scenario::UnitSpec& spec = unit.spec >= 0 ? model.unit[unit.spec] : spawned;
  Team& team = teams_[unit.team];
  Member member{.unit = index, .joined = spec.joined, .radar_on = spec.radar_on};
  if (type.radar || type.artillery || type.command_post || !type.launchers.empty()) {
    const defence::Equipment equipment{type.radar ? &*type.radar : nullptr,
                                       type.artillery ? &*type.artillery : nullptr,
                                       type.launchers,
                                       spec.rounds,
                                       spec.reloads,
                                       type.autonomy,
                                       type.command_post};
    member.site = team.network.add_site(unit.id, equipment, {.position = unit.position});
  }
  if (unit.domain != Domain::air && spec.defended) {
    member.asset =
        team.network.add_asset({unit.id, unit.position, spec.keep_out.value_or(model.defence.keep_out),
                                spec.keep_out_height.value_or(model.defence.keep_out_height), member.site});
  }
  if (member.site != defence::nowhere || member.asset != defence::nowhere) team.members.push_back(member);
  if (type.spotter) plan_errand({field.tick(), unit.id, true});
}

void DefenceLink::report_units(world::Field field) {
  commanded_ = false;
  roster_version_ = field.roster_version();
  const std::span<world::Unit> units = field.units();
  while (enrolled_ < units.size()) enrol(field, enrolled_++);
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    defence::Network& network = teams_[number].network;
    if (network.sites().empty()) continue;
    for (const Member& member : teams_[number].members) {
      const world::Unit& unit = units[member.unit];
      if (member.asset != defence::nowhere) network.report_asset(member.asset, unit.position, unit.alive());
      if (member.site == defence::nowhere) continue;
      const bool relocating = unit.leg < unit.route.size() && relocation_of(field, unit) > 0;
      network.report_site(member.site, {unit.position, unit.heading, unit.working(), unit.hold_fire,
                                        member.joined, member.radar_on, relocating});
    }
    Wire wire(*this, field, number);
    network.review(wire.outside());
    for (const Member& member : teams_[number].members) {
      if (member.site == defence::nowhere || network.sites()[member.site].equipment.radar == nullptr)
        continue;
      units[member.unit].emitting = network.sites()[member.site].emitting;
    }
  }
  set_due();
}

void DefenceLink::obey(world::Field field, const Command& command, world::Unit* unit, std::uint8_t team) {
  // These may come every tick. The next scan reports where they have put a unit.
  if (command.action == Action::fly || command.action == Action::place) return;
  commanded_ = true;
  while (enrolled_ < field.units().size()) enrol(field, enrolled_++);
  const std::uint8_t side = unit != nullptr ? unit->team : team;
  Wire wire(*this, field, side);
  if (command.action == Action::join || command.action == Action::leave || command.action == Action::radar) {
    for (Member& member : teams_[side].members) {
      if (unit != nullptr && field.units()[member.unit].id != unit->id) continue;
      if (command.action == Action::radar) {
        member.radar_on = command.on;
      } else {
        member.joined = command.action == Action::join;
      }
    }
  } else if (command.action == Action::doctrine) {
    if (const auto number = switch_number(field.model().defence, command.name)) {
      teams_[side].network.set_switch(wire.outside(), *number, command.on);
    }
  } else if (command.action == Action::fire_support && command.to) {
    teams_[side].network.order_fire(wire.outside(), field.locate(*command.to), command.count);
  } else if (command.action == Action::raid) {
    for (const scenario::RaidSpec& raid : field.model().raid) {
      if (raid.name == command.name) plan_move_after(field, raid, field.time());
    }
  }
}

void DefenceLink::plan_scan(world::Field field, world::ScanPlan& plan) {
  report_units(field);
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    Team& team = teams_[number];
    if (team.network.sites().empty()) continue;
    team.first_beam = static_cast<std::uint32_t>(plan.beams.size());
    const defence::ScanRequest& request = team.network.plan_scan(field.time());
    for (const defence::Look& look : request.looks) plan.beams.push_back(beam_for(look, number));
    for (const auto& [look, target] : request.revisits) {
      plan.held.push_back({team.first_beam + look, Tokens::reveal(target)});
    }
    team.end_beam = static_cast<std::uint32_t>(plan.beams.size());
  }
}

void DefenceLink::receive(world::Field field, std::span<const world::Sighting> sightings) {
  auto sighting = sightings.begin();
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    Team& team = teams_[number];
    if (team.network.sites().empty()) continue;
    contacts_.clear();
    for (; sighting != sightings.end() && sighting->beam < team.end_beam; ++sighting) {
      contacts_.push_back({sighting->beam - team.first_beam, Tokens::of(sighting->target), sighting->position,
                           sighting->velocity, sighting->threat_class, sighting->weapon,
                           among_decoys(field, *sighting)});
    }
    Wire wire(*this, field, number);
    team.network.receive(wire.outside(), contacts_);
  }
  set_due();
}

void DefenceLink::read_outcomes(world::Field field) {
  for (const world::Outcome& outcome : field.outcomes()) {
    if (!outcome.interceptor) {
      if (outcome.ended()) verdicts_.erase(Tokens::of(outcome.shot));
      continue;
    }
    Wire wire(*this, field, outcome.team);
    teams_[outcome.team].network.hear(wire.outside(), outcome.shot, news_of(outcome),
                                      Tokens::of(outcome.other));
  }
}

void DefenceLink::decide(world::Field field) {
  if (commanded_ || roster_version_ != field.roster_version()) report_units(field);
  read_outcomes(field);
  if (!errands_.empty() && errands_.front().tick <= field.tick()) run_errands(field);
  const double now = field.time();
  if (now < due_) return;
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    if (now < teams_[number].network.due()) continue;
    Wire wire(*this, field, number);
    teams_[number].network.decide(wire.outside());
  }
  set_due();
}

std::uint32_t DefenceLink::next_work(const scenario::Model& model) const {
  return std::min(model.tick_at(due_), errands_.empty() ? world::never : errands_.front().tick);
}

void DefenceLink::set_due() {
  due_ = defence::far_off;
  for (const Team& team : teams_) due_ = std::min(due_, team.network.due());
}

LeakReason DefenceLink::verdict(Id threat, std::uint8_t owner, bool seen) const {
  LeakReason reason = seen ? LeakReason::no_firm_track : LeakReason::never_seen;
  if (const LeakReason* filed = verdicts_.find(Tokens::of(threat))) reason = *filed;
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    if (number != owner)
      reason = std::max(reason, teams_[number].network.verdict(Tokens::of(threat)).value_or(reason));
  }
  return reason;
}

NetworkView DefenceLink::view(world::Field field, std::uint8_t team) const {
  NetworkView view = teams_[team].network.view(field.time(), &Tokens::reveal);
  // A missile that ended in the last tick is not heard from until the next.
  std::erase_if(view.missiles, [&](const MissileView& missile) { return field.fix(missile.id) == nullptr; });
  for (MissileView& missile : view.missiles) missile.position = field.fix(missile.id)->position;
  return view;
}

void DefenceLink::hash(kernels::Hasher& hasher) const {
  for (const Team& team : teams_) team.network.hash(hasher);
  hasher.add(verdicts_.size(), errands_.size());
}

}  // namespace volley::battle
