#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "host/director/landing_zones.hpp"
#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

TEST(Zones, CostsAndRanksMatchWorkedExamples) {
  // The group is at the origin, and the exit 1,000 wm east. Heights do not count.
  const Vec3 group{0, 0, 7};
  const Vec3 exit{1000, 0, 0};
  const std::vector<Vec3> zones{{1000, 0, 0}, {-330, 0, 0},  {330, 0, 50},
                                {0, 0, 0},    {640, 480, 0}, {1165, 0, 0}};
  const std::vector<double> costs{0 + 1000 / 1.65 + 0, 330 + 200 + 266,        0 + 200 + 134,
                                  0 + 0 + 200,         480 + 800 / 1.65 + 120, 165 + 1165 / 1.65 + 33};
  for (std::size_t i = 0; i < zones.size(); ++i)
    EXPECT_NEAR(director::zone_cost(zones[i], group, exit), costs[i], 0.01);
  EXPECT_NEAR(director::zone_cost({0, 165, 0}, group, group), 165 + 100 + 33, 0.01);

  director::ZoneDraw draw;
  draw.rank(zones, group, exit, {});
  std::vector<std::uint32_t> ranks;
  for (const auto& ranked : draw.ranked()) ranks.push_back(ranked.zone);
  EXPECT_EQ(ranks, (std::vector<std::uint32_t>{3, 2, 0, 1, 5, 4}));
}

std::vector<Vec3> zones_in_a_row(int count) {
  std::vector<Vec3> zones;
  zones.reserve(count);
  for (int i = 0; i < count; ++i) zones.push_back({0, 10.0F * i, 0});
  return zones;
}

TEST(Zones, DrawsFollowAHalfBellOverTheBestForty) {
  std::mt19937 random(3);
  for (const float width : {12.0F, 30.0F}) {
    director::ZoneDraw ranked;
    ranked.rank(zones_in_a_row(60), {}, {}, {.width = width});
    ASSERT_EQ(ranked.ranked().size(), 40U);
    constexpr int draws = 40'000;
    std::vector<int> counts(40);
    for (int i = 0; i < draws; ++i)
      ++counts.at(director::ZoneDraw(ranked).draw((random() >> 8U) / 16777216.0F));

    const auto bell = [&](int rank) { return std::exp(-rank * rank / (2.0 * width * width)); };
    double total = 0;
    for (int rank = 0; rank < 40; ++rank) total += bell(rank);
    double chi_squared = 0;
    for (int rank = 0; rank < 40; ++rank) {
      EXPECT_NEAR(ranked.ranked()[rank].weight, bell(rank), 1e-6);
      const double expected = draws * bell(rank) / total;
      chi_squared += (counts[rank] - expected) * (counts[rank] - expected) / expected;
    }
    EXPECT_LT(chi_squared, 62.4) << "the 99% point for 39 degrees of freedom";
  }
}

TEST(Zones, NoneIsDrawnTwiceUntilAllHaveBeen) {
  director::ZoneDraw draw;
  draw.rank(zones_in_a_row(3), {}, {}, {.width = 0.01F});
  for (const std::size_t expected : {0, 1, 2, 0}) EXPECT_EQ(draw.draw(0.99F), expected);
}

TEST(Zones, FoundOnesAreFlatWideDryAndSpacedApart) {
  // From the west: sea, a slope, a plain, and a comb of ridges with gaps too narrow to land in.
  const auto land = [](float x, float /*y*/) {
    if (x < 300) return -5.0F;
    if (x < 500) return (x - 300) / 2;
    return x > 1000 && static_cast<int>(x) % 20 == 0 ? 110.0F : 100.0F;
  };
  const Scenario scenario = on_ground("duration = 1", land);
  const std::vector<Vec3> zones =
      director::find_zones(scenario::Ground(scenario.model()), scenario.model(), {});
  EXPECT_GT(zones.size(), 100U);
  for (std::size_t i = 0; i < zones.size(); ++i) {
    ASSERT_GE(zones[i].x, 505);
    ASSERT_LE(zones[i].x, 1008);
    ASSERT_EQ(zones[i].z, 100);
    for (std::size_t j = 0; j < i; ++j) ASSERT_GE(distance(zones[i], zones[j]), 70);
  }
}

/// Two unarmed lorries wait at (750, 300), with their exit to the north.
std::string convoy(int seconds, const std::string& more = "") {
  return "duration = " + std::to_string(seconds) + "\n[type.lorry]\nspeed = 8\nmitigation = 100\n" +
         blue("a", "lorry", "700, 300") + blue("b", "lorry", "800, 300") +
         "[director]\nexit = [750, 1400]\nmarch = false\nwaves.start = 0\n" + more + "\n";
}

TEST(Director, SendsAboutFourTransportsEveryFewMinutesToDifferentZones) {
  const Fought fought = fight(convoy(3600), {"tick_rate=4", "director.waves.troops=0"});
  const auto waves = fought.of(EventKind::director, "wave");
  ASSERT_NEAR(waves.size(), 20, 3);
  std::set<float> sizes;
  for (std::size_t i = 0; i < waves.size(); ++i) {
    if (i > 0) {
      EXPECT_NEAR(waves[i].time - waves[i - 1].time, 180, 45.3);
    }
    EXPECT_EQ(waves[i].position, (Vec3{750, 300, 0}));
    sizes.insert(waves[i].value);
    std::set<float> ranks;
    for (const Event& sent : fought.of(EventKind::director, "transport")) {
      if (sent.tick == waves[i].tick) ranks.insert(sent.value);
    }
    EXPECT_EQ(ranks.size(), waves[i].value);
    EXPECT_LE(*ranks.rbegin(), 40);
  }
  EXPECT_EQ(sizes, (std::set<float>{3, 4, 5}));
}

constexpr const char* one_transport =
    "waves.transports = 1\nzones = { at = [[100, 1400], [750, 420], [1400, 100]], width = 0.01 }";

TEST(Director, TroopsGetOutAtTheBestPlacedZoneAndChaseTheGroup) {
  const Sortie flown(convoy(90, one_transport));
  const Event sent = flown.of(EventKind::director, "transport").at(0);
  EXPECT_EQ(sent.position, (Vec3{750, 420, 0}));
  const auto troops = flown.of(EventKind::director, "trooper");
  ASSERT_EQ(troops.size(), 4U);
  EXPECT_GT(troops[0].time, flown.of(EventKind::landing, "touchdown").at(0).time);
  for (const Event& trooper : troops) {
    EXPECT_LT(distance(trooper.position, sent.position), 10);
    const Vec3 end = flown.track(trooper.id).back().position;
    EXPECT_LT(lesser(distance(end, {700, 300, 0}), distance(end, {800, 300, 0})), 20);
  }
  EXPECT_EQ(flown.of(EventKind::despawn).at(0).id, sent.id);
  EXPECT_TRUE(flown.of(EventKind::damage).empty());
}

TEST(Director, ATransportThatIsLostBringsNoTroops) {
  Battle battle(Scenario::parse(convoy(60, one_transport)), on("scalar"));
  battle.step();
  battle.command({.action = Action::destroy, .unit = std::string(battle.units().back().name)});
  while (!battle.done()) battle.step();
  EXPECT_EQ(battle.units().size(), 3U);
}

TEST(Director, ParatroopsSinkToTheGroundFromATransportThatDoesNotLand) {
  for (const char* setting : {"director.waves.paratroops=1", "director.waves.transport=bomber"}) {
    const Sortie flown(convoy(80, one_transport), {setting});
    EXPECT_TRUE(flown.of(EventKind::landing).empty());
    const auto troops = flown.of(EventKind::director, "paratrooper");
    ASSERT_EQ(troops.size(), 4U) << setting;
    const std::vector<UnitView>& fall = flown.track(troops[0].id);
    EXPECT_NEAR(fall.at(0).position.z - fall.at(60).position.z, 8, 0.01);
    EXPECT_EQ(fall.back().position.z, 0);
    EXPECT_GT(level_distance(fall.back().position, fall[0].position), 10);
  }
}

TEST(Director, PatrolsGoToAndFroBetweenZones) {
  const std::string toml =
      convoy(80, "waves.transports = 0\nwaves.patrols = 1\nzones.at = [[650, 400], [850, 400]]");
  for (const char* type : {"helicopter", "tank"}) {
    const Sortie flown(toml, {std::string("director.waves.patrol=") + type});
    int crossings = 0;
    const std::vector<UnitView>& track = flown.track(flown.of(EventKind::director, "patrol").at(0).id);
    for (std::size_t i = 1; i < track.size(); ++i) {
      crossings += (track[i].position.x < 750) != (track[i - 1].position.x < 750) ? 1 : 0;
    }
    EXPECT_GE(crossings, 3) << type;
  }
}

TEST(Director, StopsWhenTheGroupHasEscapedOrItHasTooManyTroopsOrNoZone) {
  const Fought escaped =
      fight(convoy(200), {"tick_rate=5", "director.march=true", "director.waves.start=150"});
  EXPECT_EQ(escaped.of(EventKind::despawn, "escaped").size(), 2U);
  EXPECT_TRUE(escaped.of(EventKind::director).empty());
  const Fought full = fight(convoy(10), {"director.waves.period=5", "director.waves.troop_limit=12"});
  EXPECT_EQ(full.of(EventKind::director, "wave").size(), 1U);
  EXPECT_FALSE(full.of(EventKind::director, "troop_limit").empty());
  EXPECT_EQ(fight(convoy(1), {"world.sea_level=5"}).of(EventKind::director, "no_zone").size(), 1U);
}

TEST(Director, EmplacesDefencesThatThenFight) {
  const Sortie flown("duration = 25\n" + blue("jet", "transport", "750, 900, 80") + R"(
    [director]
    emplacement = [
      { type = "short_range_sam", position = [750, 1200], time = 5 },
      { type = "sam_battery", position = [100, 750], time = 2, chance = 0 },
    ])");
  const auto placed = flown.of(EventKind::director, "emplaced");
  ASSERT_EQ(placed.size(), 1U);
  EXPECT_EQ(placed[0].tick, 150U);
  EXPECT_NEAR(flown.track(placed[0].id)[0].heading, 180, 0.01);
  EXPECT_GT(flown.summary.interceptors.fired, 0U);
}

std::string strike_range(int seconds) {
  return "duration = " + std::to_string(seconds) + "\n" + practice_types() +
         "[director.strikes]\nfrom = [750, 1450]\nweapon = 'cruise_air'\n";
}

TEST(Director, QueuesStrikesOnlyOnEnemiesThatAreSeenOrEmitting) {
  const Sortie flown(strike_range(70) + red("scout", "bunker", "750, 1000") +
                     blue("seen", "bunker", "750, 700") + blue("hidden", "depot", "200, 500") +
                     blue("loud", "command_radar", "1300, 500") +
                     blue("quiet", "command_radar", "1300, 200", "radar_on = false"));
  EXPECT_EQ(flown.of(EventKind::director, "seen").at(0).other, flown.id("seen"));
  EXPECT_EQ(flown.of(EventKind::director, "heard").at(0).other, flown.id("loud"));
  const auto strikes = flown.of(EventKind::director, "strike");
  ASSERT_EQ(strikes.size(), 2U);
  EXPECT_NEAR(strikes[1].time - strikes[0].time, 20, 0.01);
  EXPECT_EQ(flown.summary.threats.launched, 4U);
  for (const char* struck : {"seen", "loud"}) EXPECT_LE(flown.health(struck), 50) << struck;
  for (const char* spared : {"hidden", "quiet"}) EXPECT_EQ(flown.health(spared), 100) << spared;
}

TEST(Director, StrikesTheMostValuableFirstAndAddsAnAircraftsCruiseMissiles) {
  const std::string toml = strike_range(60) + red("scout", "bunker", "750, 600") +
                           blue("hut", "bunker", "700, 400") + blue("depot", "depot", "800, 400") +
                           red("bomber", "bomber", "750, 2400");
  const std::vector<std::string> blind{"type.bomber.aircraft.sensor_range=0", "world.visibility=400"};
  const Sortie flown(toml, blind);
  EXPECT_EQ(flown.of(EventKind::director, "strike").at(0).other, flown.id("depot"));
  const auto calls = flown.of(EventKind::director, "air_support");
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_EQ(calls[0].id, flown.id("bomber"));

  const Sortie tough(toml, {blind[0], blind[1], "type.depot.mitigation=70"});
  const auto missiles = tough.shots("bomber");
  ASSERT_EQ(missiles.size(), 2U) << tough.story("bomber");
  EXPECT_EQ(missiles[0].other, tough.id("depot"));
  EXPECT_EQ(tough.pilot("bomber", "released").size(), 1U);
}

}  // namespace
}  // namespace volley::test
