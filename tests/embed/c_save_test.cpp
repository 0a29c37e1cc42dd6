// Saves through the C API.
#include "tests/embed/c_battle.hpp"

namespace volley::test {
namespace {

std::string saved_bytes(const CBattle& battle) {
  volley_save* save = nullptr;
  must(volley_battle_save(battle.get(), &save));
  const std::unique_ptr<volley_save, decltype(&volley_save_destroy)> owner(save, volley_save_destroy);
  const void* bytes = nullptr;
  std::size_t count = 0;
  must(volley_save_bytes(save, &bytes, &count));
  return {static_cast<const char*>(bytes), count};
}

volley_status load_bytes(const std::string& bytes, volley_battle** battle,
                         volley_battle_def def = {.threads = 1}, double duration = 0) {
  const volley_load_def source{.size = sizeof source,
                               .bytes = bytes.data(),
                               .byte_count = bytes.size(),
                               .name = "slot 1",
                               .duration = duration};
  def.size = sizeof def;
  return volley_battle_load(&source, &def, battle);
}

std::uint64_t rules_hash_of(const CScenario& scenario) {
  std::uint64_t hash = 0;
  must(volley_scenario_rules_hash(scenario.get(), &hash));
  return hash;
}

}  // namespace

TEST(CApiSaves, ALoadedBattleCarriesOnWithItsQueuedCommandsAndItsScenario) {
  const CBattle first;
  first.step(300);
  static_cast<void>(first.drain());
  must(volley_battle_command(first.get(), "{ action = 'face', unit = 'battery', heading = 20 }"));
  volley_battle* loaded = nullptr;
  must(load_bytes(saved_bytes(first), &loaded, {.backend = "scalar", .threads = 1}));
  const CBattle second(loaded);
  EXPECT_EQ(second.hash(), first.hash());
  EXPECT_STREQ(second.summary().backend, "scalar");
  first.step();
  second.step();
  EXPECT_EQ(second.hash(), first.hash());
  EXPECT_EQ(second.drain().size(), first.drain().size());

  volley_scenario* scenario = nullptr;
  must(volley_battle_scenario(second.get(), &scenario));
  EXPECT_EQ(rules_hash_of({scenario, volley_scenario_destroy}), rules_hash_of(load_c()));
}

TEST(CApiSaves, ADurationReplacesTheScenarios) {
  volley_battle* loaded = nullptr;
  must(load_bytes(saved_bytes(CBattle()), &loaded, {.threads = 1}, 2));
  const CBattle battle(loaded);
  battle.step();
  EXPECT_EQ(battle.summary().ticks, 60U);
}

TEST(CApiSaves, ASnapshotRestoresIntoAnyBattleWithTheSameRules) {
  const CBattle first;
  const CBattle second;
  first.step(300);
  must(volley_battle_restore(second.get(), first.snapshot().get()));
  first.step();
  second.step();
  EXPECT_EQ(second.hash(), first.hash());
}

TEST(CApiSaves, FaultsAreNamedAndMakeNoBattle) {
  const CBattle battle;
  const std::string bytes = saved_bytes(battle);
  std::string flipped = bytes;
  flipped[bytes.size() / 2] = static_cast<char>(~flipped[bytes.size() / 2]);
  volley_battle* loaded = battle.get();
  for (const std::string& bad :
       {std::string(), std::string("duration = 5"), bytes.substr(0, bytes.size() - 1), flipped}) {
    EXPECT_TRUE(failed(load_bytes(bad, &loaded), VOLLEY_BAD_INPUT, "slot 1"));
    EXPECT_EQ(loaded, nullptr);
  }
  EXPECT_TRUE(failed(load_bytes(bytes, &loaded, {.threads = 1, .use_seed = true, .seed = 2}),
                     VOLLEY_BAD_INPUT, "seed 1"));
  EXPECT_EQ(load_bytes(bytes, &loaded, {.threads = 1}, -1), VOLLEY_BAD_INPUT);

  const volley_battle_def def{.size = sizeof def};
  const volley_load_def no_bytes{.size = sizeof no_bytes, .byte_count = 9};
  const volley_load_def no_size{};
  EXPECT_TRUE(failed(volley_battle_load(&no_bytes, &def, &loaded), VOLLEY_BAD_ARGUMENT, "source->bytes"));
  EXPECT_TRUE(failed(volley_battle_load(&no_size, &def, &loaded), VOLLEY_BAD_ARGUMENT, "size"));
  EXPECT_TRUE(failed(volley_battle_load(nullptr, &def, &loaded), VOLLEY_BAD_ARGUMENT, "source"));
  EXPECT_TRUE(failed(volley_battle_save(battle.get(), nullptr), VOLLEY_BAD_ARGUMENT, "save"));
  EXPECT_TRUE(failed(volley_save_bytes(nullptr, nullptr, nullptr), VOLLEY_BAD_ARGUMENT, "save"));
  volley_save_destroy(nullptr);
}

}  // namespace volley::test
