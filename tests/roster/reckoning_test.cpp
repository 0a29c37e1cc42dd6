// How those who fire allow for hit points, armour and shields.
#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

/// The weapon of each launch, by its first letter.
std::string weapons_fired(const std::string& text, const std::vector<std::string>& changes) {
  const Scenario scenario = Scenario::parse(text, changes);
  std::string letters;
  for (const Event& launch : fight(scenario).of(EventKind::launch))
    letters += scenario.model().weapons[launch.weapon].name.front();
  return letters;
}

/// How many shots a team had in the air when the first of them ended.
std::size_t first_flight(const Fought& fought) {
  std::size_t launched = 0;
  for (const Event& event : fought.events) {
    if (event.team != 0) continue;
    if (event.kind == EventKind::launch) ++launched;
    if (event.kind == EventKind::impact || event.kind == EventKind::burst) break;
  }
  return launched;
}

TEST(Reckoning, AGunnerTakesTheWeaponThatFinishesItsTargetSoonest) {
  const std::string text = on_range(R"(
weapon.flame = { flight = "beam", range = 200, potency = 100, versus = { heavy = 0.1 } }
weapon.pike = { flight = "beam", range = 200, potency = 50, versus = { heavy = 1 } }
type.tower = { slots = [{ weapon = "flame", ammo = 99, pause = 1 }, { weapon = "pike", ammo = 99, pause = 1 }] }
type.mark = { hit_points = 200, disabled_at = 0, armour = "heavy" }
type.spare = { armour = "heavy" }
unit = [{ type = "tower", position = [500, 500] }, { type = "mark", team = "red", position = [600, 500] }]
)");
  EXPECT_EQ(weapons_fired(text, {}), "pppp");
  EXPECT_EQ(weapons_fired(text, {"type.mark.armour=cloth"}), "ff");
  EXPECT_EQ(weapons_fired(text, {"weapon.flame.versus={heavy=0}", "weapon.pike.versus={heavy=0}"}), "");
  // Flame needs 10 hits for the shield and 4 for the unit, and the pike 20 and 4.
  EXPECT_EQ(weapons_fired(text, {"weapon.flame.versus={heavy=0.5}",
                                 "type.mark.shield={radius=9,strength=1000}", "duration=3"}),
            "fff");
}

TEST(Reckoning, AStunnerDoesNotDisplaceTheWeaponThatKillsNorAHarmlessShellOneThatBreaksAShield) {
  const std::string text = on_range(R"(
weapon.daze = { flight = "beam", range = 200, potency = 0, effects = [{ on = "impact", do = "stun", radius = 5, seconds = 20 }] }
weapon.pike = { flight = "beam", range = 200, potency = 50 }
type.tower = { slots = [{ weapon = "daze", ammo = 99, pause = 1 }, { weapon = "pike", ammo = 99, pause = 1 }] }
type.mark = { disabled_at = 0 }
type.pylon = { radius = 0.1, mitigation = 999, shield = { radius = 30, strength = 100 } }
unit = [{ type = "tower", position = [500, 500] }, { type = "mark", team = "red", position = [600, 500] },
        { name = "pylon", type = "pylon", team = "red", position = [900, 520] }]
)");
  EXPECT_EQ(weapons_fired(text, {}).substr(0, 3), "dpp");
  EXPECT_EQ(weapons_fired(text, {"type.mark.hit_points=200"}).substr(0, 5), "dpppp");
  EXPECT_EQ(weapons_fired(text, {"unit.pylon.position=[610,520]"}).substr(0, 5), "ppdpp");
}

TEST(Reckoning, ABurstOfMissilesIsNoLongerThanItShouldTake) {
  const std::string text = on_range(R"(
weapon.dart = { flight = "homing", steer_limit = 200, potency = 50 }
type.rack = { slots = [{ weapon = "dart", ammo = 9, burst = 9, pause = 30 }] }
unit = [{ type = "rack", position = [500, 500] }, { type = "balloon", team = "red", position = [650, 500, 60] }]
)");
  // It is disabled when half of its points are gone.
  EXPECT_EQ(weapons_fired(text, {"type.balloon.hit_points=300"}), "ddd");
  EXPECT_EQ(
      weapons_fired(text, {"type.balloon.hit_points=300", "type.balloon.shield={radius=9,strength=60}"}),
      "ddddd");
}

TEST(Reckoning, ANetworkSendsAsManyAsAProjectilesHitPointsNeed) {
  const std::string text = R"(
duration = 60
weapon.sam_active = { kill_chance = 1 }
weapon.cruise = { cruise_height = 80, route = "direct" }
type.battery = { autonomy = "alone", radar = { range = 2000, arc = 360 }, launchers = [{ weapon = "sam_active", count = 4, rounds = 5, interval = 1 }] }
unit = [{ name = "battery", type = "battery", position = [750, 200] }]
raid = [{ weapon = "cruise", from = [750, 1450], target = "battery" }]
)";
  EXPECT_EQ(first_flight(fight(text)), 1U);
  const Fought tough = fight(text, {"weapon.cruise.hit_points=250"});
  EXPECT_EQ(first_flight(tough), 3U);
  EXPECT_EQ(values_of(tough.of(EventKind::effect, "hurt")), (std::vector<float>{150, 50}));
  EXPECT_EQ(tough.summary.threats.intercepted, 1U);
}

TEST(Reckoning, ANetworkPrefersTheInterceptorThatSuitsTheArmour) {
  const std::string text = R"(
duration = 8
weapon.awl = { extends = "sam_active", versus = { plate = 3 } }
weapon.needle = { extends = "sam_active", boost_thrust = 90, versus = { plate = 0.2 } }
type.blimp = { domain = "air", hit_points = 600, armour = "plate", speed = 10 }
type.battery = { autonomy = "alone", radar = { arc = 360 }, launchers = [{ weapon = "needle", rounds = 5 }, { weapon = "awl", rounds = 5 }] }
unit = [{ type = "battery", position = [750, 200] }, { type = "blimp", team = "red", position = [750, 700, 200], route = [[750, 200]] }]
)";
  EXPECT_EQ(weapons_fired(text, {}), "a");
}

TEST(Reckoning, APilotKeepsMoreMissilesInTheAirAtATougherAircraft) {
  const std::string text = R"(
duration = 30
weapon.dart = { flight = "homing", speed = 60, steer_limit = 200, lift = 1, potency = 50 }
type.hunter = { extends = "fighter", slots = [{ weapon = "dart", ammo = 9, range = 600, cone = 40, pause = 0.3 }] }
type.blimp = { domain = "air", speed = 5 }
unit = [{ type = "hunter", position = [750, 100, 200] }, { type = "blimp", team = "red", position = [750, 900, 200], route = [[750, 1400]] }]
)";
  EXPECT_EQ(first_flight(fight(text)), 1U);
  EXPECT_EQ(first_flight(fight(text, {"type.blimp.hit_points=300"})), 3U);
}

}  // namespace
}  // namespace volley::test
