// The shipped roster, which uses every rule at once.
#include <set>

#include "tests/roster/range.hpp"

namespace volley::test {
namespace {

Scenario factions() { return Scenario::load(source_path("scenarios/factions.toml")); }

TEST(Factions, EveryMechanicComesIntoPlayAndEveryShotEndsOnce) {
  const Fought fought = fight(factions());
  for (const auto& [kind, reason] :
       std::initializer_list<std::pair<EventKind, const char*>>{{EventKind::effect, "split"},
                                                                {EventKind::effect, "flak"},
                                                                {EventKind::effect, "stun"},
                                                                {EventKind::effect, "spawn"},
                                                                {EventKind::effect, "hurt"},
                                                                {EventKind::intercept, "flak"},
                                                                {EventKind::intercept, "shield"},
                                                                {EventKind::shield, "down"},
                                                                {EventKind::shield, "up"},
                                                                {EventKind::stun, "recovered"},
                                                                {EventKind::destroy, "contact"},
                                                                {EventKind::trigger, "fired"},
                                                                {EventKind::victory, ""}})
    EXPECT_FALSE(fought.of(kind, reason).empty()) << name_of(kind) << " " << reason;
  std::set<Id> flying;
  for (const Event& event : fought.events) {
    if (event.kind == EventKind::launch) flying.insert(event.id);
    if (event.kind >= EventKind::impact && event.kind <= EventKind::expire) {
      ASSERT_EQ(flying.erase(event.id), 1U);
    }
  }
  EXPECT_EQ(flying.size(), fought.summary.threats.in_flight + fought.summary.interceptors.in_flight);
}

TEST(Factions, ASaveOrASnapshotAtAnyTickGoesOnAsTheBattleDid) {
  const Scenario scenario = factions();
  Battle straight(scenario, on("simd"));
  Battle broken(scenario, on("simd"));
  const auto is_effect_due = [](const Event& event) {
    return event.kind == EventKind::expire && *event.reason != 0;
  };
  while (!straight.done()) {
    if (straight.tick() % 211 == 0)
      broken = Battle::load(broken.save(), on(straight.tick() % 2 == 0 ? "simd" : "thrust-host"));
    if (straight.tick() % 7 == 0 || std::ranges::any_of(straight.events(), is_effect_due))
      broken.restore(broken.snapshot());
    straight.step();
    broken.step();
    ASSERT_EQ(digest_of(broken.events()), digest_of(straight.events())) << "tick " << straight.tick();
  }
  EXPECT_EQ(broken.state_hash(), straight.state_hash());
}

TEST(Factions, WorldsOfABatchDoNotShareFlakOrShields) {
  const Scenario scenario = Scenario::load(source_path("scenarios/factions.toml"), {"duration=40"});
  const std::vector<volley::Run> runs{{scenario, 5}, {scenario, scenario.model().seed}};
  for (const std::string backend : {"simd", "thrust-host"}) {
    Batch batch(runs, on(backend));
    while (!batch.done()) batch.step();
    EXPECT_EQ(batch.summary(1).state_hash, fight(scenario).summary.state_hash) << backend;
  }
}

}  // namespace
}  // namespace volley::test
