#include "host/shots/shots.hpp"

#include <algorithm>
#include <cmath>

namespace volley::shots {

Id Shots::launch(const state::LaunchOrder& order) {
  const auto weapon = static_cast<std::uint16_t>(order.weapon);
  const Armoury& own = armoury_of(order.team);
  kernels::Spawn spawn;
  Event event{.team = order.team,
              .weapon = weapon,
              .other = order.target,
              .unit = order.shooter,
              .position = order.from,
              .value = order.detonates ? detonation_value : static_cast<float>(order.raid + 1)};
  if (const char* refusal = plan_launch(own, clock_, table.size(), order, &routes, spawn)) {
    if (!order.interceptor) ++memory.threats.refused;
    event.kind = EventKind::refuse;
    event.reason = refusal;
    log.add(event);
    return 0;
  }
  const Id id = event.id = clock_.next_id++;
  state::ShotRow row{id, order.shooter, order.target, weapon, order.team, order.interceptor};
  row.edition = latest_editions[order.team];
  if (order.tag != 0) memory.tags.push_back({id, order.tag});
  tally.shot_launched(own.model, row, team_of(order.target != 0 ? order.target : order.meant_for), order);
  table.add(row);
  event.reason = order.interceptor ? "interceptor" : "threat";
  log.add(event);
  const kernels::Profile& profile = own.profile(weapon);
  if (profile.motion == kernels::Motion::line_of_sight) spawn.link = field.find(order.shooter).row;
  spawns.push_back(spawn);
  if (order.detonates) {
    detonations.push_back(
        {.fraction = 0,
         .id = id,
         .other = order.target,
         .position = order.from,
         .what = order.target != 0 ? kernels::Happening::hit_unit : kernels::Happening::hit_ground,
         .aim = order.aim});
  }
  if (kernels::is_homing(profile.motion)) {
    const units::Unit quarry = field.find(order.target != 0 ? order.target : order.meant_for);
    if (quarry && quarry.driver() == units::Driver::airborne) alarms.push_back({id, quarry.id()});
  }
  memory.greatest_visibility = std::max(memory.greatest_visibility, profile.visibility);
  ++(order.interceptor ? memory.interceptors.fired : memory.threats.launched);
  ++(order.interceptor ? memory.interceptors.in_flight : memory.threats.in_flight);
  if (order.followed) {
    memory.followed.push_back(id);
    fixes.push_back({id, spawn.position, spawn.velocity});
  }
  if (own.model.weapons[weapon].seeker.kind == scenario::SeekerKind::designated)
    memory.designations.push_back({id, order.spotter});
  return id;
}

std::optional<std::uint8_t> Shots::team_of(Id id) const {
  if (const units::Unit unit = field.find(id)) return unit.team();
  const state::ShotRow* shot = table.find(id);
  return shot != nullptr ? std::optional(shot->team) : std::nullopt;
}

float Shots::points_of(const state::ShotRow& shot) const {
  const auto wound = std::ranges::lower_bound(memory.wounds, shot.id, {}, &Wound::shot);
  return wound != memory.wounds.end() && wound->shot == shot.id ? wound->points : weapon_of(shot).hit_points;
}

std::uint64_t Shots::tag_of(Id shot) const {
  const auto found = std::ranges::lower_bound(memory.tags, shot, {}, &ShotTag::shot);
  return found != memory.tags.end() && found->shot == shot ? found->tag : 0;
}

void Shots::forget_old_tags() {
  std::erase_if(memory.tags, [](const ShotTag& tagged) { return tagged.ended; });
  for (ShotTag& tagged : memory.tags) tagged.ended = !field.in_flight(tagged.shot);
}

state::Blame Shots::blame_for(const state::ShotRow& shot) const {
  const units::Unit shooter = field.find(shot.shooter);
  return {shot.team, shot.weapon, shooter ? std::optional(shooter.type()) : std::nullopt, shot.shooter};
}

void Shots::steer(Id shot, const Vec3& point, float timeout) {
  state::ShotRow* row = table.find(shot);
  if (row == nullptr) return;
  row->target = 0;
  orders.push_back({.slot = shot,
                    .kind = kernels::Order::Kind::steer,
                    .point = point,
                    .timeout_ticks = std::ceil(timeout * static_cast<float>(armoury.model.tick_rate))});
  std::erase(memory.searchers, shot);
}

void Shots::lock(Id shot, Id target) {
  state::ShotRow* row = table.find(shot);
  if (row == nullptr) return;
  row->target = target;
  orders.push_back({.slot = shot, .kind = kernels::Order::Kind::lock, .target = {target}});
  std::erase(memory.searchers, shot);
}

void Shots::follow(Id shot) {
  const auto place = std::ranges::lower_bound(memory.followed, shot);
  if (place == memory.followed.end() || *place != shot) memory.followed.insert(place, shot);
}

void Shots::check() const {
  using state::require;
  const scenario::Model& model = armoury.model;
  table.each([&](const state::ShotRow& shot) {
    require(shot.id < clock_.next_id && shot.edition < editions.size() && !field.find(shot.id) &&
                shot.weapon < model.weapons.size() && shot.team < model.teams.size(),
            "a shot has no such id, weapon or team");
  });
  require(std::ranges::is_sorted(memory.followed) &&
              std::ranges::all_of(memory.followed, [&](Id shot) { return field.in_flight(shot); }),
          "a followed shot is missing");
  for (const Id shot : memory.searchers)
    require(!field.in_flight(shot) || std::ranges::binary_search(memory.followed, shot),
            "a searching shot is not followed");
  for (const state::Outcome& outcome : memory.outcomes)
    require(outcome.team < model.teams.size(), "an outcome has no such team");
  for (const Occasion& occasion : memory.occasions) {
    const state::ShotRow& shot = occasion.shot;
    require(shot.weapon < model.weapons.size() && shot.team < model.teams.size() &&
                shot.edition < editions.size() && occasion.effect < weapon_of(shot).effects.size(),
            "an effect has no such weapon or team");
  }
  require(std::ranges::is_sorted(memory.wounds, {}, &Wound::shot) &&
              std::ranges::is_sorted(memory.tags, {}, &ShotTag::shot),
          "its wounds or tags are out of order");
  for (const Salvo& salvo : memory.salvos) {
    require(salvo.raid < model.raid.size() && salvo.launched >= 0 &&
                salvo.launched <= model.raid[salvo.raid].count,
            "a salvo has no such raid");
  }
}

}  // namespace volley::shots
