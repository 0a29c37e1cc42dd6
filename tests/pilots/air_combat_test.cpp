#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "tests/support/sortie.hpp"

namespace volley::test {
namespace {

std::string arena(int seconds) { return "duration = " + std::to_string(seconds) + "\n" + practice_types(); }

std::string head_on(const std::string& type, int seconds) {
  return arena(seconds) + blue("one", type, "750, 200, 200") +
         red("two", type, "750, 1300, 200", "heading = 180");
}

/// `two` starts behind `one`, which has been told of it. Neither's guns do harm that matters.
Scenario bounced(const std::string& position) {
  return Scenario::parse(arena(4) + blue("one", "gunfighter", "750, 750, 200", "attack = 'two'") +
                             red("two", "gunfighter", position),
                         {"type.gunfighter.mitigation=11.9"});
}

TEST(AirCombat, APilotChasesFiresAndStopsWhenItsTargetIsDisabled) {
  const Sortie flown(arena(40) + blue("jet", "gunfighter", "750, 0, 200") +
                     red("foe", "drone", "750, 500, 200", "route = [[750, 9000, 200]]"));
  EXPECT_EQ(flown.story("jet"), "target chase fire target_down patrol ");
  const double opened = flown.pilot("jet", "fire").at(0).time;
  const double done = flown.pilot("jet", "target_down").at(0).time;
  EXPECT_NEAR(length(flown.at("jet", 6).velocity), 70, 0.01);
  EXPECT_LT(length(flown.at("jet", done).velocity), length(flown.at("jet", opened).velocity));
  EXPECT_LE(flown.health("foe"), 50);
  EXPECT_LE(flown.shots("jet").back().time, done);
}

TEST(AirCombat, APursuerMatchesSpeedAndDoesNotOvershoot) {
  const Sortie flown(arena(60) + blue("jet", "gunfighter", "750, 0, 200") +
                         red("foe", "drone", "750, 400, 200", "route = [[750, 9000, 200]]"),
                     {"type.drone.mitigation=11.9"});
  EXPECT_NEAR(length(flown.at("jet", 59).velocity), 35, 1);
  EXPECT_NEAR(flown.at("foe", 59).position.y - flown.at("jet", 59).position.y, 60, 15);
}

TEST(AirCombat, NeitherHasTheEdgeWhenTheyFlyAbreast) {
  const Sortie flown(arena(1) + blue("one", "gunfighter", "300, 0") + red("two", "gunfighter", "900, 0"));
  EXPECT_EQ(flown.story("one"), "target transition ");
}

TEST(AirCombat, AnEnemyBehindAndOutOfRangeGivesAllSixBreaks) {
  const Scenario scenario = bounced("750, 350, 200");
  std::set<int> seen;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Sortie flown(scenario, seed);
    const Event event = flown.pilot("one", "break").at(0);
    const int number = static_cast<int>(event.value);
    seen.insert(number);
    const Vec3 velocity = flown.at("one", event.time + 2).velocity;
    EXPECT_EQ(velocity.x < 0, number % 2 == 1);
    EXPECT_EQ(velocity.z > 10, number <= 2);
    EXPECT_EQ(velocity.z < -10, number == 3 || number == 4);
  }
  EXPECT_EQ(seen, (std::set{1, 2, 3, 4, 5, 6}));
}

TEST(AirCombat, AnEnemyBehindAndInRangeGivesAnEvasionThatIsNeverLevel) {
  const Scenario scenario = bounced("750, 650, 200");
  std::set<int> seen;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    seen.insert(static_cast<int>(Sortie(scenario, seed).pilot("one", "evade").at(0).value));
  }
  EXPECT_EQ(seen, (std::set{1, 2, 3, 4}));
}

TEST(AirCombat, AMergeBringsGunBurstsThenABreakThenPursuit) {
  const Sortie flown(head_on("gunfighter", 18), {"type.gunfighter.mitigation=11.9"});
  EXPECT_TRUE(flown.story("one").starts_with("target transition merge post_merge transition"))
      << flown.story("one");
  const double passed = flown.pilot("one", "post_merge").at(0).time;
  EXPECT_LT(flown.shots("one", "cannon").at(0).time, passed);
  EXPECT_NEAR(flown.pilot("one", "transition").at(1).time - passed, 3, 0.01);
}

TEST(AirCombat, InAMergeItFiresOneMissileAndAwaitsTheResult) {
  const Sortie flown(
      arena(20) +
          "[type.ripple]\nextends = 'fighter'\n"
          "slots = [{ weapon = 'air_to_air', ammo = 6, range = 800, burst = 3, pause = 0 }]\n" +
          blue("jet", "ripple", "750, 0, 200") +
          red("foe", "drone", "750, 1300, 200", "heading = 180\nroute = [[750, -900, 200]]"),
      {"type.drone.mitigation=90"});
  const auto missiles = flown.shots("jet");
  ASSERT_GE(missiles.size(), 2U);
  EXPECT_LT(flown.pilot("jet", "merge").at(0).time, missiles[0].time);
  EXPECT_GE(missiles[1].time, flown.about("foe", EventKind::damage).at(0).time - 0.04);
}

TEST(AirCombat, APilotGivesUpOnAnEnemyThatItCannotCatch) {
  const Sortie flown(arena(15) + blue("jet", "gunfighter", "750, 0, 200") +
                     red("foe", "drone", "750, 300, 200", "speed = 75\nroute = [[750, 9000, 200]]"));
  EXPECT_EQ(flown.story("jet"), "target transition end patrol ");
  EXPECT_GT(length(flown.at("jet", flown.pilot("jet", "end").at(0).time - 0.1).velocity), 68);
}

TEST(AirCombat, APilotWithNoAmmunitionLeftGoesHome) {
  const Sortie flown(arena(40) + "[type.dart]\nextends = 'fighter'\nslots = [{ weapon = 'heat_seeker' }]\n" +
                         blue("jet", "dart", "750, 0, 200") + red("foe", "balloon", "750, 600, 200"),
                     {"type.balloon.mitigation=70"});
  EXPECT_TRUE(flown.story("jet").ends_with("no_ammo going_home ")) << flown.story("jet");
  EXPECT_LT(level_distance(flown.at("jet", 39).position, {750, 0, 0}), 280);
}

TEST(AirCombat, AJetDoesNotCircleForEverRoundAStillTarget) {
  const Sortie flown(arena(60) + blue("jet", "gunfighter", "750, 750, 200") +
                     red("foe", "balloon", "800, 750, 200"));
  EXPECT_LE(flown.health("foe"), 50);
}

TEST(AirCombat, EqualJetsDoNotChaseEachOthersTailsForEver) {
  // They start on opposite sides of one circle.
  const std::string circle = arena(120) + blue("one", "gunfighter", "650, 750, 200", "attack = 'two'") +
                             red("two", "gunfighter", "850, 750, 200", "heading = 180\nattack = 'one'");
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Sortie flown(circle, {}, seed);
    EXPECT_GE(flown.of(EventKind::pilot, "extend").at(0).time, 11) << seed;
    EXPECT_GT(flown.summary.threats.launched, 0U) << seed;
  }
}

TEST(AirCombat, AFighterUsuallyKnocksOutEachOtherStockAircraft) {
  for (const char* type : {"striker", "bomber", "helicopter", "transport"}) {
    const Scenario scenario = Scenario::parse(arena(120) + blue("jet", "fighter", "750, 300") +
                                              red("foe", type, "750, 1200", "heading = 180"));
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed)
      wins += Sortie(scenario, seed).health("foe") <= 50 ? 1 : 0;
    EXPECT_GE(wins, 7) << type;
  }
}

TEST(AirCombat, PilotsAnswerMissilesWithDecoysWhileTheyLast) {
  const std::vector<std::string> aces{"unit.one.skill=ace", "unit.two.skill=ace",
                                      "type.fighter.aircraft.decoys=1"};
  const Sortie flown(head_on("fighter", 15), aces);
  const auto drops = flown.about("one", EventKind::decoy);
  ASSERT_EQ(drops.size(), 1U);
  EXPECT_GE(drops[0].time, flown.shots("two").at(0).time);
}

struct DuelScore {
  int blue = 0;
  int red = 0;
};

/// A duel is won by the only one left working.
DuelScore duels(const std::string& blue_skill, const std::string& red_skill) {
  const Scenario scenario = Scenario::parse(head_on("fighter", 75),
                                            {"unit.one.skill=" + blue_skill, "unit.two.skill=" + red_skill});
  std::vector<volley::Run> runs;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) runs.push_back({scenario, seed});
  Batch batch(runs, {.backend = "simd", .threads = 1, .events = false});
  while (!batch.done()) batch.step();
  DuelScore score;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::vector<UnitSummary> units = batch.summary(run).units;
    score.blue += units[0].health > 50 && units[1].health <= 50 ? 1 : 0;
    score.red += units[1].health > 50 && units[0].health <= 50 ? 1 : 0;
  }
  std::printf("%s %d, %s %d\n", blue_skill.c_str(), score.blue, red_skill.c_str(), score.red);
  return score;
}

TEST(Duels, AnAceBeatsARookieClearly) {
  const DuelScore score = duels("rookie", "ace");
  EXPECT_GT(score.red, 100);
  EXPECT_GT(score.red, 4 * score.blue);
}

TEST(Duels, EqualsSplitEvenly) {
  const DuelScore score = duels("veteran", "veteran");
  const int decided = score.blue + score.red;
  EXPECT_GT(decided, 80);
  // The difference of a fair split has a standard deviation of sqrt(decided).
  EXPECT_LT(std::abs(score.blue - score.red), 2.58 * std::sqrt(decided));
}

}  // namespace
}  // namespace volley::test
