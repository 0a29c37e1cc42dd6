// The space index, against trying every body.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "kernels/nearest.hpp"

namespace volley::kernels {
namespace {

struct Crowd {
  std::vector<Body> bodies;
  SpaceIndex index;
  Tasks alone;

  void add(const Vec3& at, std::uint32_t team, Sort sort = Sort::ground, std::uint32_t kind = 0) {
    bodies.push_back(Body{.previous = at,
                          .position = at,
                          .radius = 2,
                          .team = static_cast<std::uint8_t>(team),
                          .sort = sort,
                          .kind = static_cast<std::uint8_t>(kind),
                          .alive = true});
    index.add(static_cast<std::uint32_t>(bodies.size() - 1), bodies.back());
  }
  void update() { index.update(bodies, alone); }
};

bool is_wanted(const Body& body, const Wanted& wanted) {
  return body.alive && (wanted.teams >> body.team & wanted.sorts >> static_cast<int>(body.sort) & 1U) != 0;
}

TEST(SpaceIndex, AgreesWithTryingEveryBodyWhileTheyMoveAppearAndDie) {
  std::mt19937 random(7);
  // A coarse lattice makes many ties.
  const auto point = [&] { return Vec3{random() % 30 * 10.0F, random() % 30 * 10.0F, random() % 2 * 10.0F}; };
  Crowd crowd;
  for (int tick = 0; tick < 60; ++tick) {
    Movement movement;
    for (Body& body : crowd.bodies) {
      body.previous = body.position;
      // The first team stands still, so that its trees are searched with no allowance for drift.
      if (body.team != 0)
        body.position = body.position + (point() - point()) * (tick % 20 == 0 ? 0.3F : 0.002F);
      movement.note(body);
      if (body.alive && random() % 40 == 0) {
        body.alive = false;
        crowd.index.note_loss(body);
      }
    }
    for (int added = tick == 0 ? 900 : tick % 7 == 0 ? 60 : 0; added > 0; --added)
      crowd.add(point(), random() % 3, static_cast<Sort>(random() % 3), random() % 3);
    crowd.index.advance(movement, 30);
    crowd.update();

    for (int trial = 0; trial < 10; ++trial) {
      const Vec3 centre = point();
      const auto radius = static_cast<float>(random() % 150);
      const bool flat = trial % 3 == 0;
      const auto some = [&] { return static_cast<std::uint32_t>(1 + random() % 7); };
      const Wanted wanted{some(), some(), some()};
      std::vector<Neighbour> expected;
      std::set<std::uint32_t> touched;
      for (std::uint32_t row = 0; row < crowd.bodies.size(); ++row) {
        const Body& body = crowd.bodies[row];
        if (!is_wanted(body, wanted) || (wanted.kinds >> body.kind & 1U) == 0) continue;
        const Vec3 offset = flat ? level(body.position - centre) : body.position - centre;
        if (dot(offset, offset) <= radius * radius) expected.push_back({dot(offset, offset), row});
        if (lesser(distance(body.previous, centre), distance(body.position, centre)) <= radius + body.radius)
          touched.insert(row);
      }
      std::sort(expected.begin(), expected.end());
      const auto search = [&] {
        return NearestSearch(crowd.index, crowd.bodies, wanted, centre, radius, flat);
      };
      const auto odd = [](std::uint32_t row) { return row % 5 == 1; };
      const auto first = std::ranges::find_if(expected, odd, &Neighbour::row);
      ASSERT_EQ(search().first(odd), first != expected.end() ? first->row : nothing);
      ASSERT_EQ(search().any(odd), first != expected.end());
      std::array<Neighbour, 9> room;
      expected.resize(std::min(expected.size(), room.size()));
      ASSERT_TRUE(std::ranges::equal(search().several(room), expected));
      each_near(crowd.index, crowd.bodies, wanted, centre, radius, [&](std::uint32_t row) {
        EXPECT_TRUE(is_wanted(crowd.bodies[row], wanted));
        touched.erase(row);
      });
      ASSERT_TRUE(touched.empty());
    }
  }
}

/// The nodes opened as each body looks for its 16 nearest enemies. Each team stands in a block, with
/// `spacing` between neighbours.
double opened_for_each_look(int bodies, float spacing) {
  Crowd crowd;
  const int side = static_cast<int>(root(bodies / 2.0F));
  for (int i = 0; i < bodies; ++i) {
    const int row = i / 2 / side;
    crowd.add({i / 2 % side * spacing, row * spacing + 700.0F * (i % 2), 100}, i % 2);
  }
  crowd.update();
  double opened = 0;
  for (const Body& body : crowd.bodies) {
    std::array<Neighbour, 16> room;
    NearestSearch search(crowd.index, crowd.bodies, {~(1U << body.team)}, body.position, 5000);
    EXPECT_EQ(search.several(room).size(), room.size());
    opened += search.opened();
  }
  return opened / bodies;
}

TEST(SpaceIndex, AThousandBodiesDoNotExamineAllPairs) {
  for (const float spacing : {0.0F, 5.0F}) {
    const double thousand = opened_for_each_look(1000, spacing);
    EXPECT_LT(thousand * branches, 125) << "each has 500 enemies";
    EXPECT_LT(opened_for_each_look(4000, spacing), 1.5 * thousand) << "all pairs would cost 4 times as much";
  }
}

TEST(SpaceIndex, FriendsAndUnwantedKindsCostASearchNothing) {
  Crowd crowd;
  for (int i = 0; i < 4000; ++i) crowd.add({i % 63 * 2.0F, i % 61 * 2.0F, 0}, i % 2, Sort::ground, 3);
  crowd.add({500, 500, 0}, 1, Sort::ground, 0);
  crowd.update();
  NearestSearch search(crowd.index, crowd.bodies, {.teams = 2, .kinds = 1}, {60, 60, 0}, 1000);
  EXPECT_EQ(search.first([](std::uint32_t /*row*/) { return true; }), 4000U);
  EXPECT_EQ(search.opened(), 4U) << "one node on each level";
}

}  // namespace
}  // namespace volley::kernels
