// What a game that owns its units, ground and threads does through the C API.
#include <cmath>
#include <cstddef>

#include "tests/embed/c_battle.hpp"

namespace volley::test {
namespace {

// Release 0.1's layouts.
static_assert(sizeof(volley_unit) == 88 && offsetof(volley_unit, tag) == 56);
static_assert(sizeof(volley_event) == 80 && offsetof(volley_event, tag) == 64);
static_assert(offsetof(volley_scenario_def, heights) == 40 && offsetof(volley_battle_def, scheduler) == 40 &&
              offsetof(volley_spawn_def, tag) == 56);

volley_id spawn(const CBattle& battle, volley_spawn_def def) {
  def.size = sizeof def;
  def.on_ground = true;
  volley_id id = 0;
  must(volley_battle_spawn_unit(battle.get(), &def, &id));
  return id;
}

TEST(CGame, SpawnsPlacesFiresAndReadsOnGroundFromMemory) {
  const std::array<float, 4> slope{0, 150, 0, 150};
  const CBattle battle(
      load_c({.text = "duration = 9", .heights = slope.data(), .height_columns = 2, .height_rows = 2}));
  const std::array ids{spawn(battle, {.type = "tank", .position = {10, 10, 0}, .tag = 7}),
                       spawn(battle, {.type = "depot", .team = "red", .position = {20, 10, 0}, .tag = 8})};
  const std::array<volley_vec3, 2> places{{{100, 100, 0}, {100, 300, 0}}};
  const volley_place_many_def moves{sizeof moves, 2, ids.data(), places.data(), nullptr, nullptr, true};
  must(volley_battle_place_many(battle.get(), &moves));
  const volley_fire_def fire{
      .size = sizeof fire, .shooter = ids[0], .target = ids[1], .weapon = "tank_gun", .tag = 99};
  volley_id shot = 0;
  must(volley_battle_fire(battle.get(), &fire, &shot));
  battle.step(1);
  std::uint64_t tag = 0;
  must(volley_battle_tag(battle.get(), shot, &tag));
  EXPECT_EQ(tag, 99U);
  const volley_place_many_def steer{sizeof steer, 1, &shot, places.data(), nullptr, nullptr, true};
  EXPECT_TRUE(failed(volley_battle_place_many(battle.get(), &steer), VOLLEY_REFUSED, "is a projectile"));

  battle.step(60);
  const std::vector<volley_event> events = battle.drain();
  const auto hit = std::ranges::find(events, VOLLEY_EVENT_DAMAGE, &volley_event::kind);
  ASSERT_NE(hit, events.end());
  EXPECT_EQ(std::tuple(hit->id, hit->tag, hit->other, hit->other_tag, hit->unit),
            std::tuple(ids[1], 8U, shot, 99U, ids[0]));
  EXPECT_EQ(battle.units()[0].tag, 7U);
  EXPECT_NEAR(battle.units()[0].position.z, 10, 1e-3);

  const volley_ammunition* rounds = nullptr;
  std::size_t count = 0;
  must(volley_battle_ammunition(battle.get(), ids[0], &rounds, &count));
  ASSERT_EQ(count, 2U);
  EXPECT_EQ(rounds[1].rounds, 40);
  const volley_id* seen = nullptr;
  must(volley_battle_seen_by(battle.get(), "blue", &seen, &count));
  EXPECT_EQ(std::vector(seen, seen + count), std::vector{ids[1]});

  float height = 0;
  must(volley_battle_height(battle.get(), 750, 3, &height));
  EXPECT_NEAR(height, 75, 1e-3);
  volley_ray_hit ray;
  must(volley_battle_cast_ray(battle.get(), {0, 900, 50}, {1000, 900, 50}, &ray));
  EXPECT_NEAR(ray.position.x, 500, 0.01);
  bool clear = true;
  must(volley_battle_in_sight(battle.get(), {0, 900, 50}, {1000, 900, 50}, &clear));
  EXPECT_FALSE(clear);
}

TEST(CGame, TheNetworksViewShowsItsTracksAndStocks) {
  const CBattle battle;
  volley_network view{};
  while (view.missile_count == 0 && !battle.summary().done) {
    battle.step(5);
    must(volley_battle_network(battle.get(), "blue", &view));
  }
  ASSERT_GT(view.missile_count * view.track_count * view.stock_count, 0U);
  EXPECT_GT(
      std::ranges::count(std::span(view.tracks, view.track_count), view.missiles[0].track, &volley_track::id),
      0);
  EXPECT_STREQ(view.switches[0].name, "ripple");
  EXPECT_TRUE(failed(volley_battle_network(battle.get(), "mauve", &view), VOLLEY_BAD_INPUT, "no team"));
}

TEST(CGame, ItsOwnSchedulerRunsTheTasks) {
  const CScenario scenario = load_c(
      {.text = "duration = 1\nraid = [{ weapon = 'shell', count = 9000, from = [0, 0], at = [900, 900] }]"});
  int tasks = 0;
  const CBattle scheduled(scenario,
                          {.threads = 3,
                           .scheduler =
                               [](void* context, std::uint32_t count, volley_task* task, const void* data) {
                                 for (; count-- > 0; ++*static_cast<int*>(context)) task(data, count);
                               },
                           .scheduler_context = &tasks});
  const CBattle plain(scenario);
  scheduled.step();
  plain.step();
  EXPECT_GT(tasks, 30);
  EXPECT_EQ(scheduled.hash(), plain.hash());
}

TEST(CGame, ADefinitionOfRelease01sSizeIsReadNoFurther) {
  const volley_scenario_def def{
      .size = offsetof(volley_scenario_def, heights), .text = "duration = 1", .height_columns = 99};
  volley_scenario* scenario = nullptr;
  EXPECT_EQ(volley_scenario_load(&def, &scenario), VOLLEY_OK);
  volley_scenario_destroy(scenario);
}

TEST(CGame, ADestroyedHandleIsAnErrorEvenAfterOthersAreMade) {
  volley_battle* gone = CBattle().get();
  volley_snapshot* old = CBattle().snapshot().get();
  const CBattle battle;
  EXPECT_TRUE(failed(volley_battle_step(gone, 1), VOLLEY_BAD_ARGUMENT, "destroyed"));
  EXPECT_TRUE(failed(volley_battle_restore(battle.get(), old), VOLLEY_BAD_ARGUMENT, "destroyed"));
  volley_battle_destroy(gone);
  battle.step(1);
  EXPECT_EQ(battle.summary().ticks, 1U);
}

}  // namespace
}  // namespace volley::test
