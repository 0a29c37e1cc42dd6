// What many units, and many dead ones, cost. Work is counted, never timed.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "host/battle/engine.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

/// Spawns units, and destroys them in the next tick.
void lose_units(battle::Engine& engine, int first, int count, const char* type) {
  for (const Action action : {Action::spawn, Action::destroy}) {
    for (int i = first; i < first + count; ++i) {
      Command command{.action = action, .unit = fmt::format("u{}", i)};
      if (action == Action::spawn) command = {action, command.unit, "", type, "", Place{i % 100 * 9.0F, 700}};
      engine.world(0).reception().queue(command);
    }
    engine.step();
  }
}

TEST(TheDead, CostATickNothingAndASnapshotNextToNothing) {
  const volley::Run run{Scenario::parse("duration = 100\nunit = [{ type = 'tank', position = [5, 5] }]")};
  battle::Engine engine({&run, 1}, on("simd"));
  for (int wave = 0; wave < 5; ++wave) lose_units(engine, 400 * wave, 400, wave == 2 ? "helicopter" : "tank");
  while (engine.world(0).tick() < 200) engine.step();

  const battle::Core& core = engine.world(0).core;
  ASSERT_EQ(core.forces.rows(), 2001U);
  EXPECT_EQ(core.forces.moving(), 0U);
  EXPECT_EQ(core.state.gunners.size() + core.state.pilots.size() + core.state.wrecks.size(), 1U);
  for (const kernels::Tree& tree : core.forces.index().trees()) EXPECT_EQ(tree.node_count, 1U);
  const battle::Saved first = engine.snapshot();
  const battle::Saved second = engine.snapshot();
  EXPECT_EQ(first.world.units.unburied.size(), 1U);
  EXPECT_GT(first.world.units.buried.shared_with(second.world.units.buried), 1900U);
  EXPECT_GT(first.world.state.unit_names.shared_with(second.world.state.unit_names), 1900U);
}

TEST(TheDead, ComeAndGoWithSnapshotsTakenOnDifferentBranches) {
  const volley::Run run{Scenario::parse("duration = 100")};
  battle::Engine engine({&run, 1}, on("simd"));
  std::vector<std::pair<battle::Saved, std::uint64_t>> kept;
  kept.emplace_back(engine.snapshot(), engine.hash(0));
  std::mt19937 random(9);
  for (int round = 0; round < 30; ++round) {
    const auto& [snapshot, hash] = kept[random() % kept.size()];
    engine.restore(snapshot);
    ASSERT_EQ(engine.hash(0), hash) << round;
    // The same names come back on other branches, as other types.
    const auto rows = static_cast<int>(engine.world(0).core.forces.rows());
    lose_units(engine, rows, 1 + static_cast<int>(random() % 150), round % 3 == 0 ? "infantry" : "depot");
    for (auto ticks = random() % 3; ticks > 0; --ticks) engine.step();
    kept.emplace_back(engine.snapshot(), engine.hash(0));
  }
}

// The nearest enemy of each is found here by trying them all.
TEST(Gunners, InACrowdEachFiresAtTheNearestEnemyThatItCanHurt) {
  std::mt19937 random(4);
  std::string toml =
      "duration = 1\ntype.rifleman = { slots = [{ weapon = 'rifle', range = 60, against = 'ground' }] }\n"
      "weapon.rifle = { speed = 1, life = 99 }\nworld = { gravity = 0, atmosphere = 'none' }\n"
      "type.depot.radius = 0.1\n";  // Too low to be in anyone's way.
  struct Placed {
    Vec3 at;
    bool armoured;
  };
  std::vector<Placed> placed;
  for (int i = 0; i < 600; ++i) {
    const Placed& unit =
        placed.emplace_back(Placed{{random() % 80 * 9.0F, random() % 80 * 9.0F, 0}, i % 6 > 3});
    toml +=
        fmt::format("[[unit]]\ntype = '{}'\nteam = '{}'\nposition = [{}, {}]\n",
                    unit.armoured ? "depot" : "rifleman", i % 2 == 0 ? "blue" : "red", unit.at.x, unit.at.y);
  }
  std::vector<Id> fired_at(placed.size());
  for (const Event& launch : fight(toml).of(EventKind::launch)) fired_at.at(launch.unit - 1) = launch.other;
  for (std::size_t self = 0; self < placed.size(); ++self) {
    std::pair<float, Id> nearest{60.001F, 0};
    for (std::size_t other = 1 - self % 2; other < placed.size() && !placed[self].armoured; other += 2) {
      if (!placed[other].armoured)
        nearest = std::min(nearest, {distance(placed[self].at, placed[other].at), other + 1});
    }
    EXPECT_EQ(fired_at[self], nearest.second) << "unit " << self + 1;
  }
  EXPECT_GT(std::ranges::count_if(fired_at, [](Id target) { return target != 0; }), 300);
}

TEST(Gunners, InsideACloudSeeNothingAndJustOutsideItSeePastIt) {
  const auto shots_from = [](float x) {
    return fight(fmt::format("duration = 3\nworld.cloud = [{{ position = [500, 500, 0], radius = 100 }}]\n"
                             "unit = [{{ type = 'tank', position = [{}, 500] }},\n"
                             "  {{ type = 'depot', team = 'red', position = [680, 500] }}]",
                             x))
        .of(EventKind::launch)
        .size();
  };
  EXPECT_EQ(shots_from(590), 0U);
  EXPECT_EQ(shots_from(599.5F), 0U);
  EXPECT_GT(shots_from(600.5F), 0U);
}

// So many spotters try so many enemies that the targets are sifted once for them all.
TEST(Spotters, InACrowdCallFireOnlyOnEnemiesThatAreClearOfFriendsAndOfOtherMissions) {
  std::string toml = "duration = 1\n[[unit]]\ntype = 'rocket_artillery'\nposition = [0, 0]\n";
  const auto add = [&](const char* type, const char* team, int x, int y) {
    toml += fmt::format("[[unit]]\ntype = '{}'\nteam = '{}'\nposition = [{}, {}]\n", type, team, x, y);
  };
  for (int i = 0; i < 100; ++i) {
    add("spotter", "blue", 500 + i % 10 * 8, 500 + i / 10 * 8);
    add("depot", "red", 504 + i % 10 * 8, 504 + i / 10 * 8);
  }
  for (const int y : {700, 720, 780, 1200}) add("depot", "red", 540, y);
  std::vector<float> called;
  for (const Event& call : fight(toml).of(EventKind::fire_support, "spotted"))
    called.push_back(call.position.y);
  EXPECT_EQ(called, (std::vector<float>{700, 780}));
}

}  // namespace
}  // namespace volley::test
