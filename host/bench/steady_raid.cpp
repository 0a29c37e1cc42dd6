#include "host/bench/steady_raid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "volley/vec3.hpp"

namespace volley::bench {
namespace {

Terrain rolling_hills() {
  Terrain hills{65, 65, {}};
  for (int row = 0; row < hills.rows; ++row) {
    for (int column = 0; column < hills.columns; ++column) {
      hills.heights.push_back(20 + 18 * sin_turns(static_cast<float>(row) / 31) *
                                       cos_turns(static_cast<float>(column) / 23));
    }
  }
  return hills;
}

struct Stream {
  const char* weapon;
  double share;    ///< Of the projectiles in flight.
  double seconds;  ///< That one is in flight, or the warm-up if that is shorter.
  int north;
};

/// Lorries circle where the shots land, and each of a few drones has a stream of homing missiles after it.
std::string movers_and_chasers(double chasers, int duration) {
  constexpr int lorries = 100;
  constexpr int drones = 10;
  constexpr double flight_seconds = 11;
  std::string text =
      "[type.lorry]\nspeed = 8\nmitigation = 100\n"
      "[type.drone]\ndomain = 'air'\nspeed = 30\nradius = 2\nmitigation = 100\n"
      "[weapon.chaser]\nflight = 'homing'\nspeed = 90\ndrag = 0.0002\nsustain_thrust = 1.62\nsustain_time = "
      "60\n"
      "steer_limit = 100\nlift = 1\nleast_elevation = 0\npotency = 1\n";
  for (int i = 0; i < lorries; ++i) {
    text += fmt::format(
        "[[unit]]\ntype = 'lorry'\nposition = [{0}, {1}]\nroute = [[{0}, {2}], [{0}, {1}]]\nloop = true\n",
        450 + 6 * i, 100 + i % 10 * 20, 300 + i % 10 * 20);
  }
  const double interval = flight_seconds * drones / chasers;
  for (int i = 0; i < drones; ++i) {
    text += fmt::format(
        "[[unit]]\nname = 'd{0}'\ntype = 'drone'\nposition = [{1}, 400, 120]\nloop = true\n"
        "route = [[{2}, 400, 120], [{1}, 400, 120]]\n"
        "[[raid]]\nweapon = 'chaser'\ntarget = 'd{0}'\nfrom = [750, 1350, 120]\nspread = 40\ncount = {3}\n"
        "interval = {4:.12f}\n",
        i, 450 + 40 * i, 700 + 40 * i, std::max(1, static_cast<int>(duration / interval)),
        std::min(interval, 1.0 * duration));
  }
  return text;
}

}  // namespace

Scenario steady_raid(int projectiles) {
  constexpr int duration = steady_raid_warm_up + 5;
  // The defenders are armoured, so that they last out the measurement. The ballistic missiles burn briefly,
  // so that they too are coming down by then.
  std::string text = fmt::format(
      "name = 'Steady raid'\nduration = {}\nweapon.cruise.route = "
      "'direct'\nweapon.ballistic_short.boost_time = 2.2\n"
      "type.sam_battery.mitigation = 100\ntype.command_radar.mitigation = 100\n"
      "type.sam_counter_rocket.mitigation = 100\ntype.gun_turret.mitigation = 100\ntype.depot.mitigation = "
      "100\n"
      "[[unit]]\ntype = 'command_radar'\nposition = [750, 150]\n",
      duration);
  for (const int east : {450, 650, 850, 1050}) {
    int north = 200;
    for (const char* type : {"depot", "gun_turret", "sam_counter_rocket", "sam_battery"}) {
      text += fmt::format("[[unit]]\ntype = '{}'\nposition = [{}, {}]\n", type, east, north += 30);
    }
  }
  for (const Stream& stream :
       {Stream{"shell", 0.15, 9.3, 1350}, Stream{"rocket", 0.15, 8.3, 1350},
        Stream{"mortar", 0.15, 15.5, 720}, Stream{"cruise", 0.15, steady_raid_warm_up, 1000},
        Stream{"ballistic_short", 0.15, steady_raid_warm_up, 900},
        Stream{"ballistic_weaver", 0.1, steady_raid_warm_up, 900}}) {
    const double interval = stream.seconds / (stream.share * projectiles);
    text += fmt::format(
        "[[raid]]\nweapon = '{}'\ncount = {}\ninterval = {:.12f}\nfrom = [750, {}]\nat = [750, 270]\nspread "
        "= 40\nscatter = 120\n",
        stream.weapon, static_cast<int>(duration / interval), interval, stream.north);
  }
  text += movers_and_chasers(0.15 * projectiles, duration);
  return Scenario::restore(Scenario::parse(text).resolved(), rolling_hills());
}

}  // namespace volley::bench
