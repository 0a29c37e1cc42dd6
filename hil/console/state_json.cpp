#include <array>

#include "hil/console/documents.hpp"
#include "hil/console/json.hpp"
#include "hil/picture/words.hpp"

namespace volley::hil {
namespace {

Json point_json(const Vec3& point) {
  return {{"x", tenths(point.x)}, {"y", tenths(point.y)}, {"z", tenths(point.z)}};
}

Json mover_json(Id id, const Vec3& position, const Vec3& velocity) {
  Json mover = point_json(position);
  mover["id"] = id;
  mover["vx"] = tenths(velocity.x);
  mover["vy"] = tenths(velocity.y);
  mover["vz"] = tenths(velocity.z);
  return mover;
}

/// What can be seen of a unit from outside.
Json outward_json(const Name& name, const UnitView& view, const char* state) {
  constexpr std::array domains = {"ground", "sea", "air"};
  Json unit = mover_json(view.id, view.position, view.velocity);
  unit["name"] = name.full;
  unit["type"] = view.type;
  unit["team"] = view.team;
  unit["domain"] = domains[static_cast<std::size_t>(view.domain)];
  unit["heading"] = tenths(view.heading);
  unit["health"] = tenths(view.health);
  unit["state"] = state;
  unit["shield"] = tenths(100 * view.shield);
  unit["shieldRadius"] = view.shield_radius;
  return unit;
}

Json trigger_json(const TriggerView& trigger, const Picture& picture) {
  return {{"weapon", trigger.weapon == no_weapon ? "" : picture.weapons[trigger.weapon].full},
          {"target", trigger.target},
          {"readyIn", tenths(trigger.ready_in)},
          {"obstacle", trigger.obstacle != nullptr ? reason_words(trigger.obstacle) : ""}};
}

Json unit_json(const OwnUnit& own, const Picture& picture) {
  const UnitView& view = own.view;
  const UnitStatus& status = own.status;
  Json unit = outward_json(own.name, view, state_of(view, status));
  unit["height"] = tenths(view.position.z - view.ground_height);
  unit["speed"] = tenths(length(view.velocity));
  unit["holdFire"] = view.hold_fire;
  unit["helicopter"] = view.helicopter;
  unit["radarOn"] = view.radar_on;
  unit["radarRange"] = view.radar_range;
  unit["radarArc"] = view.radar_arc;
  unit["mobile"] = status.mobile;
  unit["armed"] = status.armed;
  if (status.networked) unit["joined"] = status.joined;
  if (view.helicopter) unit["landed"] = status.landed;
  if (view.helicopter) unit["byHand"] = status.flown_by_hand;
  if (status.next_stop) unit["nextStop"] = point_json(*status.next_stop);
  if (own.trigger) unit["trigger"] = trigger_json(*own.trigger, picture);
  unit["ammunition"] = json_list(own.ammunition, [&](const Ammunition& held) {
    constexpr std::array holders = {"slot", "launcher", "artillery"};
    return Json{{"weapon", picture.weapons[held.weapon].full},
                {"holder", holders[static_cast<std::size_t>(held.holder)]},
                {"rounds", held.rounds},
                {"reserve", held.reserve}};
  });
  return unit;
}

Json enemies_json(const std::vector<Sighting>& enemies, bool in_sight) {
  Json list = Json::array();
  for (const Sighting& enemy : enemies) {
    if (enemy.in_sight != in_sight) continue;
    list.push_back(outward_json(enemy.name, enemy.view, state_of(enemy.view)));
    list.back()["seenAt"] = enemy.time;
  }
  return list;
}

Json track_json(const TrackView& track) {
  return {{"id", track.id},
          {"trackClass", track.track_class},
          {"x", tenths(track.position.x)},
          {"y", tenths(track.position.y)},
          {"z", tenths(track.position.z)},
          {"vx", tenths(track.velocity.x)},
          {"vy", tenths(track.velocity.y)},
          {"firm", track.firm},
          {"selfDefence", track.self_defence},
          {"missiles", track.missiles},
          {"lastLaunch", tenths(track.time_to_last_launch)},
          {"fall", tenths(track.time_of_fall)}};
}

Json missile_json(const MissileView& missile) {
  return {{"id", missile.id},
          {"track", missile.track},
          {"x", tenths(missile.position.x)},
          {"y", tenths(missile.position.y)}};
}

Json flash_json(const Flash& flash) {
  Json point = point_json(flash.position);
  point["id"] = flash.id;
  point["time"] = flash.time;
  return point;
}

Json mission_json(const FireMission& mission) {
  return {{"aim", point_json(mission.point)},
          {"state", mission.state},
          {"place", mission.place},
          {"rounds", mission.rounds},
          {"fired", mission.fired},
          {"landed", mission.landed},
          {"gun", mission.gun},
          {"impacts", json_list(mission.impacts, point_json)}};
}

Json order_json(const OrderReport& report, DeviceId console) {
  const Command& command = report.order.command;
  Json order{{"number", report.order.number},
             {"time", report.time},
             {"action", name_of(command.action)},
             {"unit", report.order.unit},
             {"name", command.name},
             {"text", order_words(command)},
             {"fate", name_of(report.fate)},
             {"reason", reason_words(report.reason)},
             {"ours", report.order.device == console}};
  if (command.to) order["to"] = {{"x", command.to->x}, {"y", command.to->y}};
  if (command.heading) order["heading"] = *command.heading;
  return order;
}

Json messages_json(const Messages& messages, std::uint32_t after) {
  Json list = Json::array();
  for (const Message& message : messages) {
    if (message.number <= after) continue;
    list.push_back({{"number", message.number},
                    {"time", message.time},
                    {"kind", message.kind},
                    {"tone", message.tone},
                    {"id", message.id},
                    {"text", message.text}});
  }
  return list;
}

Json stocks_json(const Picture& picture) {
  Json stocks = Json::array();
  for (std::size_t i = 0; i < picture.network.stocks.size(); ++i) {
    const StockView& stock = picture.network.stocks[i];
    stocks.push_back(
        {{"name", picture.stock_names[i].full}, {"loaded", stock.loaded}, {"reserve", stock.reserve}});
  }
  return stocks;
}

}  // namespace

std::string state_json(const Picture& picture, const ConsoleNews& news) {
  const NetworkView& network = picture.network;
  Json state{{"battle", news.battle},
             {"tick", picture.tick},
             {"time", picture.time},
             {"speed", picture.speed},
             {"paused", picture.paused},
             {"ended", news.ended},
             {"silence", news.silence.count()},
             {"result", picture.result.state},
             {"objectiveMet", picture.result.condition},
             {"holdFire", picture.hold_fire},
             {"status", network.status},
             {"seeker", picture.seeker.state},
             {"trackCount", network.tracks.size()},
             {"unitCount", picture.unit_count},
             {"notices", news.notices},
             {"next", news.next}};
  state["units"] = json_list(picture.units, [&](const OwnUnit& unit) { return unit_json(unit, picture); });
  state["enemies"] = enemies_json(picture.enemies, true);
  state["lastSeen"] = enemies_json(picture.enemies, false);
  state["tracks"] = json_list(network.tracks, track_json);
  state["missiles"] = json_list(network.missiles, missile_json);
  state["shots"] = json_list(
      picture.shots, [](const OwnShot& shot) { return mover_json(shot.id, shot.position, shot.velocity); });
  state["impacts"] = json_list(picture.impacts, flash_json);
  state["decoys"] = json_list(picture.decoys, flash_json);
  state["missions"] = json_list(picture.missions, mission_json);
  state["orders"] =
      json_list(news.orders, [&](const OrderReport& report) { return order_json(report, news.console); });
  state["messages"] = messages_json(*picture.messages, news.last_message);
  state["stocks"] = stocks_json(picture);
  state["switches"] = json_list(
      network.switches, [](const auto& entry) { return Json{{"name", entry.first}, {"on", entry.second}}; });
  state["raids"] = json_list(picture.raids, [](const Name& raid) { return raid.full; });
  return as_json_text(state);
}

}  // namespace volley::hil
