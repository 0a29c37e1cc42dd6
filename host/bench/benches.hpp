// The benchmarks of `volley bench`. Each prints its figures, as text or as one JSON object, and throws if
// the two things that it compares did not do the same work.
#pragma once

#include <string>

#include "volley/engine_options.hpp"

namespace volley::bench {

struct BattleBenchOptions {
  std::string scene;     ///< One of battle_scenes(), or empty for all of them.
  double scale = 1;      ///< Multiplies each scene's sizes.
  EngineOptions engine;  ///< Its `threads` are compared with one thread.
  bool json = false;
};
void bench_battle(const BattleBenchOptions& options);

/// `projectiles` is the smaller of two sizes, and `target` is a back end such as simd:AVX2.
void bench_flight(int projectiles, const std::string& target, bool json);
void bench_tick(int projectiles, const std::string& target, bool json);

/// Each battle is fought `repeats` times, and each tick's quickest counts.
void bench_decide(int repeats, bool json);

struct DeviceBenchOptions {
  std::string backend = "thrust-host";
  double scale = 1;  ///< Multiplies each scene's size.
  bool json = false;
};
void bench_device(const DeviceBenchOptions& options);

struct SizedOptions {
  EngineOptions engine;
  int size = 0;  ///< Runs for bench_study, and projectiles for bench_record.
  bool json = false;
};
void bench_study(const SizedOptions& options);
void bench_record(const SizedOptions& options);

struct LiveBenchOptions {
  int projectiles = 10'000;
  double seconds = 10;  ///< For the battle, and as long again for a bare sleep loop.
  EngineOptions engine;
  bool json = false;
};
void bench_live(const LiveBenchOptions& options);

}  // namespace volley::bench
