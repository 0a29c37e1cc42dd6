#pragma once

#include "host/record/recorder.hpp"
#include "host/record/recording.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {

/// The battle of awkward_names.toml, recorded in a scratch folder.
struct RecordedBattle {
  Scratch scratch;
  std::string scenario = source_path("tests/analysis/awkward_names.toml");
  std::string path = scratch.path("run.h5");

  explicit RecordedBattle(const std::vector<std::string>& overrides = {}) {
    Battle battle(Scenario::load(scenario, overrides), on("simd"));
    record::Recorder recorder(path, battle);
    while (!battle.done()) {
      battle.step();
      recorder.after_step();
    }
    recorder.finish();
  }
};

}  // namespace volley::test
