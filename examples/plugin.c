// The C API: a game drives its own tank through a battle, and reads what to draw each frame.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <volley/volley.h>

static void check(volley_status status) {
  if (status == VOLLEY_OK) return;
  fprintf(stderr, "%s\n", volley_last_error());
  exit(EXIT_FAILURE);
}

static void drive_tank(volley_battle* battle, double time) {
  const float speed = 8;
  const volley_place_def place = {.size = sizeof place,
                                  .name = "player",
                                  .position = {600 + speed * (float)time, 100, 0},
                                  .velocity = {speed, 0, 0},
                                  .heading = 90,
                                  .on_ground = true};
  check(volley_battle_place(battle, &place));
}

// A game would draw each live row at x[row], y[row], z[row].
static size_t count_projectiles(const volley_battle* battle) {
  volley_columns columns;
  check(volley_battle_columns(battle, &columns));
  size_t live = 0;
  for (size_t row = 0; row < columns.rows; ++row) live += columns.id[row] != 0;
  return live;
}

static void show_explosions(volley_battle* battle) {
  volley_event events[64];
  size_t count = 0;
  do {
    check(volley_battle_drain(battle, events, sizeof events / sizeof *events, &count));
    for (const volley_event* event = events; event < events + count; ++event) {
      if (event->kind != VOLLEY_EVENT_INTERCEPT && event->kind != VOLLEY_EVENT_IMPACT) continue;
      printf("%5.1f s  %s at %.0f, %.0f\n", event->time, event->kind_name, event->position.x,
             event->position.y);
    }
  } while (count > 0);
}

static void play(volley_battle* battle) {
  const volley_spawn_def tank = {
      .size = sizeof tank, .name = "player", .type = "tank", .position = {600, 100, 0}, .on_ground = true};
  check(volley_battle_spawn(battle, &tank));

  volley_summary summary = {0};
  size_t most = 0;
  while (!summary.done) {
    drive_tank(battle, summary.time);
    check(volley_battle_step(battle, 1));
    const size_t live = count_projectiles(battle);
    if (live > most) most = live;
    show_explosions(battle);
    check(volley_battle_summary(battle, &summary));
  }

  uint64_t hash = 0;
  check(volley_battle_hash(battle, &hash));
  printf("%" PRIu64 " threats launched, at most %zu projectiles in the air, hash %016" PRIx64 "\n",
         summary.threats_launched, most, hash);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: example_plugin SCENARIO.toml\n", stderr);
    return 2;
  }
  const volley_scenario_def source = {.size = sizeof source, .path = argv[1]};
  volley_scenario* scenario = NULL;
  check(volley_scenario_load(&source, &scenario));

  const volley_battle_def options = {.size = sizeof options, .threads = 1};
  volley_battle* battle = NULL;
  check(volley_battle_create(scenario, &options, &battle));
  play(battle);

  volley_battle_destroy(battle);
  volley_scenario_destroy(scenario);
  return 0;
}
