#include "host/bench/steady_raid.hpp"

#include <fmt/core.h>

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
       {Stream{"shell", 0.15, 9.3, 1350}, Stream{"rocket", 0.15, 8.3, 1350}, Stream{"mortar", 0.2, 15.5, 720},
        Stream{"cruise", 0.2, steady_raid_warm_up, 1000},
        Stream{"ballistic_short", 0.2, steady_raid_warm_up, 900},
        Stream{"ballistic_weaver", 0.1, steady_raid_warm_up, 900}}) {
    const double interval = stream.seconds / (stream.share * projectiles);
    text += fmt::format(
        "[[raid]]\nweapon = '{}'\ncount = {}\ninterval = {:.12f}\nfrom = [750, {}]\nat = [750, 270]\nspread "
        "= 40\nscatter = 120\n",
        stream.weapon, static_cast<int>(duration / interval), interval, stream.north);
  }
  return Scenario::restore(Scenario::parse(text).resolved(), rolling_hills());
}

}  // namespace volley::bench
