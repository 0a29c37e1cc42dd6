// Writes a battle to an HDF5 recording while it is fought. docs/recordings.md describes the file.
#pragma once

#include <memory>
#include <string>

#include "volley/battle.hpp"

namespace volley::record {

struct RecordOptions {
  /// Frames of trajectories for each second of battle, at most one a tick. 0 chooses the rate as the battle
  /// goes: 10, or fewer while thousands of things are in flight. Events and commands are never thinned.
  double frame_rate = 0;
  /// The battle is paced by a clock, so that little is written each second. Stores it in smaller pieces.
  bool paced = false;
};

/// Make one, call after_step() after every step, then call finish(). If the battle is already under way, the
/// recording holds a save of it to start from.
/// The battle must list its events (EngineOptions::events), and must outlive the recorder without moving.
///
/// A thread of the recorder's own compresses and writes, so a paced battle waits only if that falls many
/// megabytes behind. The recorder handles its own temporary file: give it the final path. Without finish()
/// it removes what it wrote, and a file that was already at `path` stays as it was. A killed process
/// leaves a file for `volley repair`.
///
/// A path that cannot be written is an InputError. A full disk is a std::runtime_error, from any call.
class Recorder {
 public:
  Recorder(const std::string& path, const Battle& battle, const RecordOptions& options = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Records the last step. Does nothing if the battle has not advanced since the last call.
  void after_step();
  /// Adds the summary and puts the file at `path`. The battle need not have reached its end.
  void finish();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace volley::record
