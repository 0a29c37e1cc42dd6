#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/program.hpp"

namespace volley::test {
namespace {

Outcome sample(const Scratch& folder, const std::vector<std::string>& more) {
  std::vector<std::string> words{"path",
                                 folder.write("s.toml", R"(
duration = 1
[weapon."a<b"]
speed = 50
path = { base = "line", wobble = "wave", amplitude = 5, wavelength = 200 }
)"),
                                 "--weapon",
                                 "a<b",
                                 "--from",
                                 "-50,0,10"};
  words.insert(words.end(), more.begin(), more.end());
  return run_volley(words);
}

}  // namespace

TEST(PathCommand, PrintsCsvFromEndToEndAndDrawsIt) {
  const Scratch folder;
  const Outcome outcome =
      sample(folder, {"--to", "50,0,10", "--samples", "3", "--svg", folder.path("p.svg")});
  const std::string start = "t,x,y,z\n0,-50,0,10\n0.5,0,";
  ASSERT_TRUE(outcome.out.starts_with(start)) << outcome.out << outcome.err;
  EXPECT_NEAR(std::stod(outcome.out.substr(start.size())), -5, 1e-5);
  EXPECT_TRUE(outcome.out.ends_with(",10\n1,50,0,10\n")) << outcome.out;
  EXPECT_NE(folder.read("p.svg").find("a&#60;b: 100 wm"), std::string::npos);
}

TEST(PathCommand, RefusesBadPointsWeaponsAndOutputs) {
  const Scratch folder;
  for (const std::vector<std::string>& bad :
       std::vector<std::vector<std::string>>{{"--to", "1"},
                                             {"--to", "1,2,nan"},
                                             {"--to", "1,2,"},
                                             {"--to", "1,2", "--samples", "1"},
                                             {"--to", "1,2", "--svg", folder.path("s.toml")}}) {
    const Outcome outcome = sample(folder, bad);
    EXPECT_EQ(outcome.status, 2) << bad.back();
    EXPECT_EQ(outcome.out, "");
  }
  const Outcome plain =
      run_volley({"path", folder.path("s.toml"), "--weapon", "shell", "--from", "0,0", "--to", "1,1"});
  EXPECT_NE(plain.err.find("no path table"), std::string::npos) << plain.err;
}

}  // namespace volley::test
