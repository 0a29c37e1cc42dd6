// The tables with layouts of their own, against the standard containers.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "host/state/archive.hpp"
#include "host/state/shot_table.hpp"

namespace volley::state {
namespace {

TEST(ShotTable, AgreesWithTheStandardMap) {
  std::mt19937 random(5);
  ShotTable table;
  std::map<Id, Id> expected;
  Id next = 1;
  for (int round = 0; round < 20'000; ++round) {
    // It fills and empties in turn, and the ids sometimes leap.
    if (expected.empty() || random() % 10 < (round / 1500 % 2 == 0 ? 7U : 2U)) {
      next += random() % 50 == 0 ? random() % 2000 + 1 : 1;
      table.add({.id = next, .shooter = expected[next] = random()});
    } else {
      const auto ended =
          random() % 2 == 0 ? expected.begin() : expected.lower_bound(random() % expected.rbegin()->first);
      table.remove(ended->first);
      expected.erase(ended);
    }
    const Id asked = next + 5 - random() % std::min(next + 6, 300U);
    const ShotRow* found = table.find(asked);
    ASSERT_EQ(found != nullptr ? found->shooter : 0, expected.contains(asked) ? expected[asked] : 0);
    ASSERT_EQ(table.size(), expected.size());
    if (round % 500 != 0) continue;
    std::vector<std::pair<const Id, Id>> listed;
    table.each([&](const ShotRow& row) { listed.emplace_back(row.id, row.shooter); });
    ASSERT_TRUE(std::ranges::equal(listed, expected));
  }
}

TEST(Archive, CopiesShareTheirPastAndNotTheirFuture) {
  Archive<int> first;
  for (int i = 0; i < 200; ++i) first.push_back(i);
  Archive<int> second = first;
  for (int i = 200; i < 400; ++i) {
    first.push_back(i);
    second.push_back(-i);
  }
  EXPECT_EQ(first.shared_with(second), 192U);
  for (int i = 0; i < 400; ++i) {
    EXPECT_EQ(first[i], i);
    EXPECT_EQ(second[i], i < 200 ? i : -i);
  }
}

}  // namespace
}  // namespace volley::state
