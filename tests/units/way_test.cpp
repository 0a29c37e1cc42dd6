// Ground units and ships going round what bars them.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "host/battle/core.hpp"
#include "host/scenario/ways.hpp"
#include "tests/support/flights.hpp"

namespace volley::test {
namespace {

using Heights = std::function<float(float, float)>;

/// Points are 10 wm apart.
Scenario on_map(const std::string& toml, const Heights& height,
                const std::vector<std::string>& overrides = {}) {
  return over_ground(toml, 151, height, overrides);
}

const std::string crossing = R"(duration = 60
tick_rate = 10
type.mover = { speed = 50 }
unit = [{ name = "u", type = "mover", position = [200, 750], route = [[1300, 750]] }]
)";

float lake(float x, float y) { return (std::hypot(x - 750, y - 750) - 300) / 10; }

/// The first unit's journey.
struct Journey : Fought {
  Vec3 end;
  float length = 0;
  int turns = 0;
  float lowest = 1e9F;  ///< Of the land under it.
  float highest = -1e9F;

  explicit Journey(const Scenario& scenario) {
    const scenario::Ground ground(scenario.model());
    Battle battle(scenario, on("scalar"));
    UnitView last = battle.units()[0];
    while (!battle.done()) {
      battle.step();
      events.insert(events.end(), battle.events().begin(), battle.events().end());
      const UnitView now = battle.units()[0];
      length += level_distance(last.position, now.position);
      turns += std::abs(now.heading - last.heading) > 1 ? 1 : 0;
      const float land = ground.store()->view().land(now.position.x, now.position.y);
      lowest = std::min(lowest, land);
      highest = std::max(highest, land);
      last = now;
    }
    end = level(last.position);
  }
  [[nodiscard]] std::size_t refusals() const { return of(EventKind::refuse, "no_way").size(); }
};

TEST(Ways, AVehicleGoesRoundALakeAndAShipRoundAnIsland) {
  // Two tangents and the arc between them.
  const double shortest =
      2 * std::sqrt(550 * 550 - 300 * 300) + 300 * (std::numbers::pi - 2 * std::acos(300.0 / 550));
  const Journey drive(on_map(crossing, lake));
  const Journey voyage(
      on_map(crossing, [](float x, float y) { return -lake(x, y); }, {"type.mover.domain=sea"}));
  EXPECT_GE(drive.lowest, 0);
  EXPECT_LT(voyage.highest, 0);
  for (const Journey* journey : {&drive, &voyage}) {
    EXPECT_LT(distance(journey->end, {1300, 750, 0}), 0.01);
    EXPECT_GT(journey->length, shortest - 2);
    EXPECT_LT(journey->length, shortest * 1.05);
    EXPECT_LT(journey->turns, 12);
    EXPECT_EQ(journey->refusals(), 0U);
  }
}

TEST(Ways, AnOpenWayIsStraightAndAMapWithNoHeightsBarsNobody) {
  const Journey past(on_map(crossing, lake, {"unit.u.route=[[700, 1400]]"}));
  EXPECT_NEAR(past.length, std::hypot(500, 650), 0.05);
  EXPECT_EQ(past.turns, 1);
  for (const char* setting : {"type.mover.domain=sea", "world.sea_level=5"})
    EXPECT_NEAR(Journey(Scenario::parse(crossing, {setting})).end.x, 1300, 0.01);
}

TEST(Ways, ABarrierOnePointWideStopsAUnitWhichSaysSoOnce) {
  const std::vector<Heights> barriers{[](float x, float) { return x == 750 ? -0.01F : 5.0F; },
                                      [](float x, float) { return x == 750 ? 30.0F : 5.0F; },
                                      [](float x, float y) { return x == y ? -5.0F : 5.0F; },
                                      [](float x, float y) { return x > 700 + y / 20 ? 100.0F : 5.0F; }};
  for (const Heights& barrier : barriers) {
    const Journey journey(
        on_map(crossing, barrier,
               {"type.mover.speed=300", "unit.u.loop=true", "unit.u.route=[[1300, 750], [200, 750]]"}));
    ASSERT_EQ(journey.refusals(), 1U);
    const Event refusal = journey.of(EventKind::refuse).at(0);
    EXPECT_EQ(refusal.id, 0U);
    EXPECT_EQ(refusal.unit, 1U);
    EXPECT_EQ(level(refusal.position), (Vec3{1300, 750, 0}));
    EXPECT_GE(journey.lowest, 0);
    EXPECT_LE(journey.highest, 5);
    EXPECT_LT(Journey(on_map(crossing, barrier)).end.x, 1030);
  }
}

TEST(Ways, AFordOrAPassOnePointWideIsFound) {
  const std::vector<Heights> crossings{
      [](float x, float y) { return std::abs(x - 750) < 60 && y != 1230 ? -4.0F : 1.0F; },
      [](float x, float y) { return std::abs(x - 750) < 60 && y != 1230 ? -80.0F : 1.0F; },
      [](float x, float y) { return std::abs(x - 750) < 60 && y != 1230 ? 80.0F : 1.0F; },
      [](float x, float y) { return std::abs(x - 750) < 60 && y != x + 300 ? -1.0F : 2.0F; }};
  for (const Heights& ground : crossings) {
    const Journey journey(on_map(crossing, ground));
    EXPECT_LT(distance(journey.end, {1300, 750, 0}), 0.01);
    EXPECT_GE(journey.lowest, 0);
    EXPECT_LE(journey.highest, 2.01);
    EXPECT_EQ(journey.refusals(), 0U);
  }
}

TEST(Ways, AUnitInAPassGetsThroughThoughItIsGivenANewGoalOnEveryTick) {
  Battle battle(on_map(crossing,
                       [](float x, float y) { return std::abs(x - 750) < 60 && y != 800 ? 80.0F : 1.0F; },
                       {"type.mover.speed=25"}));
  while (!battle.done()) {
    battle.command({.action = Action::move, .unit = "u", .to = Place{1300, 750.0F + battle.tick() % 2}});
    battle.step();
    ASSERT_LT(battle.units()[0].position.z, 1.1);
  }
  EXPECT_NEAR(battle.units()[0].position.x, 1300, 0.1);
}

TEST(Ways, ATypesMaxSlopeDecidesWhatItClimbs) {
  const Heights ramp = [](float x, float) { return std::clamp(x - 700, 0.0F, 100.0F) * std::tan(0.5236F); };
  EXPECT_NEAR(Journey(on_map(crossing, ramp, {"type.mover.max_slope=31"})).end.x, 1300, 0.01);
  EXPECT_NEAR(Journey(on_map(crossing, ramp, {"type.mover.max_slope=29"})).end.x, 700, 0.5);
  // One that starts on the slope may leave it.
  EXPECT_NEAR(
      Journey(on_map(crossing, ramp, {"type.mover.max_slope=29", "unit.u.position=[755, 755]"})).end.x, 1300,
      0.01);
}

TEST(Ways, WithNoWayAUnitGoesAsNearAsItCan) {
  const Journey journey(on_map(crossing, lake, {"unit.u.route=[[1000, 750]]"}));
  EXPECT_LT(distance(journey.end, {1050, 750, 0}), 3);
  EXPECT_GE(journey.lowest, 0);
  EXPECT_EQ(journey.refusals(), 1U);
}

/// Squares of 50 wm that are flooded at random. Dry ones that share a side are joined.
struct Marsh {
  static constexpr int side = 30;
  std::vector<int> islands;  ///< For each square: 0 if it is flooded, or else its island's number.

  explicit Marsh(std::uint32_t seed) : islands(side * side) {
    std::mt19937 random(seed);
    for (int& square : islands) square = random() % 100 < 36 ? 0 : -1;
    for (int i = 0; i < side * side; ++i) fill(i % side, i / side, i + 1);
  }
  void fill(int x, int y, int number) {
    if (x < 0 || y < 0 || x >= side || y >= side || islands[y * side + x] != -1) return;
    islands[y * side + x] = number;
    for (const int step : {-1, 1}) {
      fill(x + step, y, number);
      fill(x, y + step, number);
    }
  }
  [[nodiscard]] int island_at(float x, float y) const {
    return islands[std::min(static_cast<int>(y) / 50, side - 1) * side +
                   std::min(static_cast<int>(x) / 50, side - 1)];
  }
  [[nodiscard]] Scenario scenario(const std::string& toml) const {
    return on_map(toml, [&](float x, float y) { return island_at(x, y) != 0 ? 1.0F : -3.0F; });
  }
  [[nodiscard]] Vec3 dry_place(std::mt19937& random) const {
    for (;;) {
      const Vec3 place{static_cast<float>(random() % side * 50 + random() % 40),
                       static_cast<float>(random() % side * 50 + random() % 40), 0};
      if (island_at(place.x, place.y) != 0) return place;
    }
  }
};

TEST(Ways, InAMarshThereIsAWayExactlyWhenAFloodFillFindsOne) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    const Marsh marsh(seed);
    const Scenario scenario = marsh.scenario("duration = 1");
    const scenario::Ground ground(scenario.model());
    const scenario::Wayfinder finder(ground, {.steepest = 1});
    std::mt19937 random(seed);
    for (int trial = 0; trial < 100; ++trial) {
      Vec3 at = marsh.dry_place(random);
      Vec3 goal = marsh.dry_place(random);
      const bool joined = marsh.island_at(at.x, at.y) == marsh.island_at(goal.x, goal.y);
      ASSERT_EQ(finder.has_way(at, goal), joined) << seed << " " << trial;
      if (!joined) goal = finder.nearest_approach(at, goal);
      for (int turns = 0; !(at == goal); ++turns) {
        const std::optional<Vec3> turn = finder.next_turn(at, goal);
        ASSERT_TRUE(turn && turns < 200) << seed << " " << trial;
        for (int i = 0; i <= 50; ++i) ASSERT_FALSE(ground.wet(between(at, *turn, i / 50.0F)));
        at = *turn;
      }
    }
  }
}

TEST(Ways, ACrowdsDetoursAreTheSameOnAnyThreadsAndAfterASaveOrASnapshot) {
  const Marsh marsh(4);
  std::mt19937 random(4);
  std::string toml = "duration = 3\ntick_rate = 10\ntype.mover = { speed = 60 }\n";
  for (int i = 0; i < 2600; ++i) {
    toml += "[[unit]]\ntype = 'mover'\nposition = " + toml_point(marsh.dry_place(random));
    toml += "\nroute = [" + toml_point(marsh.dry_place(random)) + "]\n";
  }
  const Scenario scenario = marsh.scenario(toml);
  Battle alone(scenario, on("scalar"));
  Battle shared(scenario, on("scalar", 3));
  const auto step_both = [&](Battle& other) {
    alone.step();
    other.step();
    EXPECT_EQ(digest_of(alone.events()), digest_of(other.events()));
  };
  // So many searches are spread over several ticks, and some units are still waiting for theirs.
  for (int tick = 0; tick < 3; ++tick) step_both(shared);
  const Snapshot snapshot = shared.snapshot();
  Battle loaded = Battle::load(shared.save(), on("scalar"));
  while (!alone.done()) step_both(loaded);
  EXPECT_EQ(loaded.state_hash(), alone.state_hash());
  for (int tick = 0; tick < 9; ++tick) shared.step();
  shared.restore(snapshot);
  while (!shared.done()) shared.step();
  EXPECT_EQ(shared.state_hash(), alone.state_hash());
}

TEST(Ways, NewRoutesReuseAUnitsRoomForWaypoints) {
  const Scenario scenario = Scenario::parse(crossing);
  const units::Setting setting(scenario.model());
  battle::WorldState state;
  state::EventLog log(state.clock, 10);
  const units::Tables tables{state.clock,     state.units, state.unit_names,
                             state.waypoints, state.shots, state.tally};
  units::Forces forces(setting, tables, log);
  forces.deploy();
  for (int order = 0; order < 1000; ++order) {
    const std::vector<Vec3> route(1 + order % 5, Vec3{static_cast<float>(order), 0, 0});
    forces.set_route(0, route);
    ASSERT_EQ(forces.waypoint(forces.unit(0), order % 5), route.back());
  }
  EXPECT_LE(state.waypoints.size(), 20U);
  state.units.waypoint_room[0] = 100;
  EXPECT_THROW(units::check_units(setting, tables), state::Fault);
}

TEST(Ways, AGunMovesAfterFiringOnlyToWhereItCanGet) {
  // It stands on a ledge, between a cliff and a stream.
  const Scenario scenario = on_map(R"(duration = 40
tick_rate = 10
unit = [{ type = "rocket_artillery", position = [750, 700], move_after_firing = 130 },
        { type = "command_radar", position = [200, 700] }]
command = [{ time = 2, action = "fire_support", to = [1350, 700], count = 1 }])",
                                   [](float, float y) { return y > 750    ? 90.0F
                                                               : y == 650 ? -0.1F
                                                                          : 5.0F; });
  const Journey journey(scenario);
  const auto moves = journey.of(EventKind::fire_support, "moving");
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_LT(level_distance(journey.end, moves[0].position), 0.01);
  EXPECT_EQ(journey.refusals(), 0U);
}

}  // namespace
}  // namespace volley::test
