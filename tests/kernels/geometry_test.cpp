// Sweeps, terrain and grids, each against a slow and obvious way of getting the same answer.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "kernels/collide.hpp"
#include "kernels/slot_table.hpp"

namespace volley::kernels {

class Geometry : public ::testing::Test {
 protected:
  float draw(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }
  Vec3 point(float low, float high) { return {draw(-50, 250), draw(-50, 250), draw(low, high)}; }

  GroundStore rough_ground() {
    auto heights = std::make_shared<std::vector<float>>();
    for (int i = 0; i < 9 * 13; ++i) heights->push_back(draw(-10, 40));
    return {heights, 9, 200, 200, 0};
  }

  std::mt19937 random_{5};
};

TEST_F(Geometry, TerrainQueriesAgreeWithFineSampling) {
  const GroundStore store = rough_ground();
  const GroundView& ground = store.view();
  constexpr int samples = 1500;
  int blocked = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Vec3 from = point(0, 60);
    Vec3 to = point(-5, 60);
    from.z += ground.surface(from.x, from.y) / 2 + 20;
    if (trial % 5 == 0) to.x = from.x;
    if (trial % 7 == 0) to.y = from.y;
    float most = -1e9F;
    float first = no_contact;
    for (int i = 0; i <= samples; ++i) {
      const Vec3 at = between(from, to, static_cast<float>(i) / samples);
      const float excess = ground.surface(at.x, at.y) - at.z;
      most = std::max(most, excess);
      if (excess > 0) first = std::min(first, static_cast<float>(i) / samples);
    }
    const float exact = intrusion(ground, from, to);
    ASSERT_GE(exact, most - 0.01F) << trial;
    ASSERT_LE(exact, most + 0.5F) << trial;
    if (std::abs(most) < 0.5F) continue;
    blocked += most > 0 ? 1 : 0;
    ASSERT_NEAR(ground_contact(ground, from, to), first, 1.5F / samples) << trial;
    if (to.z > 0) {
      ASSERT_EQ(in_sight(ground, from, to), most < 0) << trial;
    }
  }
  EXPECT_GT(blocked, 50);
}

TEST_F(Geometry, NoSlopeIsSteeperThanTheStatedBound) {
  const GroundStore store = rough_ground();
  const GroundView& ground = store.view();
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 a = point(0, 0);
    const Vec3 b = a + Vec3{draw(-3, 3), draw(-3, 3), 0};
    ASSERT_LE(ground.surface(a.x, a.y) - ground.surface(b.x, b.y), ground.steepest * distance(a, b) + 1e-3F);
    ASSERT_LE(ground.surface(a.x, a.y), ground.top);
  }
}

TEST_F(Geometry, ASweptApproachEntersAtTheRadius) {
  // From 10 away, 20 long, passing 3 to one side: a sphere of 5 is entered 4 before the nearest point.
  const Approach pass({-10, 3, 0}, {10, 3, 0});
  EXPECT_FLOAT_EQ(pass.least_distance(), 3);
  EXPECT_FLOAT_EQ(pass.entry(5), 0.3F);
  EXPECT_EQ(pass.entry(2.9F), no_contact);
  EXPECT_EQ(Approach({1, 0, 0}, {1, 0, 0}).entry(2), 0);
  EXPECT_EQ(Approach({6, 0, 0}, {20, 0, 0}).entry(5), no_contact);
}

TEST_F(Geometry, AGridFindsEveryDiscThatTouchesAndFewOthers) {
  std::vector<Disc> discs;
  discs.reserve(500);
  for (int i = 0; i < 500; ++i)
    discs.push_back({draw(0, 1000), draw(0, 1000), i % 10 == 0 ? -1 : draw(0, 20)});
  std::vector<std::uint32_t> table;
  const Grid grid = build_grid(discs, 64, table);
  std::size_t offered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Disc query{draw(-100, 1100), draw(-100, 1100), draw(0, 40)};
    std::set<std::uint32_t> found;
    grid.each_near(table.data(), query, [&](std::uint32_t index) { found.insert(index); });
    offered += found.size();
    for (std::uint32_t i = 0; i < discs.size(); ++i) {
      const bool touches =
          std::hypot(discs[i].x - query.x, discs[i].y - query.y) <= discs[i].radius + query.radius;
      if (discs[i].radius < 0 || touches) {
        ASSERT_EQ(found.contains(i), discs[i].radius >= 0);
      }
    }
  }
  EXPECT_LT(offered, 200 * discs.size() / 20);
}

TEST_F(Geometry, SlotsAreNeverSharedAndBlocksHoldOneProfile) {
  SlotTable table;
  std::vector<std::pair<Slot, std::uint32_t>> held;
  for (int step = 0; step < 6000; ++step) {
    if (held.size() > 600 || (!held.empty() && random_() % 5 < 2)) {
      std::swap(held[random_() % held.size()], held.back());
      table.give_back(held.back().first);
      held.pop_back();
    } else {
      const auto profile = static_cast<std::uint32_t>(step / 1000 + random_() % 2);
      held.emplace_back(table.take(profile), profile);
    }
  }
  std::vector<BlockEdit> edits;
  table.drain_edits(edits);
  std::vector<Block> blocks(table.block_count());
  for (const BlockEdit& edit : edits) blocks[edit.index] = edit.block;
  std::set<Slot> distinct;
  for (const auto& [slot, profile] : held) {
    EXPECT_TRUE(distinct.insert(slot).second);
    EXPECT_EQ(blocks[slot / block_size].profile, profile);
    EXPECT_LT(slot % block_size, blocks[slot / block_size].used);
  }
  EXPECT_EQ(table.live(), held.size());
}

}  // namespace volley::kernels
