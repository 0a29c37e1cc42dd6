// The C++ half of batch_bench.py, which explains the work. Prints the seconds taken and a checksum.
#include <ctime>
#include <iostream>

#include "volley/battle.hpp"

namespace {

constexpr int turns_between_commands = 10;

void play(const volley::Scenario& scenario, std::size_t worlds, int turns, int ticks) {
  std::vector<volley::Run> runs;
  std::uint64_t seed = 0;
  while (seed < worlds) runs.push_back({scenario, seed++});
  volley::Batch batch(runs, {.threads = 1});
  std::uint64_t checksum = 0;

  const std::clock_t start = std::clock();
  for (int turn = 0; turn < turns; ++turn) {
    const volley::Command face{
        .action = volley::Action::face, .unit = "battery", .heading = static_cast<float>(turn % 20)};
    for (std::size_t run = turn % turns_between_commands; run < worlds; run += turns_between_commands)
      batch.command(run, face);
    for (int tick = 0; tick < ticks; ++tick) batch.step();
    for (std::size_t run = 0; run < worlds; ++run) {
      for (const volley::UnitView& unit : batch.units(run)) checksum += unit.health > 0 ? 1 : 0;
      if (!batch.done(run)) continue;
      checksum += batch.state_hash(run);
      batch.reset(run, seed++);
    }
  }
  const double taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  for (std::size_t run = 0; run < worlds; ++run) checksum += batch.state_hash(run);
  std::cout << taken << ' ' << checksum << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 5)
    throw volley::InputError("usage: volley_batch_bench SCENARIO WORLDS TURNS TICKS [key=value]...");
  play(volley::Scenario::load(argv[1], {argv + 5, argv + argc}), std::stoul(argv[2]), std::stoi(argv[3]),
       std::stoi(argv[4]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
