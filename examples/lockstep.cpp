// A small lockstep game in two processes. The game moves its own tanks and fires their guns, and Volley does
// the rest. Only inputs and hashes cross the wire. The guest joins late from a save, each side predicts the
// other and rolls back, and at last a bug in the guest puts them out of step, which is traced to its unit and
// field.
//
//   example_lockstep [FOLDER]     leaves host.vsave and guest.vsave there, for `volley diff`
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <deque>
#include <exception>
#include <fstream>
#include <stdexcept>

#include <volley/battle.hpp>

namespace {

constexpr const char* rules = R"(
duration = 60
weapon.bolt = { speed = 150, potency = 12, life = 4 }
type.hover_tank = { radius = 4, hit_points = 400, disabled_at = 0 }
)";
constexpr std::array<const char*, 2> teams{"blue", "red"};
constexpr std::uint32_t tanks_each = 3;
constexpr std::uint32_t join_tick = 30;
constexpr std::uint32_t bug_tick = 240;
/// Ticks that an input takes to reach the other side.
constexpr std::size_t latency = 4;

struct Input {
  int steer = 0;
  int fire = 0;
  bool operator==(const Input&) const = default;
};
using Inputs = std::array<Input, 2>;

/// Stands in for a player's hands.
Input hands(std::size_t player, std::uint32_t tick) {
  return {tick / (40 + 13 * player) % 2 == 0 ? 1 : -1, tick % (17 + 6 * player) == 0 ? 1 : 0};
}

/// One tick of the game. Its tanks are the first units, blue's and then red's.
void play(volley::Battle& battle, const Inputs& inputs) {
  const std::vector<volley::UnitView> tanks(battle.units().begin(), battle.units().end());
  std::vector<volley::Placement> moves;
  for (const volley::UnitView& tank : tanks) {
    const volley::Vec3 velocity{8.0F * static_cast<float>(inputs.at(tank.team).steer), 0, 0};
    if (tank.health > 0) moves.push_back({tank.id, tank.position, velocity, tank.heading, true});
  }
  battle.place(moves);
  for (std::size_t i = 0; i < tanks.size(); ++i) {
    if (inputs.at(tanks[i].team).fire == 0) continue;
    const volley::Id opposite = tanks[(i + tanks_each) % tanks.size()].id;
    battle.fire(
        {.name = "bolt", .id = tanks[i].id, .target_id = opposite, .issuer = teams.at(tanks[i].team)});
  }
  battle.step();
}

/// One end of the connection. Both ends are one program, so values cross as they are in memory.
struct Wire {
  int socket;

  void send(const void* data, std::size_t size) const {
    if (::send(socket, data, size, MSG_NOSIGNAL) != static_cast<ssize_t>(size))
      throw std::runtime_error("the other side has gone");
  }
  void receive(void* data, std::size_t size) const {
    if (::recv(socket, data, size, MSG_WAITALL) != static_cast<ssize_t>(size))
      throw std::runtime_error("the other side has gone");
  }
  template <class T>
  [[nodiscard]] T exchange(T value) const {
    send(&value, sizeof value);
    receive(&value, sizeof value);
    return value;
  }
  void send_save(const volley::Battle& battle) const {
    const std::vector<std::byte> bytes = battle.save();
    const std::size_t size = bytes.size();
    send(&size, sizeof size);
    send(bytes.data(), size);
  }
  [[nodiscard]] volley::Battle receive_save() const {
    std::size_t size = 0;
    receive(&size, sizeof size);
    std::vector<std::byte> bytes(size);
    receive(bytes.data(), size);
    return volley::Battle::load(bytes);
  }
};

/// Plays until the two sides' hashes differ, and leaves the battle at that tick. Returns how many times it
/// rolled back.
int play_together(volley::Battle& battle, const Wire& wire, std::size_t me) {
  /// A tick that has been played with a guess at the other side's input.
  struct Guessed {
    volley::Snapshot before;
    Inputs inputs;
    std::uint64_t hash_after = 0;
  };
  const std::size_t other = 1 - me;
  const auto advance = [&](Guessed& tick) {
    tick.before = battle.snapshot();
    if (me == 1 && battle.tick() == bug_tick)
      battle.command({.action = volley::Action::set, .unit = "red_2", .health = 1});
    play(battle, tick.inputs);
    tick.hash_after = battle.state_hash();
  };
  std::deque<Guessed> unconfirmed;
  Input guess;
  int rollbacks = 0;
  while (!battle.done()) {
    Guessed& next = unconfirmed.emplace_back();
    next.inputs.at(me) = hands(me, battle.tick());
    next.inputs.at(other) = guess;
    advance(next);
    if (unconfirmed.size() <= latency) continue;

    Guessed& oldest = unconfirmed.front();
    const Input truth = wire.exchange(oldest.inputs.at(me));
    guess = {truth.steer, 0};
    if (truth != oldest.inputs.at(other)) {
      ++rollbacks;
      battle.restore(oldest.before);
      for (Guessed& again : unconfirmed) {
        again.inputs.at(other) = &again == &oldest ? truth : guess;
        advance(again);
      }
    }
    if (wire.exchange(oldest.hash_after) != oldest.hash_after) {
      battle.restore(unconfirmed[1].before);
      break;
    }
    unconfirmed.pop_front();
  }
  return rollbacks;
}

void write_save(const volley::Battle& battle, const std::string& path) {
  const std::vector<std::byte> bytes = battle.save();
  std::ofstream file(path, std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)))
    throw std::runtime_error("cannot write " + path);
}

void host(const Wire& wire, const char* folder) {
  volley::Battle battle(volley::Scenario::parse(rules));
  for (std::size_t team = 0; team < teams.size(); ++team) {
    for (std::uint32_t i = 0; i < tanks_each; ++i) {
      battle.spawn({.unit = std::string(teams.at(team)) + "_" + std::to_string(i + 1),
                    .team = teams.at(team),
                    .name = "hover_tank",
                    .to = volley::Place{
                        700 + 40.0F * static_cast<float>(i), 600 + 120.0F * static_cast<float>(team), {}}});
    }
  }
  battle.step();
  while (battle.tick() < join_tick) play(battle, {hands(0, battle.tick()), Input{}});
  wire.send_save(battle);
  std::printf("the guest joins at tick %u\n", battle.tick());

  const int rollbacks = play_together(battle, wire, 0);
  const volley::Score score = battle.score();
  std::printf("rolled back %d times; blue has done %.0f damage and red %.0f\n", rollbacks,
              score.teams[0].damage_done, score.teams[1].damage_done);
  const volley::Battle theirs = wire.receive_save();
  std::printf("out of step after tick %u\n", battle.tick() - 1);
  for (const volley::Difference& found : battle.differences(theirs)) {
    std::printf("  %s %s %s: %s here, %s there\n", found.table.c_str(), found.name.c_str(),
                found.field.c_str(), found.ours.c_str(), found.theirs.c_str());
  }
  if (folder == nullptr) return;
  write_save(battle, std::string(folder) + "/host.vsave");
  write_save(theirs, std::string(folder) + "/guest.vsave");
}

void guest(const Wire& wire) {
  volley::Battle battle = wire.receive_save();
  play_together(battle, wire, 1);
  wire.send_save(battle);
}

}  // namespace

int main(int argc, char** argv) try {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw std::runtime_error("cannot make a connection");
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start the guest");
  close(ends.at(child == 0 ? 0 : 1));
  if (child == 0) {
    guest({ends[1]});
    return 0;
  }
  host({ends[0]}, argc > 1 ? argv[1] : nullptr);
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
