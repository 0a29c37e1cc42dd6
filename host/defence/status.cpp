// What the operator sees.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "host/defence/network.hpp"
#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

/// The first four are in the order of ThreatClass.
constexpr std::array class_labels{"TBM", "RAM", "CM/PGM", "AIR", "NCT", "UNK"};

std::size_t label_of(const Track& track) {
  return track.non_cooperating ? 4 : !track.identified ? 5 : static_cast<std::size_t>(track.threat_class);
}

/// A member counts even while the network is stopped, as its rounds are still there.
bool counted(const Site& site) { return site.member || site.local; }

void list_tracks(const State& net, double now, Id (*reveal)(Token), NetworkView& view) {
  std::vector<Priority> order;
  for (Index slot = 0; slot < net.tracks.all().size(); ++slot) {
    const Track& track = net.tracks[slot];
    if (!track.target) continue;
    order.push_back(priority_of(track, slot));
    if (label_of(track) >= 4) order.back().rank = static_cast<std::uint8_t>(2 * label_of(track));
  }
  std::sort(order.begin(), order.end());
  for (const Priority& entry : order) {
    const Track& track = net.tracks[entry.slot];
    TrackView& shown = view.tracks.emplace_back(
        TrackView{reveal(track.target), class_labels[label_of(track)],
                  track.position + track.velocity * static_cast<float>(now - track.seen), track.velocity,
                  track.firm, track.self_defence, track.in_flight()});
    if (track.last_launch) shown.time_to_last_launch = static_cast<float>(*track.last_launch - now);
    if (track.identified && track.habits.falls)
      shown.time_of_fall = static_cast<float>(std::max(track.deadline - now, 0.0));
  }
}

void list_missiles(const State& net, double now, Id (*reveal)(Token), NetworkView& view) {
  constexpr std::array phases{"away", "linked", "link_lost", "illuminated", "active"};
  for (const Missile& missile : net.missiles) {
    if (missile.link > LinkState::active) continue;
    view.missiles.push_back({missile.id, reveal(missile.target), missile.from,
                             phases[static_cast<std::size_t>(missile.link)],
                             static_cast<float>(std::max(missile.meeting - now, 0.0))});
  }
}

void list_stocks(const State& net, NetworkView& view) {
  const auto add = [](int& total, std::int64_t more) {
    total = static_cast<int>(std::min<std::int64_t>(total + more, std::numeric_limits<int>::max()));
  };
  for (const Arm& arm : net.arms) {
    view.stocks.push_back({static_cast<std::uint16_t>(arm.weapon)});
  }
  for (const Rack& rack : net.racks) {
    if (!counted(net.sites[rack.site])) continue;
    add(view.stocks[rack.arm].loaded, rack.loaded);
    add(view.stocks[rack.arm].reserve, rack.reserve);
  }
}

const char* state_of(const State& net, const Rules& rules, const NetworkView& view) {
  const bool commanded = net.scheduler.master != nowhere;
  bool active = false;
  bool free_to_fire = false;
  bool full = false;
  for (const Site& site : net.sites) {
    active = active || site.active();
    free_to_fire = free_to_fire || (site.active() && !site.report.hold_fire);
    full = full || (site.emitting && std::ssize(site.holds) >= rules.equipment[site.type].radar->tracks);
  }
  if (!active) return "stopped";
  if (commanded ? net.scheduler.holding() : !free_to_fire) return "holding";
  if (net.scheduler.booting()) return "booting";

  bool hooked = false;
  bool waiting = false;
  for (const Track& track : net.tracks.all()) {
    if (!track.target || !track.engageable()) continue;
    hooked = hooked || (!track.hopeless && track.held_by_rule == 0);
    for (const Chance& chance : track.chances) {
      full = full || chance.obstacle == Obstacle::no_channel;
      waiting = waiting || chance.obstacle == Obstacle::waiting_for_launcher ||
                chance.obstacle == Obstacle::no_stock;
    }
  }
  if (full) return "saturated";
  if (waiting) return "waiting_for_launcher";
  const auto firing = [](const TrackView& track) { return track.missiles > 0; };
  if (std::any_of(view.tracks.begin(), view.tracks.end(), firing)) return "engaging";
  return hooked ? "hooked" : view.tracks.empty() ? "scanning" : "weapons_free";
}

std::string seconds_text(std::optional<float> seconds) {
  return seconds ? fmt::format("{:.1f}", *seconds) : "-";
}

/// Sector mode is one sector radar by itself, and local mode has no command post.
const char* mode_of(const State& net, const Rules& rules) {
  if (net.scheduler.master == nowhere) return "LOCAL";
  int radars = 0;
  for (const Site& site : net.sites) {
    if (site.linked && rules.equipment[site.type].radar != nullptr)
      radars += rules.equipment[site.type].radar->arc >= 360 ? 2 : 1;
  }
  return radars > 1 ? "NETWORKED" : "SECTOR";
}

std::string stock_line(const State& net, const Rules& rules, double now, const NetworkView& view) {
  std::string stocks;
  for (const StockView& stock : view.stocks) {
    stocks += fmt::format(" {} {}+{}", rules.weapons[stock.weapon].name, stock.loaded, stock.reserve);
  }
  int ready = 0;
  int standing_by = 0;
  std::optional<float> reload;
  for (const Launcher& launcher : net.launchers) {
    if (!counted(net.sites[launcher.site])) continue;
    const bool loaded =
        std::any_of(net.cells.begin() + launcher.cells.first, net.cells.begin() + launcher.cells.end,
                    [](const Cell& cell) { return cell.rounds > 0; });
    ++(loaded ? ready : standing_by);
    if (launcher.reloaded == far_off) continue;
    const auto left = static_cast<float>(std::max(launcher.reloaded - now, 0.0));
    reload = lesser(reload.value_or(left), left);
  }
  return fmt::format("{} | stock{} | ready {} standby {} | reload {} | kills {}/{} | spent {}",
                     mode_of(net, rules), stocks.empty() ? " -" : stocks, ready, standing_by,
                     seconds_text(reload), net.kills, net.engaged, net.spent);
}

std::string track_line(const NetworkView& view) {
  std::string line;
  for (const std::string_view label : class_labels) {
    const auto labelled = [&](const TrackView& track) { return track.track_class == label; };
    line += fmt::format("{}{} {}", line.empty() ? "" : " | ", label,
                        std::count_if(view.tracks.begin(), view.tracks.end(), labelled));
    const auto first = std::find_if(view.tracks.begin(), view.tracks.end(), labelled);
    if (first == view.tracks.end()) continue;
    if (first->time_to_last_launch) line += " TLL " + seconds_text(first->time_to_last_launch);
    if (first->time_of_fall) line += " TOF " + seconds_text(first->time_of_fall);
    if (first->self_defence) line += " SDT";
  }
  return line;
}

std::string fire_line(const NetworkView& view) {
  std::optional<float> least;
  for (const MissileView& missile : view.missiles) {
    if (missile.track != 0) least = lesser(least.value_or(missile.time_to_go), missile.time_to_go);
  }
  std::string state = view.state;
  for (char& c : state) c = c == '_' ? ' ' : static_cast<char>(c - 'a' + 'A');
  return fmt::format("channels {}/{} | {} | tracks {} | away {} | TTG {}", view.channels_in_use,
                     view.channels, state, view.tracks.size(), view.missiles.size(), seconds_text(least));
}

}  // namespace

NetworkView Network::view(double now, Id (*reveal)(Token)) const {
  const Rules& rules = *rules_;
  NetworkView view;
  for (std::string& name : switch_names(*rules.spec)) {
    view.switches.emplace_back(std::move(name), (net_.switches >> view.switches.size() & 1U) != 0);
  }
  list_tracks(net_, now, reveal, view);
  list_missiles(net_, now, reveal, view);
  list_stocks(net_, view);
  for (const Mission& mission : net_.missions)
    view.missions.push_back({mission.point, mission.rounds, can_serve(net_, rules, mission)});
  for (const Site& site : net_.sites) {
    if (counted(site)) view.channels += rules.equipment[site.type].channels();
    view.channels_in_use += site.channels_in_use;
  }
  view.state = state_of(net_, rules, view);
  view.hold_fire = view.state == std::string_view("holding");
  view.status = {stock_line(net_, rules, now, view), track_line(view), fire_line(view)};
  return view;
}

}  // namespace volley::defence
