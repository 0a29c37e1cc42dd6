// The C++ API: fights a scenario, then rolls back to ask what holding fire would have cost.
#include <cinttypes>
#include <cstdio>
#include <exception>

#include <volley/battle.hpp>

namespace {

void finish(volley::Battle& battle, const char* title) {
  int impacts = 0;
  while (!battle.done()) {
    battle.step();
    for (const volley::Event& event : battle.events()) {
      if (event.kind == volley::EventKind::impact) ++impacts;
    }
  }
  const volley::Summary summary = battle.summary();
  std::printf("%s: %" PRIu64 " intercepted, %d impacts, hash %016" PRIx64 "\n", title,
              summary.threats.intercepted, impacts, summary.state_hash);
}

void compare(const char* path) {
  volley::Battle battle(volley::Scenario::load(path));
  while (!battle.done() && battle.threats().launched == 0) battle.step();

  const volley::ProjectileColumns columns = battle.projectiles();
  for (std::size_t row = 0; row < columns.id.size(); ++row) {
    if (columns.id[row] == 0) continue;
    std::printf("projectile %" PRIu32 " is away from %.0f, %.0f\n", columns.id[row], columns.x[row],
                columns.y[row]);
  }

  const volley::Snapshot first_launch = battle.snapshot();
  finish(battle, "as written");

  battle.restore(first_launch);
  battle.command({.action = volley::Action::hold_fire});
  finish(battle, "holding fire");

  battle.restore(first_launch);
  finish(battle, "as written again");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: example_rollback SCENARIO.toml\n", stderr);
    return 2;
  }
  try {
    compare(argv[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
