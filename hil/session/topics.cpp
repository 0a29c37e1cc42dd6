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

}  // namespace

std::vector<std::string> describe(Topic topic, const Picture& picture) {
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
    case Topic::link:
    case Topic::warnings:
      break;
  }
  return {};
}

}  // namespace volley::hil
