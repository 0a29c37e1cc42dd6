#include "hil/picture/own_fire.hpp"

#include <algorithm>

namespace volley::hil {
namespace {

const char* cue_for(std::string_view reason) {
  if (reason == "locked") return "locked";
  return reason == "searching" ? "searching" : "lost";
}

bool ends_flight(EventKind kind) {
  return kind == EventKind::impact || kind == EventKind::intercept || kind == EventKind::burst ||
         kind == EventKind::self_destruct || kind == EventKind::expire;
}

void add_flash(std::deque<Flash>& flashes, const Event& event) {
  flashes.push_front({event.id, event.time, event.position});
  if (flashes.size() > OwnFire::most_flashes) flashes.pop_back();
}

std::vector<Flash> recent_flashes(std::deque<Flash>& flashes, double now) {
  while (!flashes.empty() && now > flashes.back().time + OwnFire::flash_time) flashes.pop_back();
  return {flashes.begin(), flashes.end()};
}

}  // namespace

bool OwnFire::Taken::open() const {
  const std::string_view state = shown.state;
  return state == "aiming" || state == "firing";
}

void OwnFire::read(const Event& event) {
  if (event.kind == EventKind::launch) {
    launched(event);
  } else if (ends_flight(event.kind)) {
    ended(event);
  } else if (event.kind == EventKind::seeker) {
    seekers_[event.id] = cue_for(event.reason);
  } else if (event.kind == EventKind::decoy) {
    add_flash(decoys_, event);
  } else if (event.kind == EventKind::fire_support) {
    read_mission(event);
  } else if (event.kind == EventKind::effect && std::string_view(event.reason) == "split") {
    for (Taken& mission : missions_)
      mission.pieces_due = mission.shots.contains(event.id) ? static_cast<int>(event.value) : 0;
  }
}

void OwnFire::launched(const Event& launch) {
  ++in_flight_;
  // An interceptor's seeker stays off until its final homing.
  if (std::string_view(launch.reason) == "interceptor") return;
  if (seeker_weapons_.contains(launch.weapon)) seekers_[launch.id] = "searching";
  const auto splitting = std::ranges::find_if(missions_, [&](const Taken& mission) {
    return mission.pieces_due > 0 && mission.shown.gun == launch.unit;
  });
  Taken* mission = splitting != missions_.end() ? &*splitting : open_mission_of(launch.unit);
  if (mission == nullptr) return;
  if (mission->pieces_due > 0) {
    --mission->pieces_due;
  } else if (mission->weapon == launch.weapon) {
    mission->shown.state = "firing";
    ++mission->shown.fired;
  } else {
    return;
  }
  mission->shots.insert(launch.id);
  ++mission->in_flight;
}

void OwnFire::ended(const Event& end) {
  --in_flight_;
  seekers_.erase(end.id);
  if (end.kind == EventKind::impact || end.kind == EventKind::burst) add_flash(impacts_, end);
  const auto mission =
      std::ranges::find_if(missions_, [&](const Taken& taken) { return taken.shots.contains(end.id); });
  if (mission == missions_.end()) return;
  --mission->in_flight;
  mission->last_news = end.time;
  if (end.kind != EventKind::impact) return;
  ++mission->shown.landed;
  if (mission->shown.impacts.size() < FireMission::most_impacts)
    mission->shown.impacts.push_back(end.position);
}

void OwnFire::read_mission(const Event& event) {
  const std::string_view reason = event.reason;
  if (reason == "assigned") {
    // Its artillery comes last.
    const std::vector<Ammunition> held = battle_.ammunition(event.unit);
    missions_.push_back({{.point = event.position,
                          .state = "aiming",
                          .rounds = static_cast<int>(event.value),
                          .gun = event.unit},
                         held.empty() ? no_weapon : held.back().weapon});
    if (missions_.size() > most_missions) missions_.pop_front();
  } else if (reason == "complete" || reason == "abandoned") {
    Taken* mission = open_mission_of(event.unit);
    if (mission == nullptr) return;
    mission->shown.state = reason == "complete" ? "fired" : "abandoned";
    mission->last_news = event.time;
  }
}

OwnFire::Taken* OwnFire::open_mission_of(Id gun) {
  const auto found = std::ranges::find_if(
      missions_, [&](const Taken& mission) { return mission.shown.gun == gun && mission.open(); });
  return found == missions_.end() ? nullptr : &*found;
}

std::vector<OwnShot> OwnFire::shots() const {
  // On a GPU the columns would have to be fetched.
  if (in_flight_ <= 0) return {};
  const ProjectileColumns all = battle_.projectiles();
  std::vector<std::pair<Id, std::size_t>> own;
  for (std::size_t row = 0; row < all.id.size(); ++row) {
    if (all.id[row] != 0 && team_of(all.label[row]) == team_) own.emplace_back(all.id[row], row);
  }
  const auto kept = own.begin() + static_cast<std::ptrdiff_t>(std::min(own.size(), Picture::most_units));
  std::nth_element(own.begin(), kept, own.end(), std::greater{});
  own.erase(kept, own.end());
  std::ranges::sort(own, std::greater{});
  std::vector<OwnShot> shots;
  shots.reserve(own.size());
  for (const auto& [id, row] : own) {
    shots.push_back({id,
                     weapon_of(all.label[row]),
                     {all.x[row], all.y[row], all.z[row]},
                     {all.vx[row], all.vy[row], all.vz[row]}});
  }
  return shots;
}

void OwnFire::draw(Picture& picture) {
  if (!seekers_.empty()) picture.seeker = {seekers_.rbegin()->second, seekers_.rbegin()->first};
  picture.shots = shots();
  picture.impacts = recent_flashes(impacts_, picture.time);
  picture.decoys = recent_flashes(decoys_, picture.time);
  std::erase_if(missions_, [&](const Taken& mission) {
    return !mission.open() && mission.in_flight == 0 && picture.time > mission.last_news + mission_time;
  });
  for (const Taken& mission : missions_) picture.missions.push_back(mission.shown);
  int place = 0;
  for (const MissionView& call : picture.network.missions)
    picture.missions.push_back({call.point, call.in_reach ? "queued" : "out_of_reach", ++place, call.rounds});
}

}  // namespace volley::hil
