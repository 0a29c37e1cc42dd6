#include "tests/game/game.hpp"

namespace volley::test {
namespace {

TEST(Batch, AWorldThatIsResetOrCommandedMatchesOneFoughtAlone) {
  // Its pilots drop decoys, whose luck depends on the tick.
  const Scenario scenario = Scenario::load(source_path("scenarios/dogfight.toml"), {"duration=25"});
  const Command extra{.name = "depot", .to = Place{5, 5}};
  const auto alone = [&](std::uint64_t seed) {
    Battle battle(scenario, on("simd"), seed);
    battle.spawn(extra);
    return play(battle, 750);
  };
  ASSERT_FALSE(alone(7).of(EventKind::decoy).empty());
  for (const std::string backend : {"simd", "thrust-host"}) {
    Batch batch(std::vector<volley::Run>{{scenario, 1}, {scenario, 2}}, on(backend), true);
    batch.spawn(0, extra);
    for (int tick = 0; tick < 401; ++tick) batch.step();
    for (const std::uint64_t seed : {7, 8}) {
      batch.reset(1, seed);
      batch.spawn(1, extra);
      std::vector<Event> events;
      while (!batch.done()) {
        batch.step();
        events.insert(events.end(), batch.events(1).begin(), batch.events(1).end());
      }
      EXPECT_EQ(digest_of(events), digest_of(alone(seed).events)) << backend;
      EXPECT_EQ(batch.state_hash(1), alone(seed).summary.state_hash) << backend;
      EXPECT_EQ(batch.state_hash(0), alone(1).summary.state_hash) << backend;
      EXPECT_TRUE(batch.events(0).empty());
    }
  }
}

}  // namespace
}  // namespace volley::test
