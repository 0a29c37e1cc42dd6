#include "analysis/story/story.hpp"

#include <gtest/gtest.h>

#include "analysis/report/tally.hpp"
#include "analysis/story/wording.hpp"
#include "tests/analysis/recorded_battle.hpp"

namespace volley::story {
namespace {

/// A battle, fought and recorded.
struct Fought {
  explicit Fought(const Scenario& scenario)
      : battle(scenario, test::on("simd")), recording(record()), cast(recording) {}

  std::string record() {
    test::record_to_end(battle, scratch.path("run.h5"));
    return scratch.path("run.h5");
  }

  /// The whole story as one text.
  [[nodiscard]] std::string story_of(Id subject) const {
    const Story told = tell(cast, {&subject, 1}).front();
    std::string text = told.title + "\n";
    for (const Line& line : told.lines) text += line.text + "\n";
    return text + told.conclusion;
  }

  /// The first shot of a weapon and team.
  [[nodiscard]] Id first_shot(std::string_view weapon, int team) const {
    for (const Shot& shot : cast.shots()) {
      if (shot.team == team && cast.weapon_name(shot.weapon) == weapon) return shot.id;
    }
    throw std::runtime_error("nobody fired " + std::string(weapon));
  }

  test::Scratch scratch;
  Battle battle;
  record::Recording recording;
  Cast cast;
};

Scenario two_sides(const std::vector<std::string>& overrides = {}) {
  return Scenario::load(test::source_path("tests/analysis/two_sides.toml"), overrides);
}

void expect_in_order(const std::string& text, std::initializer_list<const char*> parts) {
  std::size_t at = 0;
  for (const char* part : parts) {
    at = text.find(part, at);
    ASSERT_NE(at, std::string::npos) << "\"" << part << "\" is not next in\n" << text;
  }
}

void expect_counts_of_the_engine(const Fought& fought) {
  const Summary summary = fought.battle.summary();
  const Summary& recorded = fought.recording.info().summary;
  const std::vector<Incoming> incoming = incoming_by_team(fought.cast);
  EXPECT_EQ(recorded.winner, summary.winner);
  ASSERT_EQ(recorded.teams.size(), summary.teams.size());
  for (std::size_t team = 0; team < summary.teams.size(); ++team) {
    const TeamSummary& truth = summary.teams[team];
    for (const IncomingCounts& counts : {incoming[team].counts, recorded.teams[team].incoming}) {
      EXPECT_EQ(counts.launched, truth.incoming.launched) << truth.name;
      EXPECT_EQ(counts.intercepted, truth.incoming.intercepted) << truth.name;
      EXPECT_EQ(counts.leaked, truth.incoming.leaked) << truth.name;
    }
    EXPECT_EQ(recorded.teams[team].spent, truth.spent);
    EXPECT_EQ(recorded.teams[team].lost, truth.lost);
    EXPECT_EQ(recorded.teams[team].damage_taken, truth.damage_taken);
  }
}

TEST(Story, AShotAtACapturedUnitThreatensItsNewOwner) {
  const Fought fought(Scenario::parse(R"(
duration = 30
unit = [{ name = "hut", type = "depot", team = "red", position = [200, 200] }]
raid = [{ weapon = "rocket", count = 3, interval = 2, from = [200, 700], target = "hut" }]
command = [{ time = 1, action = "set", unit = "hut", owner = "blue" }]
)"));
  EXPECT_EQ(fought.battle.summary().teams[0].incoming.leaked, 2U);
  expect_counts_of_the_engine(fought);
  expect_in_order(fought.story_of(1), {"red's depot", "passed to blue."});
}

TEST(Story, AWreckThatIsClearedAwayWasStillDestroyed) {
  const Fought fought(Scenario::parse(R"toml(
duration = 30
type.depot.disabled_at = 0
unit = [{ name = "gun", type = "tank", position = [200, 200] },
        { name = "hut", type = "depot", team = "red", position = [200, 230] }]
trigger = [{ when = "destroyed(hut)", commands = [{ action = "remove", unit = "hut" }] }]
)toml"));
  const Id hut = 2;
  const Story told = tell(fought.cast, {&hut, 1}).front();
  EXPECT_EQ(told.lines.back().kind, std::string("despawn"));
  expect_in_order(told.conclusion, {"destroyed", "gun"});
}

TEST(Stories, ALeakerHasItsCausesAndNothingOfItsOwnSideOrFromAfterItsEnd) {
  const Fought fought(two_sides());
  const std::string red = fought.story_of(fought.first_shot("direct", 1));
  expect_in_order(
      red, {"direct, fired by red", "Every command post was holding fire", "The radar of battery went off",
            "Launched from", "aimed at depot", "It came down", "It took 30 health from depot",
            "It leaked (never_seen) past the defence of blue. Every radar was switched off"});
  EXPECT_EQ(red.find("watcher"), std::string::npos) << red;
  EXPECT_EQ(red.find("free to fire again"), std::string::npos) << red;

  const std::string blue = fought.story_of(fought.first_shot("direct", 0));
  expect_in_order(
      blue, {"Launched from", "The radar of watcher went off", "It came down", "past the defence of red."});
  EXPECT_EQ(blue.find("battery"), std::string::npos) << blue;
}

TEST(Stories, AUnitsSaysWhoHurtItAndWhomItHurt) {
  const Fought fought(two_sides());
  expect_in_order(fought.story_of(1),
                  {"Unit 1: depot, blue's depot", "It refused the order \"move\": it cannot move.",
                   "red's direct (threat 9) took 30 health from it.", ") disabled it.", ") destroyed it.",
                   "It was destroyed by red's direct (threat 13)."});
  expect_in_order(fought.story_of(2), {"Its radar went off.", "Its radar came on."});
  expect_in_order(fought.story_of(6), {"green's guard (tank_gun, shot ", ") disabled it."});
  expect_in_order(fought.story_of(5), {"It disabled scout.", "It ended the battle with "});
  expect_in_order(fought.story_of(7), {"It ended the battle disabled, with 40% of its health."});
}

TEST(Stories, OnlyAnEnemysTrackedShotsAreThreats) {
  const Fought fought(two_sides());
  expect_counts_of_the_engine(fought);
  const std::vector<Incoming> incoming = incoming_by_team(fought.cast);
  EXPECT_EQ(incoming[0].counts.launched, 7U);
  EXPECT_EQ(incoming[0].counts.leaked, 5U);
  EXPECT_EQ(incoming[1].counts.leaked, 2U);
  EXPECT_EQ(incoming[2].counts.launched, 0U);
  EXPECT_GT(fought.battle.threats().leaked, 7U) << "the tank's shots came down too";
  EXPECT_EQ(fought.recording.info().summary.teams[1].spent, 7 * 5);
  EXPECT_EQ(fought.recording.info().summary.teams[0].lost, 300);
}

TEST(Stories, EveryEventOfTheExamplesHasWords) {
  for (const char* name : {"artillery_duel", "depot_strike", "dogfight", "helicopter", "radar_hunt"}) {
    Battle battle(Scenario::load(test::source_path("scenarios/" + std::string(name) + ".toml")),
                  test::on("simd"));
    while (!battle.done()) {
      battle.step();
      for (const Event& event : battle.events()) {
        ASSERT_TRUE(has_words(event)) << name << ": " << name_of(event.kind) << ", " << event.reason;
      }
    }
  }
  EXPECT_FALSE(has_words({.kind = EventKind::refuse, .reason = "sulking"}));
  EXPECT_FALSE(has_words({.kind = EventKind::pilot, .reason = "sulking"}));
}

}  // namespace
}  // namespace volley::story
