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

/// Mean seconds for a whole battle.
struct DecideTiming {
  double decide = 0;
  double sense = 0;
  std::uint64_t fired = 0;
};

void time_decisions(const Scenario& scenario, int repeats, DecideTiming& timing) {
  Battle battle(scenario, {.backend = "simd", .threads = 1, .events = false, .timed = true});
  while (!battle.done()) battle.step();
  timing.decide += battle.costs().seconds[static_cast<std::size_t>(Stage::decide)] / repeats;
  timing.sense += battle.costs().seconds[static_cast<std::size_t>(Stage::sense)] / repeats;
  timing.fired = battle.interceptors().fired;
}

struct DecideLayout {
  const char* name;
  DecideTiming small;
  DecideTiming large;

  [[nodiscard]] double growth() const { return large.decide / small.decide; }
  [[nodiscard]] double sense_growth() const { return large.sense / small.sense; }
};

DecideLayout time_layout(const char* name, int rows, float large_width, int repeats) {
  const Scenario small = decide_battle(base_batteries, rows, base_width);
  const Scenario large = decide_battle(base_batteries * growth_factor, rows, large_width);
  DecideLayout layout{name};
  for (int repeat = 0; repeat < repeats; ++repeat) {
    time_decisions(small, repeats, layout.small);
    time_decisions(large, repeats, layout.large);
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
          R"(,"{}":{{"growth_10x":{:.3f},"sense_growth_10x":{:.3f},)"
          R"("decide_seconds":[{:.6f},{:.6f}],"sense_seconds":[{:.6f},{:.6f}],"fired":[{},{}]}})",
          layout.name, layout.growth(), layout.sense_growth(), layout.small.decide, layout.large.decide,
          layout.small.sense, layout.large.sense, layout.small.fired, layout.large.fired);
    }
    fmt::print("{{\"growth_10x\":{:.3f},\"batteries\":[{},{}],\"threats\":[{},{}]{}}}\n", growth,
               base_batteries, base_batteries * growth_factor, base_batteries * threats_per_battery,
               base_batteries * growth_factor * threats_per_battery, members);
    return;
  }
  fmt::print("{} batteries against {} threats, then {} times each; the mean of {} runs, one thread\n",
             base_batteries, base_batteries * threats_per_battery, growth_factor, repeats);
  for (const DecideLayout& layout : layouts) {
    fmt::print(
        "{:<11} decide {:6.2f} -> {:7.2f} ms ({:4.1f}x)   sense {:6.2f} -> {:7.2f} ms ({:4.1f}x)   fired {} "
        "-> {}\n",
        layout.name, layout.small.decide * 1e3, layout.large.decide * 1e3, layout.growth(),
        layout.small.sense * 1e3, layout.large.sense * 1e3, layout.sense_growth(), layout.small.fired,
        layout.large.fired);
  }
  fmt::print("growth {:.1f}x; the target is at most {}x\n", growth, growth_target);
}

}  // namespace volley::bench
