#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace volley::test {
namespace {

/// The battery has one round. It kills the first missile, id 3, with round 5, and has none for the second.
class Explain : public testing::Test {
 protected:
  void SetUp() override {
    const std::string scenario = scratch_.write("one_round.toml", R"(
      duration = 45
      weapon.direct = { extends = "cruise", route = "direct" }
      weapon.sam_active = { kill_chance = 1 }
      unit = [
        { name = "post {0}", type = "command_radar", position = [750, 200] },
        { name = "launcher", type = "sam_active", position = [750, 300], rounds = 1, reloads = 0 },
      ]
      raid = [{ weapon = "direct", count = 2, interval = 1, from = [750, 1450], target = "post {0}" }]
    )");
    const Outcome run = run_volley({"run", scenario, "--out", recording_});
    ASSERT_EQ(run.status, 0) << run.err;
  }

  Scratch scratch_;
  std::string recording_ = scratch_.path("one_round.h5");
};

TEST_F(Explain, TellsWhyAThreatGotThroughOrDidNot) {
  const Outcome leaker = run_volley({"explain", recording_, "--threat", "4"});
  EXPECT_EQ(leaker.status, 0) << leaker.err;
  std::size_t at = 0;
  for (const char* step : {"Threat 4: direct, fired by red", "post {0} began to track it",
                           "Identified as a cruise missile", "Every launcher that could reach it was empty",
                           "It came down", "health from post {0}", "It leaked (no_stock)"}) {
    at = leaker.out.find(step, at);
    ASSERT_NE(at, std::string::npos) << step << " is not next in\n" << leaker.out;
  }

  const auto stopped =
      nlohmann::json::parse(run_volley({"explain", recording_, "--threat", "3", "--json"}).out);
  EXPECT_EQ(stopped["fate"], "intercepted");
  EXPECT_TRUE(stopped["reason"].is_null());
  EXPECT_EQ(stopped["story"].back()["kind"], "intercept");
}

TEST_F(Explain, ListsLeakersAndRefusesWhatIsNotAThreat) {
  const auto leakers = nlohmann::json::parse(run_volley({"explain", recording_, "--json"}).out);
  EXPECT_EQ(leakers["no_stock"]["first"], nlohmann::json::array({4}));
  EXPECT_EQ(leakers["missed"]["count"], 0);
  for (const auto& [id, cause] :
       {std::pair{"1", "a unit"}, {"5", "an interceptor"}, {"4294967300", "not in this recording"}}) {
    const Outcome refused = run_volley({"explain", recording_, "--threat", id});
    EXPECT_EQ(refused.status, 2);
    EXPECT_NE(refused.err.find(cause), std::string::npos) << refused.err;
  }
}

TEST_F(Explain, TellsAUnitsStoryByItsNameOrId) {
  const Outcome named = run_volley({"explain", recording_, "--unit", "launcher"});
  EXPECT_NE(named.out.find("It emptied a launcher, and had no reload for it."), std::string::npos)
      << named.out;
  EXPECT_EQ(run_volley({"explain", recording_, "--unit", "2"}).out, named.out);
  EXPECT_EQ(nlohmann::json::parse(run_volley({"explain", recording_, "--unit", "1", "--json"}).out)["name"],
            "post {0}");
  EXPECT_EQ(run_volley({"explain", recording_, "--unit", "3"}).status, 2);
  EXPECT_EQ(run_volley({"explain", recording_, "--unit", "1", "--threat", "3"}).status, 2);
}

/// A tower with a radar and a launcher, but no command post, is raided by missile 2.
class ExplainCauses : public testing::Test {
 protected:
  void fight(const std::vector<std::string>& overrides) {
    std::vector<std::string> words{"run", scenario_, "--out", recording_};
    for (const std::string& change : overrides) words.insert(words.end(), {"--set", change});
    const Outcome run = run_volley(words);
    ASSERT_EQ(run.status, 0) << run.err;
    list_ = run_volley({"explain", recording_}).out;
    told_ = run_volley({"explain", recording_, "--threat", "2"}).out;
    json_ = nlohmann::json::parse(run_volley({"explain", recording_, "--threat", "2", "--json"}).out);
  }

  Scratch scratch_;
  std::string recording_ = scratch_.path("tower.h5");
  std::string scenario_ = scratch_.write("tower.toml", R"(
    duration = 40
    unit = [{ name = "tower", type = "tower", position = [750, 200] }]
    weapon.cruise.route = "direct"
    raid = [{ weapon = "cruise", count = 1, from = [750, 1450], target = "tower" }]
    type.tower = { radar = { range = 1200, arc = 360 }, launchers = [{ weapon = "sam_active", rounds = 8 }] }
  )");
  std::string list_;
  std::string told_;
  nlohmann::json json_;
};

TEST_F(ExplainCauses, NoCommandPostIsNotBlamedOnTheRadar) {
  fight({});
  for (const std::string& text : {list_, told_}) {
    EXPECT_NE(text.find("The defence had no command post"), std::string::npos) << text;
    EXPECT_EQ(text.find("in range"), std::string::npos) << text;
  }
  EXPECT_NE(list_.find("Threats to blue: 1 launched, 0 intercepted, 1 leaked."), std::string::npos) << list_;
  EXPECT_EQ(json_["cause"], "no_command_post");
  EXPECT_EQ(json_["threatens"], nlohmann::json::array({"blue"}));
}

TEST_F(ExplainCauses, AClassThatRadarsIgnoreIsNamedAndIsNoLeak) {
  fight({"type.tower.command_post=true", "weapon.cruise.threat_class=none"});
  EXPECT_NE(told_.find("not counted as a leak. Radars ignore its class of weapon."), std::string::npos)
      << told_;
  EXPECT_EQ(told_.find("in range"), std::string::npos) << told_;
  EXPECT_NE(list_.find("No threat leaked."), std::string::npos) << list_;
  EXPECT_NE(list_.find("a class that radars ignore.\n    ids: 2\n"), std::string::npos) << list_;
  EXPECT_EQ(json_["cause"], "class_ignored");
  EXPECT_TRUE(json_["threatens"].empty());
  const auto all = nlohmann::json::parse(run_volley({"explain", recording_, "--json"}).out);
  EXPECT_EQ(all["never_seen"]["count"], 1);
  EXPECT_EQ(all["teams"][0]["leaked_by"]["never_seen"]["count"], 0);
}

TEST(ExplainSetbacks, ThoseFromBeforeTheLaunchAreToldUnlessTheyWereUndone) {
  const Scratch scratch;
  const std::string scenario = scratch.write("held.toml", R"(
    duration = 30
    unit = [
      { name = "battery", type = "sam_battery", position = [750, 300] },
      { name = "blinker", type = "gun_turret", position = [10, 10] },
    ]
    raid = [{ weapon = "cruise_air", count = 1, start = 5, from = [750, 700], target = "battery" }]
    command = [
      { time = 1, action = "hold_fire" },
      { time = 2, action = "weapons_free", unit = "blinker" },
    ]
  )");
  ASSERT_EQ(run_volley({"run", scenario, "--out", scratch.path("held.h5")}).status, 0);
  const std::string told = run_volley({"explain", scratch.path("held.h5"), "--threat", "3"}).out;
  const std::size_t launch = told.find("Launched from");
  ASSERT_NE(launch, std::string::npos) << told;
  EXPECT_LT(told.find("Every command post was holding fire"), launch) << told;
  EXPECT_LT(told.find("The radar of battery went off"), launch) << told;
  EXPECT_EQ(told.find("The radar of blinker went off"), std::string::npos) << told;
}

}  // namespace
}  // namespace volley::test
