// What the tests of recordings and studies share.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "host/record/recorder.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/program.hpp"

namespace volley::test {

/// Short, yet with launches, interceptions, leakers and damage, all of which depend on the seed.
inline constexpr const char* short_raid = R"(
name = "Short raid"
seed = 7
duration = 24
tick_rate = 10

[weapon.direct]
extends = "cruise"
route = "direct"

[[unit]]
name = "depot"
type = "depot"
position = [750, 200]

[[unit]]
name = "battery"
type = "sam_battery"
position = [750, 300]

[[raid]]
name = "wave"
weapon = "direct"
count = 12
from = [750, 900]
spread = 60
target = "depot"
interval = 0.2

# From behind the radar, so that something always leaks.
[[raid]]
name = "flank"
weapon = "direct"
from = [750, -200]
target = "depot"
)";

/// `before_step` may give commands.
inline Summary record_battle(const Scenario& scenario, const std::string& path,
                             const record::RecordOptions& options = {},
                             const std::function<void(Battle&)>& before_step = {}) {
  Battle battle(scenario, on("simd"));
  record::Recorder recorder(path, battle, options);
  while (!battle.done()) {
    if (before_step) before_step(battle);
    battle.step();
    recorder.after_step();
  }
  recorder.finish();
  return battle.summary();
}

/// Runs Python statements with the file open in plain h5py as `f`, and returns what they print.
inline std::string with_h5py(const std::string& path, const std::string& statements, const char* mode = "r") {
  const Outcome outcome =
      run_program({"/usr/bin/python3", "-c",
                   "import h5py, sys\nf = h5py.File(sys.argv[1], sys.argv[2])\n" + statements + "\nf.close()",
                   path, mode});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

/// Runs volley where no file may grow past `kibibytes`, which fails its writes as a full disk does.
inline Outcome run_volley_with_room(int kibibytes, std::vector<std::string> arguments) {
  const std::string script = "ulimit -f " + std::to_string(kibibytes) + " && exec \"$@\"";
  arguments.insert(arguments.begin(), {"bash", "-c", script, "bash", VOLLEY_PROGRAM});
  return run_program(std::move(arguments));
}

inline testing::AssertionResult fails_with(const Outcome& outcome, int status, const std::string& words) {
  if (outcome.status == status && outcome.err.find(words) != std::string::npos &&
      outcome.err.find("HDF5-DIAG") == std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << outcome.status << ", and on stderr: " << outcome.err;
}

}  // namespace volley::test
