// The clock, the syntax of lines and the rules of access. Nothing here reads the time or opens a socket.
#include <gtest/gtest.h>

#include "hil/session/topics.hpp"
#include "tests/hil/devices.hpp"

namespace volley::hil {
namespace {

constexpr Time at_ms(int milliseconds) { return Time(std::chrono::milliseconds(milliseconds)); }

TEST(PacedClock, KeepsItsScheduleWhileItCatchesUp) {
  PacedClock clock(50, 2);
  clock.restart(at_ms(0));
  clock.start_tick(at_ms(0));
  EXPECT_EQ(clock.due(), at_ms(10));
  int back_to_back = 0;
  for (; clock.due() <= at_ms(45); ++back_to_back) clock.start_tick(at_ms(45));
  EXPECT_EQ(back_to_back, 4);
  EXPECT_EQ(clock.due(), at_ms(50));
  EXPECT_EQ(clock.slips(), 0);
  EXPECT_DOUBLE_EQ(clock.lateness().worst().count(), 0.035);
}

TEST(PacedClock, WritesOffALongStall) {
  PacedClock clock(100, 1);
  clock.restart(at_ms(0));
  clock.start_tick(at_ms(3000));
  EXPECT_EQ(clock.due(), at_ms(3010));
  EXPECT_EQ(clock.slips(), 1);
  EXPECT_DOUBLE_EQ(clock.lateness().worst().count(), 3);
}

TEST(PacedClock, ScalesWhatRemainsOfAWait) {
  PacedClock clock(1, 1);
  clock.restart(at_ms(0));
  clock.start_tick(at_ms(0));
  clock.set_speed(4, at_ms(200));
  EXPECT_EQ(clock.due(), at_ms(400));
  clock.set_speed(1, at_ms(200));
  EXPECT_EQ(clock.due(), at_ms(1000));
}

TEST(Lateness, GivesQuantilesWithinTwoPercent) {
  Lateness lateness;
  EXPECT_EQ(lateness.quantile(0.99).count(), 0);
  for (int i = 1; i <= 1000; ++i) lateness.add(Seconds(i * 1e-5));
  for (const double share : {0.5, 0.99}) {
    EXPECT_GE(lateness.quantile(share).count(), share * 0.01);
    EXPECT_LE(lateness.quantile(share).count(), share * 0.0102);
  }
  lateness.add(Seconds(1e5));
  EXPECT_EQ(lateness.quantile(1).count(), 1e5);
}

TEST(Lines, GiveTheSameCommandsAsAScenario) {
  const std::pair<const char*, const char*> cases[] = {
      {"SET HOLD_FIRE 1", R"({action = "hold_fire"})"},
      {"  set\thold_fire 0 North ", R"({action = "weapons_free", unit = "North"})"},
      {"SET HOLD_FIRE north 1", R"({action = "hold_fire", unit = "north"})"},
      {"SET FACING -22.5", R"({action = "face", heading = -22.5})"},
      {"SET RADAR 0 a", R"({action = "radar", unit = "a", on = false})"},
      {"SET JOINED 1 a", R"({action = "join", unit = "a"})"},
      {"SET JOINED 0 a", R"({action = "leave", unit = "a"})"},
      {"SET SWITCH salvo 0", R"({action = "doctrine", name = "salvo", on = false})"},
      {"RAID wave", R"({action = "raid", name = "wave"})"},
      {"FIRE_SUPPORT 10 20 3", R"({action = "fire_support", to = [10, 20], count = 3})"},
      {"FLY 100 -50 +25 0 0 a",
       R"({action = "fly", unit = "a", forward = 1, sideways = -0.5, climb = 0.25})"},
      {"FIRE_SUPPORT 10 20", R"({action = "fire_support", to = [10, 20], count = 1})"},
      {"FIRE_SUPPORT 10 20 salvo", R"({action = "fire_support", to = [10, 20]})"},
      {"MOVE 10 20 a", R"({action = "move", unit = "a", to = [10, 20]})"},
      {"ATTACK b a", R"({action = "attack", unit = "a", target = "b"})"},
      {"HOVER a", R"({action = "hover", unit = "a"})"},
      {"DECOY a", R"({action = "decoy", unit = "a"})"},
  };
  for (const auto& [line, command] : cases) {
    ASSERT_EQ(parse_line(line).verb, Verb::command) << line;
    EXPECT_EQ(format_command(parse_line(line).command), format_command(parse_command(command)));
  }
}

TEST(Lines, AreRefusedWithAReason) {
  const std::pair<std::string, const char*> cases[] = {
      {"DESTROY depot", "unknown line"},
      {"HELLO", "needs a name"},
      {"SUB TRUTH", "no such topic"},
      {"SUB TRACKS 0", "out of range"},
      {"SET GRAVITY 1", "no such setting"},
      {"SET HOLD_FIRE", "needs 0 or 1"},
      {"SET HOLD_FIRE 2", "needs 0 or 1"},
      {"SET HOLD_FIRE 1 a b", "too many values"},
      {"SET FACING nan", "out of range"},
      {"SET FACING 1,5", "needs a number"},
      {"SET FACING 1e999", "needs a number"},
      {"SET SPEED 0", "out of range"},
      {"SET JOINED 1", "needs a name"},
      {"MOVE 1 2", "needs a name"},
      {"ATTACK b", "needs a name"},
      {"CANCEL", "needs a number"},
      {"FIRE_SUPPORT 1 2 many", "needs a number"},
      {"STEP 1.5", "needs a whole number"},
      {"FLY 101 0 0 0", "out of range"},
      {"FLY 1 2 3", "needs a number"},
      {std::string("PING\0", 5), "not ASCII"},
      {"HELLO caf\xC3\xA9", "not ASCII"},
      {"PING" + std::string(56, ' '), "line too long"},
  };
  for (const auto& [line, reason] : cases) {
    EXPECT_EQ(parse_line(line).verb, Verb::bad) << line;
    EXPECT_EQ(parse_line(line).text, reason) << line;
  }
  EXPECT_EQ(parse_line("PING" + std::string(55, ' ')).verb, Verb::ping);
  EXPECT_EQ(parse_line("ERR unknown line").verb, Verb::nothing);
}

TEST(Lines, SurviveAnyEndingAndAnyCut) {
  LineSplitter splitter;
  std::vector<std::string> lines;
  for (const char byte : "A 1\r\nB\n\n" + std::string(5000, 'x') + " SET HOLD_FIRE 1\nC\rhalf") {
    for (const std::string& line : splitter.feed({&byte, 1})) lines.push_back(line);
  }
  EXPECT_EQ(lines, (std::vector<std::string>{"A 1", "B", std::string(60, 'x'), "C"}));
}

TEST(Topics, FitTheirLinesWhateverTheValues) {
  const Name name(std::string(100, '\n'));
  const Vec3 far{-1e30F, -1e30F, -1e30F};
  Picture picture{.tick = 86'400'000,
                  .time = 86400,
                  .speed = 0.0123456789,
                  .stock_names = {name},
                  .switch_names = {name},
                  .raids = {name},
                  .units = {{name, {.id = ~0U, .position = far}}}};
  picture.network = {
      .state = "waiting_for_launcher",
      .status = {std::string(130, 'x'), "one two three four five six seven eight nine ten eleven", ""},
      .tracks = std::vector<TrackView>(500, {~0U, "CM/PGM", far, far, true, true, 100, -1e30F}),
      .missiles = {{~0U, ~0U, far, "illuminated", 1e30F}},
      .stocks = {{0, 1'000'000'000, 1'000'000'000}},
      .switches = {{name.full, true}}};
  picture.units[0].view.velocity = far;
  picture.units[0].ammunition = {{Holder::slot, 0, 1'000'000'000'000, 0, 1'000'000'000'000}};
  picture.units[0].trigger = {.weapon = 0, .target = ~0U, .ready_in = 1e30F};
  picture.weapons = {name};
  picture.enemies = {{name, {.id = ~0U, .position = far}}};
  picture.shots = {{~0U, 0, far}};
  picture.impacts = picture.decoys = {{~0U, 86400, far}};
  picture.missions = {{far, "out_of_reach", 1000, 10'000, 10'000, 10'000}};
  picture.messages = std::make_shared<Messages>(1, Message{~0U, 86400, "enemy_disabled", "good", ~0U});
  const OrderReport order{
      {.command = {Action::weapons_free}, .number = ~0U}, 0, OrderFate::withdrawn, name.full};
  for (std::size_t topic = 0; topic < topic_count; ++topic) {
    for (const std::string& line : describe(static_cast<Topic>(topic), picture, {&order, 1}))
      EXPECT_EQ(as_line(line), line + '\n');
  }
  EXPECT_EQ(describe(Topic::tracks, picture).at(0), "TRACKS 500");
  EXPECT_EQ(describe(Topic::track_list, picture).at(0), "TRACK_LIST 24");
  const std::vector<std::string> status = describe(Topic::status, picture);
  EXPECT_EQ(std::vector(status.begin() + 3, status.end()),
            (std::vector<std::string>{"STATUS 2 1 one two three four five six seven eight nine",
                                      "STATUS 2 2 ten eleven", "STATUS 3 1 "}));
}

TEST(Access, NeedsATokenAwayFromLoopback) {
  EXPECT_EQ(Access().address, "127.0.0.1");
  for (const char* address : {"127.0.0.1", "127.1.2.3", "::1"}) EXPECT_NO_THROW(check_access({address}));
  for (const char* address : {"0.0.0.0", "::", "192.0.2.1", "::ffff:192.0.2.1"}) {
    EXPECT_TRUE(test::has(test::input_error([&] { check_access({address}); }), "needs a token"));
  }
  for (const char* address : {"", "localhost", "127.1", "127.0.0.1.example"}) {
    EXPECT_TRUE(test::has(test::input_error([&] { check_access({address}); }), "numeric address"));
  }
  for (const char* token : {"short", "has a space"})
    EXPECT_THROW(check_access({"127.0.0.1", token}), InputError);
}

TEST(Access, KnowsItsOwnHost) {
  for (const char* host : {"localhost", "localhost:80", "127.0.0.1:8080", "[::1]:8080", "[::1]"}) {
    EXPECT_TRUE(is_own_host({}, host)) << host;
  }
  for (const char* host :
       {"", "8080", "localhost.example:80", "127.0.0.1.example", "192.0.2.1:80", "[", "a@localhost"}) {
    EXPECT_FALSE(is_own_host({}, host)) << host;
  }
  EXPECT_TRUE(is_own_host({"0.0.0.0"}, "192.0.2.1:80"));
  EXPECT_FALSE(is_own_host({"0.0.0.0"}, "game.example:80"));
}

}  // namespace
}  // namespace volley::hil
