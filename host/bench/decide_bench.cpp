// volley bench decide: how the networks' decision time grows with the battle.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "host/bench/benches.hpp"
#include "volley/battle.hpp"

namespace volley::bench {
namespace {

constexpr int base_batteries = 4;
constexpr int threats_per_battery = 60;
constexpr float base_width = 1500;
constexpr int growth_factor = 10;
constexpr int growth_target = 15;

/// One network of batteries in rows across the map, each with a depot and a raid of its own.
Scenario decide_battle(int batteries, int rows, float width) {
  std::string text = fmt::format(
      "duration = 80\n[world]\nsize = [{}, 1500]\n[weapon.direct]\nextends = 'cruise'\nroute = 'direct'\n",
      width);
  const int columns = batteries / rows;
  for (int battery = 0; battery < batteries; ++battery) {
    const float x = width * (static_cast<float>(battery % columns) + 0.5F) / static_cast<float>(columns);
    const int y = 200 + 100 * (battery / columns);
    text += fmt::format("[[unit]]\ntype = 'sam_battery'\nposition = [{}, {}]\n", x, y);
    text += fmt::format("[[unit]]\nname = 'd{}'\ntype = 'depot'\nposition = [{}, {}]\n", battery, x + 40,
                        y - 100);
    for (const char* weapon : {"direct", "ballistic_short"}) {
      text += fmt::format(
          "[[raid]]\nweapon = '{}'\ncount = {}\nfrom = [{}, {}]\ntarget = 'd{}'\ninterval = 0.7\nspread = "
          "150\n",
          weapon, threats_per_battery / 2, x, y + 1200, battery);
    }
  }
  // Nothing is destroyed, so both battles keep all their batteries to the end.
  return Scenario::parse(text, {"type.sam_battery.mitigation=100", "weapon.direct.potency=1",
                                "weapon.ballistic_short.potency=1"});
}

/// The least time that each tick has taken over the repeats. A battle repeats exactly, so any more than that
/// was other work on the machine.
struct DecideTiming {
  std::vector<double> decide_ticks;
  std::vector<double> sense_ticks;
  double decide = 0;
  double sense = 0;
  std::uint64_t fired = 0;
};

void time_decisions(const Scenario& scenario, DecideTiming& timing) {
  timing.decide_ticks.resize(scenario.ticks(), 1e30);
  timing.sense_ticks.resize(scenario.ticks(), 1e30);
  timing.decide = timing.sense = 0;
  Battle battle(scenario, {.backend = "simd", .threads = 1, .events = false, .timed = true});
  for (std::uint32_t tick = 0; tick < scenario.ticks(); ++tick) {
    const Costs before = battle.costs();
    battle.step();
    const Costs after = battle.costs();
    const auto least = [&](Stage stage, double& so_far) {
      const auto index = static_cast<std::size_t>(stage);
      return so_far = std::min(so_far, after.seconds[index] - before.seconds[index]);
    };
    timing.decide += least(Stage::decide, timing.decide_ticks[tick]);
    timing.sense += least(Stage::sense, timing.sense_ticks[tick]);
  }
  timing.fired = battle.interceptors().fired;
}

struct DecideLayout {
  const char* name;
  DecideTiming small;
  DecideTiming large;

  [[nodiscard]] double growth() const { return large.decide / small.decide; }
};

DecideLayout time_layout(const char* name, int rows, float large_width, int repeats) {
  const Scenario small = decide_battle(base_batteries, rows, base_width);
  const Scenario large = decide_battle(base_batteries * growth_factor, rows, large_width);
  DecideLayout layout{name};
  for (int repeat = 0; repeat < repeats; ++repeat) {
    time_decisions(small, layout.small);
    time_decisions(large, layout.large);
  }
  return layout;
}

}  // namespace

void bench_decide(int repeats, bool json) {
  const std::array layouts{time_layout("wider_map", 1, base_width * growth_factor, repeats),
                           time_layout("same_map", 1, base_width, repeats),
                           time_layout("in_depth", 4, base_width, repeats)};
  double growth = 0;
  for (const DecideLayout& layout : layouts) growth = std::max(growth, layout.growth());
  if (json) {
    std::string members;
    for (const DecideLayout& layout : layouts) {
      members += fmt::format(
          R"(,"{}":{{"growth_10x":{:.3f},"decide_seconds":[{:.6f},{:.6f}],"sense_seconds":[{:.6f},{:.6f}],"fired":[{},{}]}})",
          layout.name, layout.growth(), layout.small.decide, layout.large.decide, layout.small.sense,
          layout.large.sense, layout.small.fired, layout.large.fired);
    }
    fmt::print("{{\"growth_10x\":{:.3f},\"batteries\":[{},{}],\"threats\":[{},{}]{}}}\n", growth,
               base_batteries, base_batteries * growth_factor, base_batteries * threats_per_battery,
               base_batteries * growth_factor * threats_per_battery, members);
    return;
  }
  fmt::print(
      "{} batteries against {} threats, then {} times each; each tick's least of {} runs, one thread\n",
      base_batteries, base_batteries * threats_per_battery, growth_factor, repeats);
  for (const DecideLayout& layout : layouts) {
    fmt::print(
        "{:<11} decide {:6.2f} -> {:7.2f} ms ({:4.1f}x)   sense {:6.2f} -> {:7.2f} ms   fired {} -> {}\n",
        layout.name, layout.small.decide * 1e3, layout.large.decide * 1e3, layout.growth(),
        layout.small.sense * 1e3, layout.large.sense * 1e3, layout.small.fired, layout.large.fired);
  }
  fmt::print("growth {:.1f}x; the target is at most {}x\n", growth, growth_target);
}

}  // namespace volley::bench
