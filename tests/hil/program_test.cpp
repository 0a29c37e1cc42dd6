// `volley live`, `panel` and `bench live`, run as a user would run them.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "hil/panel/dashboard.hpp"
#include "tests/hil/devices.hpp"
#include "tests/support/program.hpp"

namespace volley::test {
namespace {

std::string range_file() { return source_path("tests/hil/range.toml"); }

nlohmann::json json_result(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

int announced_udp_port(const Process& live) {
  const std::string lead = "udp: listening on 127.0.0.1:";
  if (!eventually([&] { return has(live.err(), "live: "); })) throw std::runtime_error(live.err());
  return std::stoi(live.err().substr(live.err().find(lead) + lead.size()));
}

TEST(LiveCommand, AgreesWithRunWhenNobodyPlays) {
  const std::vector<std::string> battle = {
      range_file(), "--set", "duration=40", "--set", "raid.wave.on_call=false", "--seed", "5", "--json"};
  const auto with = [&](std::vector<std::string> words) {
    words.insert(words.end(), battle.begin(), battle.end());
    return json_result(run_volley(words));
  };
  nlohmann::json live = with({"live", "--speed", "1000", "--udp", "0", "--web", "0"});
  EXPECT_EQ(live["lateness"]["ticks"], 1200);
  EXPECT_LE(live["lateness"]["p99_ms"], live["lateness"]["max_ms"]);
  EXPECT_GT(live["interceptors"]["fired"], 0);
  live.erase("lateness");
  EXPECT_EQ(live, with({"run"}));
}

TEST(LiveCommand, NeverRunsAheadOfTheClock) {
  const hil::Time start = hil::Clock::now();
  const Outcome outcome = run_volley({"live", range_file(), "--set", "duration=1", "--speed", "2"});
  EXPECT_GE(hil::Seconds(hil::Clock::now() - start).count(), 29 / 60.0);
  EXPECT_TRUE(has(outcome.out, "over 30 ticks"));
}

TEST(LiveCommand, RecordsASessionThatReplays) {
  const Scratch scratch;
  const std::string out = scratch.path("played.h5");
  Process live({VOLLEY_PROGRAM, "live", range_file(), "--set", "duration=40", "--udp", "0", "--paused",
                "--out", out, "--json"});
  Wire player(SOCK_DGRAM, announced_udp_port(live));
  player.answer_challenge();
  player.greet();
  player.send("SUB CLOCK 100\nRAID wave\nSET FACING 12.3\nSET SWITCH salvo 1\nFLY 33 -7 10 1\nSTEP 300\n");
  player.await("CLOCK 300 ");
  player.send("SET HOLD_FIRE 1\nFIRE_SUPPORT 900 700 2\nSET JOINED 0 guns\nSTEP 30\n");
  player.await("CLOCK 330 ");
  player.send("SET HOLD_FIRE 0\nSET SPEED 1000\nSET PAUSE 0\n");
  EXPECT_EQ(player.await("END"), "END 1200");

  const nlohmann::json played = json_result(live.wait());
  EXPECT_GE(played["threats"]["launched"], 4);
  EXPECT_EQ(json_result(run_volley({"replay", out, "--json"}))["state_hash"], played["state_hash"]);
  EXPECT_NE(json_result(run_volley({"run", range_file(), "--set", "duration=40", "--json"}))["state_hash"],
            played["state_hash"]);
}

void expect_a_whole_recording_after(int signal) {
  const Scratch scratch;
  const std::string out = scratch.path("short.h5");
  Process live({VOLLEY_PROGRAM, "live", range_file(), "--udp", "0", "--paused", "--out", out, "--json"});
  Wire player(SOCK_DGRAM, announced_udp_port(live));
  player.answer_challenge();
  player.greet();
  player.send("SUB CLOCK 100\nRAID wave\nSTEP 50\n");
  player.await("CLOCK 50 ");
  live.signal(signal);
  const nlohmann::json played = json_result(live.wait());
  EXPECT_EQ(played["ticks"], 50);
  EXPECT_EQ(json_result(run_volley({"replay", out, "--json"}))["state_hash"], played["state_hash"]);
}

TEST(LiveCommand, KeepsWhatWasPlayedAfterCtrlC) { expect_a_whole_recording_after(SIGINT); }

TEST(LiveCommand, KeepsWhatWasPlayedWhenItsTerminalCloses) {
  // The tests themselves may be running under `nohup`, which the program would inherit.
  const auto before = std::signal(SIGHUP, SIG_DFL);
  expect_a_whole_recording_after(SIGHUP);
  std::signal(SIGHUP, before);
}

TEST(LiveCommand, RefusesBadOptionsAndKeepsAnOldRecording) {
  const Scratch scratch;
  const std::string old = scratch.write("old.h5", "keep");
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"--bind", "0.0.0.0", "--udp", "0"}, "needs a token"},
      {{"--bind", "::", "--web", "0"}, "needs a token"},
      {{"--serial", scratch.path("absent")}, "No such file"},
      {{"--joystick", old}, "old.h5"},
      {{"--speed", "0"}, "--speed"},
      {{"--udp", "70000"}, "--udp"},
      {{"--paused"}, "needs a device"},
  };
  for (const auto& [options, cause] : cases) {
    std::vector<std::string> words = {"env",  "-u",         "VOLLEY_TOKEN", VOLLEY_PROGRAM,
                                      "live", range_file(), "--out",        old};
    words.insert(words.end(), options.begin(), options.end());
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_TRUE(has(outcome.err, cause));
  }
  EXPECT_EQ(scratch.names(), std::vector<std::string>{"old.h5"});
  EXPECT_EQ(scratch.read("old.h5"), "keep");
}

TEST(PanelCommand, PassesLinesInAPipe) {
  Playing playing({.udp = 0, .access = {.token = "open-sesame"}, .pace = {.speed = 10}});
  const Scratch scratch;
  const Wire keyboard(scratch.path("keys"));
  const std::string port = std::to_string(playing.udp());
  EXPECT_TRUE(has(run_volley({"panel", "--udp", port, "--token", "not-the-one"}).err, "another token"));
  Process panel({"sh", "-c", R"(VOLLEY_TOKEN=open-sesame exec "$0" panel --udp "$1" < "$2")", VOLLEY_PROGRAM,
                 port, scratch.path("keys")});
  keyboard.send("SUB HOLD_FIRE\nSET HOLD_FIRE 1\n");
  ASSERT_TRUE(eventually([&] { return has(panel.out(), "HOLD_FIRE 1\n"); }));
  playing.end();
  const Outcome outcome = panel.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.out.starts_with("HOLD_FIRE 0\n") && has(outcome.out, "\nEND "));
}

TEST(PanelCommand, ShowsADashboardOnATerminal) {
  const Playing playing({.udp = 0, .pace = {.speed = 10}});
  const Scratch scratch;
  const Wire terminal(scratch.path("tty"));
  Process panel({"sh", "-c", R"(exec "$0" panel --udp "$1" < "$2" > "$2")", VOLLEY_PROGRAM,
                 std::to_string(playing.udp()), scratch.path("tty")});
  std::string screen;
  const auto shows = [&](const std::string& text) {
    return eventually([&] { return has(screen += terminal.read(), text); });
  };
  ASSERT_TRUE(shows("own_seeker"));
  terminal.send(":RAID wave\n");
  EXPECT_TRUE(shows("LINK away"));
  terminal.send("h");
  EXPECT_TRUE(shows("\x1b[7;31m HOLD FIRE "));
  terminal.send("q");
  EXPECT_TRUE(shows("\x1b[?1049l"));
  EXPECT_EQ(panel.wait().status, 0);
  EXPECT_TRUE(playing.battery().hold_fire);
}

TEST(Dashboard, TurnsKeysIntoLines) {
  hil::Dashboard dashboard;
  for (const char* line : {"HOLD_FIRE 1", "CLOCK 9 0.30 2 1", "STATUS 1 1 one", "STATUS 1 2 two"})
    dashboard.hear(line);
  std::string sent;
  for (const char key : std::string("h +\x1b[D\x1b[A\x1b[3~w:RAID qx\x7f\n")) {
    if (const auto line = dashboard.press(key)) sent += *line + ";";
  }
  EXPECT_EQ(sent, "SET HOLD_FIRE 0;SET PAUSE 0;SET SPEED 4;SET FACING 345;FLY 100 0 0 0;RAID q;");
  EXPECT_FALSE(dashboard.quit());
  EXPECT_EQ(dashboard.rows(true, 24).size(), 24);
  EXPECT_TRUE(has(dashboard.rows(true, 24)[1], "one two"));
}

TEST(Dashboard, SpellsOutItsShortFormsWhenAsked) {
  hil::Dashboard dashboard;
  for (const char* line : {"STATUS 1 1 one", "STATUS 2 1 two", "STATUS 3 1 three"}) dashboard.hear(line);
  const auto screen = [&] {
    std::string text;
    for (const std::string& row : dashboard.rows(true, 24)) text += row + "\n";
    return text;
  };
  const std::string before = screen();
  EXPECT_FALSE(dashboard.press('?'));
  for (const char* form : {"TBM", "RAM", "CM/PGM", "NCT", "UNK", "TLL", "TOF", "SDT", "TTG", "flags"})
    EXPECT_TRUE(has(screen(), std::string("\n") + form + " ")) << form;
  EXPECT_TRUE(has(screen(), "last chance to fire"));
  EXPECT_FALSE(dashboard.press('?'));
  EXPECT_EQ(screen(), before);
}

TEST(LiveBench, ReportsBothLoops) {
  nlohmann::json result =
      json_result(run_volley({"bench", "live", "--projectiles", "500", "--seconds", "0.25", "--json"}));
  EXPECT_NEAR(result["projectiles"].get<double>(), 500, 100);
  EXPECT_EQ(result["live"]["ticks"], 15);
  EXPECT_EQ(result["bare"]["ticks"], 15);
  EXPECT_GT(result["p99_ratio"], 0);
}

}  // namespace
}  // namespace volley::test
