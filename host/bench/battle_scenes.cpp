#include "host/bench/battle_scenes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>

#include "volley/terrain.hpp"

namespace volley::bench {
namespace {

constexpr int timed_seconds = 30;
constexpr int armies_warm_up = 4;
constexpr int swarm_warm_up = 12;
constexpr int barrage_warm_up = 28;
constexpr int raid_warm_up = 15;
constexpr int crowd_warm_up = 2;
constexpr int mingled_warm_up = 2;

enum class Side : std::uint8_t { blue, red };

/// A scenario's TOML, as it is put together.
class SceneText {
 public:
  /// `world` is more keys for [world].
  SceneText(std::string_view name, int warm_up, double width, double depth, std::string_view world = {})
      : text_(fmt::format("name = '{}'\nduration = {}\n[world]\nsize = [{:.0f}, {:.0f}]\n{}\n", name,
                          warm_up + timed_seconds, std::ceil(width), std::ceil(depth), world)) {}

  void add(std::string_view lines) { (text_ += lines) += '\n'; }

  /// Blue faces north and red south. `more` is more keys for the unit.
  void unit(std::string_view type, Side side, double x, double y, std::string_view more = {}) {
    add(fmt::format("[[unit]]\ntype = '{}'\n{}position = [{:.1f}, {:.1f}]\n{}", type,
                    side == Side::red ? "team = 'red'\nheading = 180\n" : "", x, y, more));
  }

  [[nodiscard]] Scenario scenario() const { return Scenario::parse(text_); }

 private:
  std::string text_;
};

/// From 0 to 1. The standard fixes this generator's numbers, but not those of its distributions.
double fraction(std::mt19937& random) { return static_cast<double>(random() >> 8U) / (1U << 24U); }

int divided_up(int count, int each) { return (count + each - 1) / each; }

int square_side(int count) { return static_cast<int>(std::ceil(std::sqrt(count))); }

// A hit has a potency of 1 against a mitigation of 0.99, so it counts as damage and nobody dies of it.
constexpr std::string_view sparring_catalogue = R"(
[weapon.pellet]
threat_class = 'none'
speed = 260
drag = 0.0001
life = 1
radius = 0
potency = 1

[weapon.chaser]
flight = 'homing'
speed = 90
drag = 0.0002
sustain_thrust = 1.62
sustain_time = 60
steer_limit = 100
lift = 1
least_elevation = 0
potency = 1

[type.crawler]
radius = 2
mitigation = 0.99
speed = 3
slots = [{ weapon = 'pellet', against = 'ground', ammo = 100000, range = 150, pause = 2 }]

[type.drone]
domain = 'air'
radius = 2
mitigation = 0.99
speed = 45

[type.jet]
extends = 'drone'
aircraft = { role = 'fighter', cruise_height = 60 }
slots = [{ weapon = 'pellet', against = 'air', ammo = 100000, range = 130, cone = 15, pause = 1 }]
)";

/// Two lines, five ranks deep, advance on each other under fighters. The front is folded into bands, so the
/// map stays about square and every gun has a target at any size.
Scenario armies(int units) {
  constexpr int ranks = 5;
  constexpr double spacing = 16;
  constexpr double gap = 106;
  constexpr double band_depth = 480;
  constexpr double patrol = 220;
  constexpr double margin = 128;
  const int jets = units / 20;
  const int crawlers = units / 2 - jets;
  const int files = divided_up(crawlers, ranks);
  const int bands = std::max(1, static_cast<int>(std::lround(std::sqrt(files * spacing / band_depth))));
  const int band_files = divided_up(files, bands);
  const auto x_of = [&](int file) { return margin + file % band_files * spacing; };
  const auto front_of = [&](int file) {
    const int band = file / band_files;
    return margin + (band + 0.5) * band_depth;
  };

  SceneText text("Armies", armies_warm_up, band_files * spacing + 2 * margin, bands * band_depth + 2 * margin,
                 "visibility = 400");
  text.add(sparring_catalogue);
  for (const Side side : {Side::blue, Side::red}) {
    const double ahead = side == Side::blue ? 1 : -1;
    for (int i = 0; i < crawlers; ++i) {
      const double x = x_of(i / ranks);
      const double y = front_of(i / ranks) - ahead * (gap / 2 + i % ranks * spacing);
      text.unit("crawler", side, x, y, fmt::format("skill = 'ace'\nroute = [[{}, {}]]", x, y + ahead * gap));
    }
    for (int i = 0; i < jets; ++i) {
      // The two teams' fighters take alternate lanes.
      const int file = (2 * i + static_cast<int>(side)) * files / (2 * jets);
      const double near = front_of(file) - ahead * patrol;
      const double far = front_of(file) + ahead * patrol;
      text.unit("jet", side, x_of(file), near,
                fmt::format("skill = 'ace'\nloop = true\nroute = [[{0}, {1}, 60], [{0}, {2}, 60]]",
                            x_of(file), far, near));
    }
  }
  return text.scenario();
}

/// Drones fly round squares, each with a stream of about a hundred missiles after it.
Scenario homing_swarm(int projectiles) {
  constexpr double spacing = 100;
  constexpr double lap_side = 200;
  constexpr double lead = 900;
  constexpr double flight_seconds = 11;
  const int drones = divided_up(projectiles, 100);
  const int side = square_side(drones);
  const double interval = flight_seconds * drones / projectiles;
  const double extent = side * spacing + 2 * lap_side;

  SceneText text("Homing swarm", swarm_warm_up, lead + extent, extent);
  text.add(sparring_catalogue);
  for (int i = 0; i < drones; ++i) {
    const int row = i / side;
    const double x = lead + (1 + i % side) * spacing;
    const double y = (1 + row) * spacing;
    text.add(
        fmt::format("[[unit]]\nname = 'd{0}'\ntype = 'drone'\nposition = [{1}, {2}, 60]\nloop = true\n"
                    "route = [[{1}, {4}, 60], [{3}, {4}, 60], [{3}, {2}, 60], [{1}, {2}, 60]]",
                    i, x, y, x + lap_side, y + lap_side));
    // The streams are staggered, so that their launches do not all fall in one tick.
    text.add(fmt::format(
        "[[raid]]\nweapon = 'chaser'\ntarget = 'd{}'\nfrom = [{}, {}, 60]\nspread = 50\ncount = {}\n"
        "start = {:.6f}\ninterval = {:.6f}",
        i, x - lead, y, static_cast<int>((swarm_warm_up + timed_seconds) / interval) - 1,
        interval * i / drones, interval));
  }
  return text.scenario();
}

/// Shells are lobbed without pause over a few idle units, and about that many are in the air.
Scenario barrage(int projectiles) {
  constexpr double flight_seconds = 27;
  const double interval = flight_seconds / projectiles;
  SceneText text("Barrage", barrage_warm_up, 2048, 2048);
  text.add(
      "[weapon.lob]\nspeed = 130\narc = 'high'\ndrag = 0.0001\npotency = 1\n[type.hut]\nmitigation = 100");
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column)
      text.unit("hut", Side::blue, 484 + 120 * column, 484 + 120 * row);
  }
  text.add(fmt::format(
      "[[raid]]\nweapon = 'lob'\nfrom = [1024, 1024, 10]\nat = [1024, 1024]\nspread = 400\nscatter = 800\n"
      "count = {}\ninterval = {:.12f}",
      static_cast<int>((barrage_warm_up + timed_seconds) / interval) - 1, interval));
  return text.scenario();
}

/// A front of sectors with ten units each, all in one network. In each, aircraft, missiles and rockets attack
/// a depot. The ground units are armoured, so that the defence lasts to the end.
Scenario defended_raid(int units) {
  constexpr double sector_width = 700;
  constexpr int duration = raid_warm_up + timed_seconds;
  struct Stream {
    const char* weapon;
    double interval;
    int north;
  };
  constexpr std::array streams{Stream{"cruise_air", 3, 1300}, Stream{"ballistic_short", 6, 1500},
                               Stream{"rocket", 0.25, 1300}};
  const int sectors = units / 10;

  SceneText text("Defended raid", raid_warm_up, sectors * sector_width, 2500);
  for (const char* type : {"depot", "sam_battery", "sam_counter_rocket", "gun_turret"}) {
    text.add(fmt::format("[type.{}]\nmitigation = 100", type));
  }
  // These would still get through that armour in a few hits.
  for (const char* weapon : {"bomb", "ballistic_short"}) {
    text.add(fmt::format("[weapon.{}]\npotency = 100.1", weapon));
  }
  for (int sector = 0; sector < sectors; ++sector) {
    const double x = (sector + 0.5) * sector_width;
    text.unit("depot", Side::blue, x, 200, fmt::format("name = 'd{}'", sector));
    text.unit("sam_battery", Side::blue, x - 60, 320);
    text.unit("sam_counter_rocket", Side::blue, x + 60, 300);
    text.unit("gun_turret", Side::blue, x, 240);
    text.unit("fighter", Side::blue, x - 100, 100);
    text.unit("fighter", Side::blue, x + 100, 100);
    const std::string attack = fmt::format("attack = 'd{}'", sector);
    text.unit("fighter", Side::red, x, 2000);
    text.unit("striker", Side::red, x - 120, 2100, attack);
    text.unit("striker", Side::red, x + 120, 2100, attack);
    text.unit("bomber", Side::red, x, 2400, attack);
    for (const Stream& stream : streams) {
      text.add(fmt::format(
          "[[raid]]\nweapon = '{}'\ntarget = 'd{}'\nfrom = [{}, {}]\nspread = 80\nscatter = 40\ncount = {}\n"
          "start = {:.6f}\ninterval = {}",
          stream.weapon, sector, x, stream.north, static_cast<int>(duration / stream.interval) - 1,
          stream.interval * sector / sectors, stream.interval));
    }
  }
  return text.scenario();
}

/// Tanks and spotters stand on one map whatever their number, each team in its own half. Those near the
/// middle fire, and the rest only look. All are armoured, so that the crowd stays as dense.
Scenario dense_crowd(int units) {
  constexpr double width = 1500;
  std::mt19937 random(1);
  SceneText text("Dense crowd", crowd_warm_up, width, width);
  // A gunner fires only at what its weapon can hurt, so each hit must take a little health.
  text.add(
      "[weapon.tank_gun]\npotency = 25.01\n[type.tank]\nmitigation = 25\n[type.spotter]\nmitigation = 25");
  for (int i = 0; i < units; ++i) {
    const double x = fraction(random) * width;
    const double y = (i % 2 + fraction(random)) * width / 2;
    text.unit(i / 2 % 4 == 3 ? "spotter" : "tank", i % 2 == 0 ? Side::blue : Side::red, x, y);
  }
  return text.scenario();
}

/// The same crowd, all of one team, so that there is nothing to do but look.
Scenario idle_crowd(int units) {
  constexpr double width = 1500;
  std::mt19937 random(1);
  SceneText text("Idle crowd", crowd_warm_up, width, width);
  for (int i = 0; i < units; ++i) {
    const double x = fraction(random) * width;
    const double y = fraction(random) * width;
    text.unit(i % 4 == 3 ? "spotter" : "tank", Side::blue, x, y);
  }
  return text.scenario();
}

/// Equal numbers of four stock types, of both teams, scattered at one density. They die as they would in a
/// game.
Scenario mingled(int units) {
  constexpr std::array types{"fighter", "sam_battery", "tank", "infantry"};
  constexpr double spacing = 150;
  const double width = spacing * std::sqrt(units);
  std::mt19937 random(1);
  SceneText text("Mingled", mingled_warm_up, width, width);
  for (int i = 0; i < units; ++i) {
    const double x = fraction(random) * width;
    const double y = fraction(random) * width;
    text.unit(types.at(i / 2 % types.size()), i % 2 == 0 ? Side::blue : Side::red, x, y);
  }
  return text.scenario();
}

/// Unarmed units all set off in the first tick, from the west of a large heightmap to the east, where they
/// have one goal or one each. `is_dry` takes a place on the map.
template <class IsDry>
Scenario detour(int units, bool one_goal, const IsDry& is_dry) {
  constexpr int points = 2048;
  constexpr double width = 1500;
  constexpr double margin = 3;
  std::mt19937 random(1);
  const auto dry_place = [&](double west) {
    for (;;) {
      const double x = west + fraction(random) * width / 5;
      const double y = (1 + 2 * fraction(random)) * width / 4;
      if (is_dry(x - margin, y - margin) && is_dry(x + margin, y + margin) &&
          is_dry(x - margin, y + margin) && is_dry(x + margin, y - margin))
        return std::array{x, y};
    }
  };
  SceneText text("Detour", 0, width, width);
  text.add("[type.lorry]\nspeed = 8");
  std::array<double, 2> goal{};
  for (int i = 0; i < units; ++i) {
    if (i == 0 || !one_goal) goal = dry_place(0.78 * width);
    const auto [x, y] = dry_place(0.02 * width);
    text.unit("lorry", Side::blue, x, y, fmt::format("route = [[{:.1f}, {:.1f}]]", goal[0], goal[1]));
  }
  Terrain terrain{points, points, {}};
  for (int row = 0; row < points; ++row) {
    for (int column = 0; column < points; ++column)
      terrain.heights.push_back(is_dry(column * width / (points - 1), row * width / (points - 1)) ? 0.2F
                                                                                                  : -0.2F);
  }
  return Scenario::restore(text.scenario().resolved(), terrain);
}

Scenario round_a_lake(int units) {
  return detour(units, true,
                [](double x, double y) { return (x - 750) * (x - 750) + (y - 750) * (y - 750) > 400 * 400; });
}

/// Streams divide the map into rooms. Each room opens to the north or to the east, so one way joins any two.
Scenario through_a_maze(int units) {
  constexpr int rooms = 20;
  constexpr double room = 75;
  constexpr double stream = 20;
  std::mt19937 random(2);
  std::array<bool, std::size_t{rooms} * rooms> opens_north{};
  for (int i = 0; i < rooms * rooms; ++i)
    opens_north.at(i) = i % rooms == rooms - 1 || (i / rooms < rooms - 1 && fraction(random) < 0.5);
  return detour(units, false, [&](double x, double y) {
    const int column = std::min(static_cast<int>(x / room), rooms - 1);
    const int row = std::min(static_cast<int>(y / room), rooms - 1);
    const bool east = x - column * room > room - stream;
    const bool north = y - row * room > room - stream;
    return opens_north.at(row * rooms + column) ? !east : !north;
  });
}

constexpr auto scenes = std::to_array<BattleScene>({
    {"armies", "two lines advance and fire, under fighters", "units", 2000, armies_warm_up, armies},
    {"swarm", "homing missiles chase drones", "projectiles", 10'000, swarm_warm_up, homing_swarm},
    {"raid", "aircraft, missiles and rockets attack a defended front", "units", 200, raid_warm_up,
     defended_raid},
    {"crowd", "tanks and spotters, on the same map at both sizes", "units", 1000, crowd_warm_up, dense_crowd},
    {"idle", "the same crowd with no enemy", "units", 1000, crowd_warm_up, idle_crowd},
    {"mingled", "fighters, batteries, tanks and infantry, at one density", "units", 1000, mingled_warm_up,
     mingled},
});

/// These take long, or time one order and not a steady fight, so they are fought only when they are named.
constexpr auto named_scenes = std::to_array<BattleScene>({
    {"horde", "the armies, five times as large", "units", 10'000, armies_warm_up, armies},
    {"barrage", "shells rise and land without pause", "projectiles", 100'000, barrage_warm_up, barrage},
    {"lake", "one order sends all round a lake to one goal", "units", 1000, 0, round_a_lake},
    {"maze", "one order sends each through a maze to its own goal", "units", 1000, 0, through_a_maze},
});

constexpr std::array<std::span<const BattleScene>, 2> every_list{scenes, named_scenes};

}  // namespace

std::span<const BattleScene> battle_scenes() { return scenes; }

std::string battle_scene_names() {
  std::string names;
  for (const std::span<const BattleScene> list : every_list) {
    for (const BattleScene& scene : list) names += fmt::format("{}{}", names.empty() ? "" : ", ", scene.name);
  }
  return names;
}

const BattleScene& battle_scene(std::string_view name) {
  for (const std::span<const BattleScene> list : every_list) {
    if (const auto found = std::ranges::find(list, name, &BattleScene::name); found != list.end())
      return *found;
  }
  throw InputError(fmt::format("unknown scene '{}'; the scenes are {}", name, battle_scene_names()));
}

}  // namespace volley::bench
