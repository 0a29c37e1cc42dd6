#include "host/state/save.hpp"

#include <gtest/gtest.h>

#include <random>

#include "host/battle/saves.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/busy_battle.hpp"

namespace volley::test {
namespace {

std::string refusal_of(std::span<const std::byte> bytes) {
  try {
    (void)Battle::load(bytes, on("scalar"), "game.vsave");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// Fights a battle once unbroken, and once as a relay of battles that each start from the last one's save or
/// snapshot, on another back end.
void expect_relay_to_match(const Scenario& scenario, std::uint32_t mean_leg, std::uint32_t seed) {
  const std::array backends{"simd", "thrust-host", "scalar"};
  std::mt19937 random(seed);
  Battle unbroken(scenario, on("simd"));
  Battle relay = Battle::load(unbroken.save(), on("simd"));
  while (!unbroken.done()) {
    for (std::uint32_t left = 1 + random() % (2 * mean_leg); left > 0 && !unbroken.done(); --left) {
      unbroken.step();
      relay.step();
      ASSERT_EQ(digest_of(relay.events()), digest_of(unbroken.events())) << "tick " << unbroken.tick();
    }
    ASSERT_EQ(relay.state_hash(), unbroken.state_hash()) << "tick " << unbroken.tick();
    const std::vector<std::byte> bytes = relay.save();
    ASSERT_TRUE(bytes == unbroken.save()) << "tick " << unbroken.tick();
    const EngineOptions options = on(backends.at(random() % backends.size()));
    if (random() % 3 != 0) {
      relay = Battle::load(bytes, options);
    } else {
      const Snapshot snapshot = relay.snapshot();
      relay = Battle(scenario, options, 77);
      relay.restore(snapshot);
    }
    ASSERT_EQ(relay.state_hash(), unbroken.state_hash()) << "tick " << unbroken.tick();
  }
}

class SavedExamples : public ::testing::TestWithParam<std::string> {};

TEST_P(SavedExamples, ResumeAtRandomTicksToTheUnbrokenRunsHashAndEvents) {
  const Scenario scenario = Scenario::load(source_path("scenarios/" + GetParam() + ".toml"));
  expect_relay_to_match(scenario, scenario.ticks() / 8, 1);
}
INSTANTIATE_TEST_SUITE_P(Scenarios, SavedExamples, ::testing::ValuesIn(example_names()),
                         [](const auto& named) { return named.param; });

// Loading makes every cache afresh, so this also shows that none of them changes a result.
TEST(Saves, ABattleWithEverythingInItCanBeCutAnywhere) {
  expect_relay_to_match(Scenario::parse(busy_battle), 20, 2);
}

TEST(Saves, AUnitPlacedWithAVelocityIsFoundAsWellBeforeASaveAsAfter) {
  expect_relay_to_match(Scenario::parse(R"(duration = 4
tick_rate = 1
unit = [{ name = "g", type = "tank", position = [700, 500] },
        { name = "t", type = "depot", team = "red", position = [600, 500] }]
command = [{ time = 0, action = "hold_fire", unit = "g" },
           { time = 1, action = "place", unit = "t", to = [500, 500], velocity = [100, 0, 0] },
           { time = 2, action = "weapons_free", unit = "g" }]
)"),
                        1, 1);
}

// Spawning moves the bodies in memory, and on one of these ticks the radar then scans.
TEST(Saves, UnitsMayBeSpawnedOnTheFirstTickAfterLoadingOnADevice) {
  Battle battle(Scenario::parse(R"(duration = 5
unit = [{ type = "command_radar", position = [500, 500] }]
raid = [{ weapon = "mortar", from = [500, 1400], at = [500, 1000] }]
)"),
                on("simd"));
  while (battle.tick() < 16) {
    battle.step();
    std::vector<std::uint64_t> hashes;
    for (const char* backend : {"simd", "thrust-host"}) {
      Battle loaded = Battle::load(battle.save(), on(backend));
      for (const char* name : {"a", "b", "c", "d"})
        loaded.command({.action = Action::spawn, .unit = name, .name = "tank", .to = Place{900, 900}});
      loaded.step();
      hashes.push_back(loaded.state_hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]) << "tick " << battle.tick();
  }
}

TEST(Saves, QueuedCommandsAreKept) {
  Battle battle(Scenario::parse(busy_battle), on("simd"));
  battle.step();
  battle.command({.action = Action::spawn, .unit = "late", .name = "tank", .to = Place{10, 10}});
  battle.command({.action = Action::move, .unit = "late", .to = Place{90, 10}});
  Battle loaded = Battle::load(battle.save(), on("simd"));
  battle.step();
  loaded.step();
  EXPECT_EQ(loaded.commands().size(), 2U);
  EXPECT_EQ(loaded.state_hash(), battle.state_hash());
}

TEST(Saves, ACutForeignNewerOrDamagedFileIsRefusedByName) {
  const std::vector<std::byte> sound = Battle(Scenario::parse(busy_battle), on("simd")).save();
  ASSERT_EQ(refusal_of(sound), "accepted");
  for (const std::size_t size : {std::size_t{3}, std::size_t{20}, sound.size() / 2, sound.size() - 1})
    EXPECT_TRUE(refusal_of(std::span(sound).first(size)).starts_with("game.vsave: it is cut short")) << size;
  EXPECT_EQ(refusal_of(std::as_bytes(std::span("duration = 5"))), "game.vsave: it is not a Volley save");
  EXPECT_EQ(refusal_of({}), "game.vsave: it is empty, and so not a Volley save");

  std::vector<std::byte> newer = sound;
  newer[8] = std::byte{2};
  EXPECT_EQ(refusal_of(newer),
            "game.vsave: it is a save of format 2, from a newer Volley; this one reads format 1");
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<std::byte> flipped = sound;
    flipped[20 + random() % (sound.size() - 20)] ^= std::byte{1} << random() % 8;
    EXPECT_EQ(refusal_of(flipped), "game.vsave: it is damaged: its checksum is wrong");
  }
}

TEST(Saves, AStateThatDoesNotFitItsScenarioIsRefused) {
  Battle battle(Scenario::parse(busy_battle), on("simd"));
  while (battle.time() < 20) battle.step();
  const battle::SaveContents sound = battle::read_save(battle.save());
  using Contents = battle::SaveContents;
  const std::vector<void (*)(Contents&)> faults{
      [](Contents& c) { c.world.units.type[0] = 999; },
      [](Contents& c) { c.world.units.position[1].x = NAN; },
      [](Contents& c) { c.world.gunners.at(0).target = 5000; },
      [](Contents& c) { c.world.pilots.at(0).arms.ammo[7] = 1; },
      [](Contents& c) { c.world.pilots.at(0).duty = static_cast<pilots::Duty>(9); },
      [](Contents& c) { c.world.networks.at(0).cells.at(0).rack = 70; },
      [](Contents& c) { c.world.networks.pop_back(); },
      [](Contents& c) { c.world.director.loads.at(0).transport = 5000; },
      [](Contents& c) { c.projectiles.pop_back(); },
      [](Contents& c) { c.projectiles.at(0).link = 5000; }};
  for (const auto fault : faults) {
    Contents contents = sound;
    fault(contents);
    const std::string refusal = refusal_of(battle::write_save(contents));
    EXPECT_TRUE(refusal.starts_with("game.vsave: it is damaged: ")) << refusal;
  }
}

struct OldCrate {
  VOLLEY_STATE(OldCrate, (int, weight), (std::string, label))
};
struct NewCrate {
  VOLLEY_STATE(NewCrate, (std::string, label), (float, lid, 2.5F), (std::vector<int>, seals), (int, weight))
};
template <class Crate>
struct Store {
  VOLLEY_STATE(Store, (std::vector<Crate>, crates))
};

TEST(Saves, FieldsAreFoundByNameAndNewOnesTakeTheirDefaults) {
  const auto later =
      state::from_save<Store<NewCrate>>(state::to_save(Store<OldCrate>{{{7, "nails"}, {9, "rope"}}}));
  ASSERT_EQ(later.crates.size(), 2U);
  EXPECT_EQ(later.crates[1].label, "rope");
  EXPECT_EQ(later.crates[1].weight, 9);
  EXPECT_EQ(later.crates[1].lid, 2.5F);
  try {
    state::from_save<Store<OldCrate>>(state::to_save(later));
    FAIL() << "a field was dropped";
  } catch (const state::Fault& fault) {
    EXPECT_STREQ(fault.what(), "it is from a newer Volley: this one has no field 'crates[].lid'");
  }
}

}  // namespace
}  // namespace volley::test
