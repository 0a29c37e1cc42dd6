#pragma once

#include "host/record/recorder.hpp"
#include "host/record/recording.hpp"
#include "tests/support/battles.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {

/// Records the rest of a battle.
inline void record_to_end(Battle& battle, const std::string& path) {
  record::Recorder recorder(path, battle);
  while (!battle.done()) {
    battle.step();
    recorder.after_step();
  }
  recorder.finish();
}

/// The battle of awkward_names.toml, recorded in a scratch folder.
struct RecordedBattle {
  Scratch scratch;
  std::string scenario = source_path("tests/analysis/awkward_names.toml");
  std::string path = scratch.path("run.h5");

  explicit RecordedBattle(const std::vector<std::string>& overrides = {}) {
    Battle battle(Scenario::load(scenario, overrides), on("simd"));
    record_to_end(battle, path);
  }
};

}  // namespace volley::test
