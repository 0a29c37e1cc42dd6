// volley bench device: what the device pipeline sends and waits for, and what the host cannot share out.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "host/battle/engine.hpp"
#include "host/bench/battle_scenes.hpp"
#include "host/bench/benches.hpp"
#include "host/bench/steady_raid.hpp"

namespace volley::bench {
namespace {

/// The engine is told that it has this many cores, so that it shares out what it would on a GPU's host.
constexpr int supposed_cores = 16;

constexpr std::string_view saturation_battle = R"(
duration = 40
weapon.direct = { extends = "cruise", route = "direct" }
unit = [{ name = "depot", type = "depot", position = [750, 200] }, { type = "sam_battery", position = [750, 300] }]
raid = [{ weapon = "direct", count = 32, from = [750, 1400], spread = 100, target = "depot", interval = 0.5 }]
)";

constexpr std::string_view dogfight_battle = R"(
duration = 20
unit = [
  { type = "fighter", position = [600, 60, 180] },
  { type = "fighter", position = [950, 40, 240] },
  { type = "fighter", team = "red", position = [550, 1440, 220], heading = 180 },
  { type = "fighter", team = "red", position = [900, 1460, 160], heading = 180 },
]
)";

struct DeviceScene {
  const char* name;
  std::vector<Run> runs;
  std::uint32_t first_tick = 0;  ///< Those before it are not counted.
};

/// Means for one tick, but for the counts of ticks.
struct DeviceFigures {
  double launches = 0;
  double copies = 0;
  double waits = 0;
  double bytes_to_host = 0;
  double bytes_to_device = 0;
  double ticks = 0;
  double ticks_outgrown = 0;
  double most_waits = 0;  ///< In any other tick.
  double host_ms = 0;
  double serial_ms = 0;
  double simd_ms = 0;  ///< The whole tick on one thread.

  [[nodiscard]] double serial_share() const { return serial_ms / host_ms; }
  /// How many cores' worth of `simd` a GPU that took no time would match, with the supposed cores beside it.
  [[nodiscard]] double ceiling() const {
    return simd_ms / (serial_ms + (host_ms - serial_ms) / supposed_cores);
  }
};

template <class Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void count_tick(DeviceFigures& totals, const kernels::Traffic& before, const kernels::Traffic& after) {
  const auto rise = [&](std::uint64_t kernels::Traffic::* count) {
    return static_cast<double>(after.*count - before.*count);
  };
  totals.launches += rise(&kernels::Traffic::launches);
  totals.copies += rise(&kernels::Traffic::copies);
  totals.waits += rise(&kernels::Traffic::waits);
  totals.bytes_to_host += rise(&kernels::Traffic::bytes_to_host);
  totals.bytes_to_device += rise(&kernels::Traffic::bytes_to_device);
  totals.host_ms -= 1e3 * (after.seconds_waited - before.seconds_waited);
  ++totals.ticks;
  if (after.outgrown > before.outgrown) {
    ++totals.ticks_outgrown;
  } else {
    totals.most_waits = std::max(totals.most_waits, rise(&kernels::Traffic::waits));
  }
}

/// Every task runs on this thread, so the time inside the scheduler is the work that could be shared.
DeviceFigures measure_device(const DeviceScene& scene, const std::string& backend) {
  const battle::Engine* started = nullptr;
  double shared_ms = 0;
  const auto scheduler = [&](std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
    const double spent = milliseconds_for([&] {
      for (std::uint32_t i = 0; i < count; ++i) task(i);
    });
    if (started != nullptr && !started->traffic().waiting) shared_ms += spent;
  };
  battle::Engine device(
      scene.runs, {.backend = backend, .threads = supposed_cores, .events = false, .scheduler = scheduler});
  battle::Engine simd(scene.runs, {.backend = "simd", .threads = 1, .events = false});
  for (std::uint32_t tick = 0; tick < scene.first_tick; ++tick) {
    device.step();
    simd.step();
  }
  started = &device;
  DeviceFigures f;
  // They take turns, so that both see the same machine.
  constexpr int ticks_a_turn = 30;
  while (!device.done()) {
    for (int tick = 0; tick < ticks_a_turn && !device.done(); ++tick) {
      const kernels::Traffic before = device.traffic();
      f.host_ms += milliseconds_for([&] { device.step(); });
      count_tick(f, before, device.traffic());
    }
    f.simd_ms += milliseconds_for([&] {
      for (int tick = 0; tick < ticks_a_turn; ++tick) simd.step();
    });
  }
  f.serial_ms = f.host_ms - shared_ms;
  for (std::size_t run = 0; run < scene.runs.size(); ++run) {
    if (device.hash(run) != simd.hash(run))
      throw std::runtime_error(fmt::format("{} and simd disagree in the scene {}", backend, scene.name));
  }
  for (double* total : {&f.launches, &f.copies, &f.waits, &f.bytes_to_host, &f.bytes_to_device, &f.host_ms,
                        &f.serial_ms, &f.simd_ms})
    *total /= f.ticks;
  return f;
}

std::vector<DeviceScene> device_scenes(double scale) {
  const auto scaled = [&](double size, int least) { return std::max(static_cast<int>(size * scale), least); };
  const auto alone = [](const char* name, const Scenario& scenario, int warm_up) {
    return DeviceScene{
        name, {{scenario, scenario.seed()}}, static_cast<std::uint32_t>(warm_up * scenario.tick_rate())};
  };
  const auto batch = [&](const char* name, std::string_view text) {
    DeviceScene scene{name, {}};
    const Scenario scenario = Scenario::parse(text);
    while (std::ssize(scene.runs) < scaled(2048, 2)) scene.runs.push_back({scenario, scene.runs.size()});
    return scene;
  };
  const BattleScene& armies = battle_scene("armies");
  return {alone("raid", steady_raid(scaled(100'000, 100)), steady_raid_warm_up),
          alone("armies", armies.build(scaled(10'000, least_scene_size)), armies.warm_up),
          batch("saturation", saturation_battle), batch("dogfight", dogfight_battle)};
}

struct DeviceRow {
  const char* key;
  const char* label;
  int digits;
  std::function<double(const DeviceFigures&)> value;
};

std::vector<DeviceRow> device_rows() {
  using F = DeviceFigures;
  return {{"launches", "kernel launches", 1, &F::launches},
          {"copies", "copies and fills", 1, &F::copies},
          {"bytes_to_host", "bytes to the host", 0, &F::bytes_to_host},
          {"bytes_to_device", "bytes to the device", 0, &F::bytes_to_device},
          {"waits", "waits", 2, &F::waits},
          {"ticks", "ticks counted", 0, &F::ticks},
          {"ticks_outgrown", "  that enlarged a buffer", 0, &F::ticks_outgrown},
          {"most_waits", "  most waits in any other", 0, &F::most_waits},
          {"simd_ms", "simd on one thread, ms", 3, &F::simd_ms},
          {"host_ms", "host's work, ms", 3, &F::host_ms},
          {"serial_ms", "  on one thread only, ms", 3, &F::serial_ms},
          {"serial_share", "host's serial share", 3, &F::serial_share},
          {"ceiling", "ceiling, in cores of simd", 1, &F::ceiling}};
}

}  // namespace

void bench_device(const DeviceBenchOptions& options) {
  if (!kernels::is_device_name(options.backend))
    throw InputError("--backend: this benchmark takes thrust-host or cuda");
  const std::vector<DeviceScene> chosen = device_scenes(options.scale);
  std::vector<DeviceFigures> figures;
  figures.reserve(chosen.size());
  for (const DeviceScene& scene : chosen) figures.push_back(measure_device(scene, options.backend));

  if (options.json) {
    fmt::print(R"({{"cores":{},"scenes":[)", supposed_cores);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      fmt::print(R"({}{{"name":"{}","battles":{})", i > 0 ? "," : "", chosen[i].name, chosen[i].runs.size());
      for (const DeviceRow& row : device_rows())
        fmt::print(R"(,"{}":{:.{}f})", row.key, row.value(figures[i]), row.digits);
      fmt::print("}}");
    }
    fmt::print("]}}\n");
    return;
  }
  fmt::print("{:<28}", options.backend + ", for each tick");
  for (const DeviceScene& scene : chosen) fmt::print("{:>12}", scene.name);
  fmt::print("\n  {:<26}", "battles");
  for (const DeviceScene& scene : chosen) fmt::print("{:>12}", scene.runs.size());
  for (const DeviceRow& row : device_rows()) {
    fmt::print("\n  {:<26}", row.label);
    for (const DeviceFigures& f : figures) fmt::print("{:>12.{}f}", row.value(f), row.digits);
  }
  fmt::print("\nThe ceiling is for a GPU that takes no time, on a host with {} cores.\n", supposed_cores);
}

}  // namespace volley::bench
