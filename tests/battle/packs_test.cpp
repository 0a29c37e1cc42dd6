// The simd back end refreshes aims and sifts radars' searches on packs. The scalar one takes each shot alone.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "kernels/backend.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

/// Streams of every kind of homing shot, which lose their locks, light pulses, give up, expire and hit, past
/// radars that are too small for them.
Scenario streams() {
  std::string text = R"(
duration = 14
type.drone = { domain = "air", speed = 45, radius = 2, mitigation = 100 }
type.small_post = { extends = "command_radar", radar = { range = 900, arc = 120, tracks = 6 } }
weapon.plain = { flight = "homing", speed = 110, steer_limit = 90, lift = 1, potency = 1 }
weapon.pulsed = { extends = "plain", pulse_thrust = 30, pulse_time = 1, law = "augmented" }
weapon.narrow = { extends = "plain", seeker = { kind = "radar", cone = 12, range = 900, on_lost = "search" } }
weapon.slow = { extends = "plain", speed = 40, give_up = 0.5, law = "pursuit", life = 6 }
weapon.fooled = { extends = "plain", seeker = { kind = "heat", range = 2000, decoy_chance = 0.5 } }
unit = [
  { name = "a", type = "drone", position = [700, 500, 150], route = [[1100, 500, 150], [700, 200, 300]] },
  { name = "b", type = "drone", position = [500, 600, 90], route = [[500, 0, 90]] },
  { name = "jet", type = "fighter", position = [900, 400, 200], skill = "ace" },
  { name = "post", type = "small_post", position = [750, 300] },
  { type = "small_post", position = [400, 400], heading = 30 },
]
command = [{ time = 5, action = "destroy", unit = "b" }, { time = 7, action = "destroy", unit = "post" }]
)";
  for (const auto& [weapon, target] : {std::pair{"plain", "b"},
                                       {"plain", "a"},
                                       {"pulsed", "a"},
                                       {"narrow", "a"},
                                       {"slow", "b"},
                                       {"fooled", "jet"},
                                       {"radar_hunter", "post"},
                                       {"rocket", "post"}}) {
    text += fmt::format(
        "[[raid]]\nweapon = '{}'\ntarget = '{}'\ncount = 20\ninterval = 0.1\nfrom = [750, 1100, 150]\nspread "
        "= 150\n",
        weapon, target);
  }
  return Scenario::parse(text);
}

TEST(Packs, GiveTheScalarResultOnEveryTickWithEveryInstructionSet) {
  const Scenario scenario = streams();
  Battle scalar(scenario, on("scalar"));
  std::vector<std::uint64_t> hashes;
  std::set<std::string> reasons;
  while (!scalar.done()) {
    scalar.step();
    hashes.push_back(scalar.state_hash());
    for (const Event& event : scalar.events()) reasons.insert(event.reason);
  }
  for (const char* reason : {"lost", "target_gone", "decoyed", "missed", "firm"})
    EXPECT_TRUE(reasons.contains(reason)) << reason << " is not in " << ::testing::PrintToString(reasons);
  for (const std::string& name : kernels::available_backends()) {
    if (!name.starts_with("simd:")) continue;
    Battle packed(scenario, on(name));
    for (const std::uint64_t hash : hashes) {
      packed.step();
      ASSERT_EQ(packed.state_hash(), hash) << name << ", tick " << packed.tick();
    }
  }
}

}  // namespace
}  // namespace volley::test
