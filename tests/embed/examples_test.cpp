#include "tests/embed/examples.hpp"

namespace volley::test {
namespace {

TEST(Examples, RollbackEndsWhereTheFirstFightDid) {
  const std::string output = output_of_example("rollback");
  const std::string hash = raid_hash() + "\n";
  EXPECT_TRUE(holds(output, hash + "holding fire: 0 intercepted, 4 impacts"));
  EXPECT_TRUE(output.ends_with(hash)) << output;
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
