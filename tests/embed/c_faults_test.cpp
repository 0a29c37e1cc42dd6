#include <algorithm>
#include <cmath>
#include <thread>

#include "tests/embed/c_battle.hpp"

namespace volley::test {
namespace {

volley_status try_to_load(volley_scenario_def def) {
  def.size = sizeof def;
  volley_scenario* scenario = nullptr;
  const volley_status status = volley_scenario_load(&def, &scenario);
  EXPECT_EQ(scenario != nullptr, status == VOLLEY_OK);
  volley_scenario_destroy(scenario);
  return status;
}

TEST(CApiFaults, BadScenariosAndOptionsAreNamed) {
  EXPECT_TRUE(failed(try_to_load({.path = "no/such.toml"}), VOLLEY_BAD_INPUT, "no/such.toml"));
  EXPECT_TRUE(failed(try_to_load({.path = "level.toml", .text = "duration = 1\nsede = 1"}), VOLLEY_BAD_INPUT,
                     "level.toml:2"));

  const CScenario scenario = load_c();
  const CBattle other(scenario);
  volley_battle* battle = other.get();
  const volley_battle_def def{.size = sizeof def, .backend = "abacus"};
  EXPECT_TRUE(failed(volley_battle_create(scenario.get(), &def, &battle), VOLLEY_BAD_INPUT, "abacus"));
  EXPECT_EQ(battle, nullptr);
}

TEST(CApiFaults, RefusalsLeaveTheBattleAsItWas) {
  const CBattle battle;
  const CBattle untouched;
  battle.step(45);
  const volley_columns columns = battle.columns();
  const volley_id missile = *std::max_element(columns.id, columns.id + columns.rows);

  volley_place_def place{.size = sizeof place, .id = missile};
  EXPECT_TRUE(failed(volley_battle_place(battle.get(), &place), VOLLEY_REFUSED, "is a projectile"));
  place.id = 999'999;
  EXPECT_TRUE(failed(volley_battle_place(battle.get(), &place), VOLLEY_BAD_INPUT, "no unit has the id"));
  place.name = "depot";
  EXPECT_TRUE(failed(volley_battle_place(battle.get(), &place), VOLLEY_BAD_ARGUMENT, "give one of"));
  place = {.size = sizeof place, .name = "depot", .position = {NAN, 0, 0}};
  EXPECT_TRUE(failed(volley_battle_place(battle.get(), &place), VOLLEY_BAD_INPUT, "finite"));

  volley_spawn_def spawn{.size = sizeof spawn, .name = "depot", .type = "tank"};
  EXPECT_TRUE(failed(volley_battle_spawn(battle.get(), &spawn), VOLLEY_BAD_INPUT, "already"));
  spawn = {.size = sizeof spawn, .name = "mine", .type = "cruise"};
  EXPECT_TRUE(failed(volley_battle_spawn(battle.get(), &spawn), VOLLEY_BAD_INPUT, "unknown type"));
  EXPECT_TRUE(failed(volley_battle_command(battle.get(), "{ action = "), VOLLEY_BAD_INPUT, "command"));
  EXPECT_TRUE(failed(volley_battle_command(battle.get(), "{ action = 'face', heading = 3, count = 4 }"),
                     VOLLEY_BAD_INPUT, "count: means nothing"));
  const CBattle other(load_c({.text = "duration = 5"}));
  EXPECT_TRUE(
      failed(volley_battle_restore(battle.get(), other.snapshot().get()), VOLLEY_BAD_INPUT, "snapshot"));

  battle.step(15);
  untouched.step(60);
  EXPECT_EQ(battle.hash(), untouched.hash());
}

TEST(CApiFaults, UnitsThatAreQueuedToSpawnAreCheckedLikeTheRest) {
  const CBattle battle;
  volley_spawn_def spawn{.size = sizeof spawn, .name = "mine", .type = "tank"};
  ASSERT_EQ(volley_battle_spawn(battle.get(), &spawn), VOLLEY_OK);
  EXPECT_TRUE(failed(volley_battle_spawn(battle.get(), &spawn), VOLLEY_BAD_INPUT, "already"));
  EXPECT_TRUE(failed(volley_battle_command(battle.get(), "{ action = 'hover', unit = 'mine' }"),
                     VOLLEY_BAD_INPUT, "not a helicopter"));
  int accepted = 0;
  std::string name;
  for (; accepted < 100'000; ++accepted) {
    spawn.name = (name = std::to_string(accepted)).c_str();
    if (volley_battle_spawn(battle.get(), &spawn) != VOLLEY_OK) break;
  }
  EXPECT_GT(accepted, 99'900);
  EXPECT_TRUE(failed(volley_battle_spawn(battle.get(), &spawn), VOLLEY_BAD_INPUT, "limit of units"));
}

/// Calls `function` once with each of its pointer arguments null in turn.
template <std::size_t index = 0, class... Parameters>
void expect_nulls_refused(volley_status (*function)(Parameters...),
                          std::type_identity_t<std::tuple<Parameters...>> arguments) {
  if constexpr (index < sizeof...(Parameters)) {
    auto spoilt = arguments;
    if constexpr (std::is_pointer_v<std::tuple_element_t<index, decltype(spoilt)>>) {
      std::get<index>(spoilt) = nullptr;
      EXPECT_TRUE(failed(std::apply(function, spoilt), VOLLEY_BAD_ARGUMENT, "is null")) << index;
    }
    expect_nulls_refused<index + 1>(function, arguments);
  }
}

TEST(CApiFaults, EveryNullArgumentIsRefused) {
  const CScenario scenario = load_c();
  const CBattle owner(scenario);
  const CSnapshot snapshot = owner.snapshot();
  volley_battle* battle = owner.get();
  const volley_scenario_def source{.size = sizeof source, .path = raid_file};
  const volley_battle_def options{.size = sizeof options};
  const volley_spawn_def spawn{.size = sizeof spawn, .name = "mine", .type = "tank"};
  const volley_place_def place{.size = sizeof place, .name = "depot"};
  struct {
    volley_scenario* scenario;
    volley_scenario_info info;
    volley_battle* battle;
    volley_snapshot* snapshot;
    volley_summary summary;
    volley_columns columns;
    const volley_unit* units;
    volley_event event;
    std::uint64_t hash;
    std::size_t count;
  } out{};

  expect_nulls_refused(volley_scenario_load, {&source, &out.scenario});
  expect_nulls_refused(volley_scenario_describe, {scenario.get(), &out.info});
  expect_nulls_refused(volley_battle_create, {scenario.get(), &options, &out.battle});
  expect_nulls_refused(volley_battle_step, {battle, 1});
  expect_nulls_refused(volley_battle_summary, {battle, &out.summary});
  expect_nulls_refused(volley_battle_hash, {battle, &out.hash});
  expect_nulls_refused(volley_battle_command, {battle, R"({ action = "hold_fire" })"});
  expect_nulls_refused(volley_battle_spawn, {battle, &spawn});
  expect_nulls_refused(volley_battle_place, {battle, &place});
  expect_nulls_refused(volley_battle_columns, {battle, &out.columns});
  expect_nulls_refused(volley_battle_units, {battle, &out.units, &out.count});
  expect_nulls_refused(volley_battle_drain, {battle, &out.event, 1, &out.count});
  expect_nulls_refused(volley_battle_snapshot, {battle, &out.snapshot});
  expect_nulls_refused(volley_battle_restore, {battle, snapshot.get()});

  const char* no_text = nullptr;
  const volley_spawn_def nameless{.size = sizeof nameless, .type = "tank"};
  EXPECT_TRUE(failed(volley_battle_spawn(battle, &nameless), VOLLEY_BAD_ARGUMENT, "def->name"));
  EXPECT_TRUE(failed(try_to_load({}), VOLLEY_BAD_ARGUMENT, "def->path"));
  EXPECT_TRUE(failed(try_to_load({.text = "", .override_count = 1}), VOLLEY_BAD_ARGUMENT, "overrides"));
  EXPECT_TRUE(failed(try_to_load({.text = "", .overrides = &no_text, .override_count = 1}),
                     VOLLEY_BAD_ARGUMENT, "overrides[i]"));
  volley_battle_destroy(nullptr);
  volley_snapshot_destroy(nullptr);
}

TEST(CApiFaults, ALaterDefinitionPassesUnlessItUsesWhatIsNew) {
  const CBattle battle;
  struct {
    volley_place_def def;
    std::uint64_t added;
  } later{{.size = sizeof later, .name = "depot"}, 0};
  EXPECT_EQ(volley_battle_place(battle.get(), &later.def), VOLLEY_OK);
  later.added = 1;
  EXPECT_TRUE(failed(volley_battle_place(battle.get(), &later.def), VOLLEY_BAD_ARGUMENT, volley_version()));
  for (const std::size_t unset : {std::size_t{0}, SIZE_MAX}) {
    later.def.size = unset;
    EXPECT_TRUE(failed(volley_battle_place(battle.get(), &later.def), VOLLEY_BAD_ARGUMENT, "sizeof"));
  }
}

TEST(CApiFaults, EachThreadHasItsOwnErrorAndBattle) {
  const CScenario scenario = load_c();
  ASSERT_EQ(volley_battle_step(nullptr, 1), VOLLEY_BAD_ARGUMENT);
  std::array<std::uint64_t, 3> hashes{};
  std::vector<std::jthread> threads;
  threads.reserve(hashes.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    threads.emplace_back([&, i] {
      EXPECT_STREQ(volley_last_error(), "");
      const CBattle battle(scenario);
      const std::string name = "ghost" + std::to_string(i);
      const volley_place_def place{.size = sizeof place, .name = name.c_str()};
      const volley_status status = volley_battle_place(battle.get(), &place);
      battle.step(300);
      EXPECT_TRUE(failed(status, VOLLEY_BAD_INPUT, name));
      hashes[i] = battle.hash();
    });
  }
  threads.clear();
  EXPECT_STREQ(volley_last_error(), "`battle` is null");
  EXPECT_EQ(std::count(hashes.begin(), hashes.end(), hashes[0]), 3);
}

}  // namespace
}  // namespace volley::test
