#include "tests/embed/examples.hpp"

namespace volley::test {
namespace {

TEST(Examples, RollbackEndsWhereTheFirstFightDid) {
  const std::string output = output_of_example("rollback");
  const std::string hash = raid_hash() + "\n";
  EXPECT_TRUE(holds(output, hash + "holding fire: 0 intercepted, 4 impacts"));
  EXPECT_TRUE(output.ends_with(hash)) << output;
}

TEST(Examples, LockstepStaysInStepUntilItsBugWhichDiffTracesToTheUnitAndField) {
  const Scratch folder;
  const std::string output = output_of({VOLLEY_BINARY_DIR "/examples/example_lockstep", folder.path("")});
  EXPECT_TRUE(holds(output, "the guest joins at tick 30\n"));
  EXPECT_TRUE(holds(output, "out of step after tick 240\n"));
  EXPECT_TRUE(holds(output, "units red_2 health: "));
  for (const char* idle : {"rolled back 0 times", "done 0 damage", "and red 0\n"})
    EXPECT_FALSE(holds(output, idle));
  const Outcome diff =
      run_program({VOLLEY_PROGRAM, "diff", folder.path("host.vsave"), folder.path("guest.vsave")});
  EXPECT_EQ(diff.status, 1);
  EXPECT_TRUE(holds(diff.out, "red_2"));
  EXPECT_TRUE(holds(diff.out, "health"));
}

TEST(Examples, PluginSeesTheRaid) {
  const std::string output = output_of_example("plugin");
  EXPECT_TRUE(holds(output, " s  intercept at "));
  EXPECT_TRUE(holds(output, "4 threats launched"));
}

TEST(Examples, FuzzyPathArrivesExactly) {
  const std::string output = output_of_example("fuzzy_path");
  EXPECT_TRUE(output.starts_with("t,x,y,z\n0,0,0,0\n")) << output;
  EXPECT_TRUE(output.ends_with("\n1,300,400,20\n")) << output;
}

}  // namespace
}  // namespace volley::test
