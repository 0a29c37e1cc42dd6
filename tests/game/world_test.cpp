// A game's own ground and threads, and misuse.
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "tests/game/game.hpp"

namespace volley::test {
namespace {

/// A ridge 60 wm high runs north and south at x = 550.
Terrain ridge() {
  Terrain terrain{31, 2, std::vector<float>(62)};
  terrain.heights[11] = terrain.heights[42] = 60;
  return terrain;
}

const std::string barrage =
    "duration = 1\nraid = [{ weapon = 'shell', count = 9000, from = [0, 0], at = [900, 900] }]";

TEST(Ground, FromMemoryIsQueriedHidesUnitsAndIsSaved) {
  const Battle flat(duel());
  EXPECT_EQ(flat.seen_by("blue"), std::vector<Id>{2});
  EXPECT_EQ(flat.cast_ray({500, 500, 1}, {700, 500, 1}).value_or(RayHit{}).unit, 2U);
  EXPECT_FALSE(flat.cast_ray({500, 500, 9}, {700, 500, 9}));

  const Battle battle = Battle::load(Battle(duel().with_terrain(ridge())).save());
  EXPECT_NEAR(battle.height_at(525, 100), 30, 1e-3);
  EXPECT_TRUE(battle.seen_by("blue").empty());
  EXPECT_FALSE(battle.in_sight({400, 9, 59}, {700, 9, 59}));
  EXPECT_TRUE(battle.in_sight({400, 9, 61}, {700, 9, 61}));
  const RayHit hit = battle.cast_ray({400, 500, 30}, {700, 500, 30}).value_or(RayHit{});
  EXPECT_NEAR(hit.position.x, 525, 0.01);
  EXPECT_EQ(hit.unit, 0U);
  EXPECT_THROW(std::ignore = battle.height_at(NAN, 0), InputError);
  EXPECT_THROW(std::ignore = duel().with_terrain({3, 3, {1, 2}}), InputError);
}

TEST(Sight, RadarsShowProjectiles) {
  Battle battle(
      Scenario::parse("duration = 9\nunit = [{ type = 'sam_battery', position = [750, 300] }]\n"
                      "raid = [{ weapon = 'ballistic_short', from = [750, 1400], at = [750, 300] }]"));
  play(battle, 120);
  EXPECT_EQ(battle.seen_by("blue"), std::vector<Id>{2});
}

TEST(Scheduler, AGamesOwnGivesTheSameHash) {
  const Scenario scenario = Scenario::parse(barrage);
  std::uint32_t most = 0;
  const auto on_threads = [&](std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
    most = std::max(most, count);
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) threads.emplace_back(task, i);
  };
  EXPECT_EQ(fight(scenario, {.threads = 3, .scheduler = on_threads}).summary.state_hash,
            fight(scenario).summary.state_hash);
  EXPECT_EQ(most, 3U);
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move,performance-move-const-arg): that is the
// misuse.
TEST(Misuse, AMovedFromHandleGivesAnError) {
  Scenario scenario = duel();
  const Scenario taken = std::move(scenario);
  Battle battle(scenario);
  const Battle other = std::move(battle);
  EXPECT_TRUE(refused([&] { battle.step(); }, {"moved from"}));
  EXPECT_TRUE(refused([&] { std::ignore = other.differences(battle); }, {"moved from"}));
  Batch batch(std::vector<volley::Run>{{taken, 1}});
  EXPECT_TRUE(refused([&] { batch.reset(1, 0); }, {"no run 1"}));
  const Batch kept = std::move(batch);
  EXPECT_TRUE(refused([&] { batch.step(); }, {"moved from"}));
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move,performance-move-const-arg)

TEST(Misuse, AStepThatDoesNothingHasNoEvents) {
  Battle battle(duel("", {"duration=0.1"}));
  say(battle, "action = 'destroy', unit = 'hut'");
  battle.step();
  ASSERT_TRUE(battle.done() && !battle.events().empty());
  battle.step();
  EXPECT_TRUE(battle.events().empty() && battle.commands().empty());
}

TEST(Misuse, AForkedChildCanStepAndDestroyABattle) {
  std::optional<Battle> battle(std::in_place, Scenario::parse(barrage), on("simd", 3));
  play(*battle, 5);
  const std::uint64_t expected = fight(battle->scenario()).summary.state_hash;
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const bool same = play(*battle, 25).summary.state_hash == expected;
    battle.reset();
    _exit(same ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace volley::test
