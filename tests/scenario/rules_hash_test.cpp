#include <future>
#include <set>

#include "host/scenario/fingerprint.hpp"
#include "tests/scenario/reading.hpp"

namespace volley::test {

TEST(RulesHash, FollowsEveryValueAndTheGroundButNotTheLayout) {
  const Scenario plain = Scenario::parse(little_raid);
  EXPECT_EQ(Scenario::parse(std::string("# A comment.\ntick_rate = 30\n") + little_raid).rules_hash(),
            plain.rules_hash());

  std::set<std::uint64_t> hashes = {plain.rules_hash()};
  for (const char* change :
       {"duration=61", "seed=2", "raid.wave.count=9", "unit.2.health=99", "weapon.shell.speed=77"}) {
    EXPECT_TRUE(hashes.insert(Scenario::parse(little_raid, {change}).rules_hash()).second) << change;
  }
  for (const float height : {4.0F, 5.0F}) {
    EXPECT_TRUE(
        hashes.insert(Scenario::restore(plain.resolved(), {2, 2, {1, 2, 3, height}}).rules_hash()).second);
  }
}

TEST(RulesHash, ThreadsMayAskForItTogether) {
  const Scenario scenario = Scenario::parse(little_raid);
  auto other = std::async(std::launch::async, [scenario] { return scenario.rules_hash(); });
  EXPECT_EQ(scenario.rules_hash(), scenario::fingerprint(scenario.resolved(), scenario.terrain()));
  EXPECT_EQ(other.get(), scenario.rules_hash());
}

}  // namespace volley::test
