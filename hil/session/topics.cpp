#include "hil/session/topics.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace volley::hil {
namespace {

using Lines = std::vector<std::string>;

/// A list of this many rows takes a serial link about a tenth of a second.
constexpr std::size_t most_rows = 24;
constexpr std::size_t status_width = 44;

/// Rounded and bounded, so that no value can push its line past the limit.
int whole(float value) { return static_cast<int>(std::lround(bounded(value, -99'999.0F, 999'999.0F))); }

std::string seconds_or_dash(std::optional<float> seconds) {
  return seconds ? fmt::format("{:.1f}", bounded(*seconds, -99.9F, 999.9F)) : "-";
}

/// The topic's name and a count, then that many rows.
template <class Row>
Lines counted(Topic topic, std::size_t size, const Row& row) {
  const std::size_t count = std::min(size, most_rows);
  Lines lines{fmt::format("{} {}", name_of(topic), count)};
  for (std::size_t i = 0; i < count; ++i) lines.push_back(row(i));
  return lines;
}

/// Each status line in parts that fit, broken at spaces where it has them.
Lines status_lines(const NetworkView& network) {
  Lines lines;
  for (std::size_t row = 0; row < network.status.size(); ++row) {
    std::string_view rest = network.status[row];
    for (int part = 1; part == 1 || !rest.empty(); ++part) {
      const std::size_t length =
          rest.size() <= status_width ? rest.size() : std::min(rest.rfind(' ', status_width), status_width);
      lines.push_back(fmt::format("STATUS {} {} {}", row + 1, part, rest.substr(0, length)));
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', length), rest.size()));
    }
  }
  return lines;
}

std::string track_line(const TrackView& track) {
  const std::string flags = fmt::format("{}{}{}", track.firm ? "F" : "-", track.self_defence ? "S" : "-",
                                        std::min(track.missiles, 9));
  return fmt::format("TRACK {} {} {} {} {} {} {}", track.id, track.track_class, whole(track.position.x),
                     whole(track.position.y), whole(track.position.z),
                     seconds_or_dash(track.time_to_last_launch), flags);
}

std::string unit_line(const OwnUnit& unit) {
  const UnitView& view = unit.view;
  return fmt::format("UNIT {} {} {} {} {} {:d}", view.id, unit.name.word, whole(view.health),
                     (whole(view.heading) + 360) % 360, whole(view.position.z - view.ground_height),
                     view.hold_fire);
}

std::string missile_line(const MissileView& missile) {
  return fmt::format("MISSILE {} {} {} {}", missile.id, missile.track, missile.phase,
                     seconds_or_dash(missile.time_to_go));
}

Lines missile_lines(std::vector<MissileView> missiles) {
  std::stable_sort(missiles.begin(), missiles.end(),
                   [](const MissileView& a, const MissileView& b) { return a.time_to_go < b.time_to_go; });
  return counted(Topic::missiles, missiles.size(), [&](std::size_t i) { return missile_line(missiles[i]); });
}

std::string map_point(const Vec3& point) { return fmt::format("{} {}", whole(point.x), whole(point.y)); }

/// For the lines that would not fit with a whole name.
std::string short_word(std::string_view name) { return as_word(name.substr(0, 16)); }

std::string unit_state_line(const OwnUnit& unit) {
  return fmt::format("UNIT_STATE {} {} {} {}", unit.view.id, state_of(unit.view, unit.status),
                     map_point(unit.view.position), whole(100 * unit.view.shield));
}

Lines ammo_lines(const Picture& picture) {
  Lines rows;
  for (const OwnUnit& unit : picture.units) {
    if (rows.size() >= most_rows) break;
    for (const Ammunition& held : unit.ammunition) {
      rows.push_back(fmt::format("ROUNDS {} {} {} {}", unit.view.id, picture.weapons[held.weapon].word,
                                 whole(static_cast<float>(held.rounds)),
                                 whole(static_cast<float>(held.reserve))));
    }
  }
  return counted(Topic::ammo, rows.size(), [&](std::size_t i) { return rows[i]; });
}

Lines enemy_lines(const std::vector<Sighting>& enemies) {
  std::vector<const Sighting*> seen;
  for (const Sighting& enemy : enemies) {
    if (enemy.in_sight) seen.push_back(&enemy);
  }
  std::ranges::stable_partition(seen, [](const Sighting* enemy) { return enemy->view.health > 0; });
  return counted(Topic::enemies, seen.size(), [&](std::size_t i) {
    const UnitView& view = seen[i]->view;
    return fmt::format("ENEMY {} {} {} {} {}", view.id, short_word(seen[i]->name.full),
                       map_point(view.position), whole(view.position.z), whole(view.health));
  });
}

Lines flash_lines(Topic topic, const char* row, const std::vector<Flash>& flashes) {
  return counted(topic, flashes.size(), [&](std::size_t i) {
    return fmt::format("{} {} {:.1f} {}", row, flashes[i].id, flashes[i].time,
                       map_point(flashes[i].position));
  });
}

std::string mission_line(const FireMission& mission) {
  return fmt::format("MISSION {} {} {} {} {} {}", mission.state, mission.place, map_point(mission.point),
                     mission.rounds, mission.fired, mission.landed);
}

/// Of the helicopter that is flown by hand, or else of the first.
Lines flight_lines(const Picture& picture) {
  const OwnUnit* flown = nullptr;
  for (const OwnUnit& unit : picture.units) {
    if (unit.trigger && (flown == nullptr || (unit.status.flown_by_hand && !flown->status.flown_by_hand)))
      flown = &unit;
  }
  if (flown == nullptr) return {"FLIGHT 0"};
  const UnitView& view = flown->view;
  const TriggerView trigger = flown->trigger.value_or(TriggerView{});
  const bool can_fire = trigger.obstacle == nullptr;
  return {fmt::format("FLIGHT {} {} {} {}", view.id, whole(view.position.z - view.ground_height),
                      whole(view.velocity.z), whole(length(Vec3{view.velocity.x, view.velocity.y, 0}))),
          fmt::format("TRIGGER {} {} {}", can_fire ? picture.weapons[trigger.weapon].word : "-",
                      can_fire ? trigger.target : 0, seconds_or_dash(trigger.ready_in))};
}

std::string order_line(const OrderReport& report) {
  return fmt::format("ORDER {} {} {} {}", report.order.number, name_of(report.order.command.action),
                     name_of(report.fate), report.reason.empty() ? "-" : short_word(report.reason));
}

Lines message_lines(const Messages& messages) {
  return counted(Topic::messages, messages.size(), [&](std::size_t i) {
    const Message& message = messages[messages.size() - 1 - i];
    return fmt::format("MESSAGE {} {:.1f} {} {}", message.number, message.time, message.kind, message.id);
  });
}

}  // namespace

std::vector<std::string> describe(Topic topic, const Picture& picture, std::span<const OrderReport> orders) {
  const NetworkView& network = picture.network;
  switch (topic) {
    case Topic::clock:
      return {fmt::format("CLOCK {} {:.2f} {:.7g} {:d}", picture.tick, picture.time, picture.speed,
                          picture.paused)};
    case Topic::state:
      return {fmt::format("STATE {} {} {}", network.state, network.channels_in_use, network.channels)};
    case Topic::status:
      return status_lines(network);
    case Topic::hold_fire:
      return {fmt::format("HOLD_FIRE {:d}", picture.hold_fire)};
    case Topic::switches:
      return counted(topic, network.switches.size(), [&](std::size_t i) {
        return fmt::format("SWITCH {} {:d}", picture.switch_names[i].word, network.switches[i].second);
      });
    case Topic::tracks:
      return {fmt::format("TRACKS {}", network.tracks.size())};
    case Topic::track_list:
      return counted(topic, network.tracks.size(),
                     [&](std::size_t i) { return track_line(network.tracks[i]); });
    case Topic::stocks:
      return counted(topic, network.stocks.size(), [&](std::size_t i) {
        const StockView& stock = network.stocks[i];
        return fmt::format("STOCK {} {} {}", picture.stock_names[i].word, stock.loaded, stock.reserve);
      });
    case Topic::missiles:
      return missile_lines(network.missiles);
    case Topic::units:
      return counted(topic, picture.units.size(), [&](std::size_t i) { return unit_line(picture.units[i]); });
    case Topic::raids:
      return counted(topic, picture.raids.size(),
                     [&](std::size_t i) { return "RAID_NAME " + picture.raids[i].word; });
    case Topic::seeker:
      return {fmt::format("SEEKER {} {}", picture.seeker.state, picture.seeker.shot)};
    case Topic::unit_states:
      return counted(topic, picture.units.size(),
                     [&](std::size_t i) { return unit_state_line(picture.units[i]); });
    case Topic::ammo:
      return ammo_lines(picture);
    case Topic::enemies:
      return enemy_lines(picture.enemies);
    case Topic::shots:
      return counted(topic, picture.shots.size(), [&](std::size_t i) {
        const OwnShot& shot = picture.shots[i];
        return fmt::format("SHOT {} {} {}", shot.id, picture.weapons[shot.weapon].word,
                           map_point(shot.position));
      });
    case Topic::impacts:
      return flash_lines(topic, "IMPACT", picture.impacts);
    case Topic::decoys:
      return flash_lines(topic, "FLARE", picture.decoys);
    case Topic::missions:
      return counted(topic, picture.missions.size(),
                     [&](std::size_t i) { return mission_line(picture.missions[i]); });
    case Topic::flight:
      return flight_lines(picture);
    case Topic::orders:
      return counted(topic, orders.size(), [&](std::size_t i) { return order_line(orders[i]); });
    case Topic::messages:
      return message_lines(*picture.messages);
    case Topic::result:
      return {fmt::format("RESULT {}", picture.result.state)};
    case Topic::link:
    case Topic::warnings:
      break;
  }
  return {};
}

}  // namespace volley::hil
