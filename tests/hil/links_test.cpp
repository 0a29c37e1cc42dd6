// Serial, UDP and web devices against a running battle.
#include <gtest/gtest.h>

#include <list>
#include <random>

#include "tests/hil/devices.hpp"

namespace volley::test {
namespace {

class SerialAndUdp : public testing::Test {
 protected:
  Scratch scratch;
  std::string port = scratch.path("port");
  std::optional<Wire> board{std::in_place, port};
  Playing playing{{.serial = {port}, .udp = 0, .pace = {.speed = 10}}};
  Wire other{SOCK_DGRAM, playing.udp()};

  void SetUp() override {
    board->greet();
    other.answer_challenge();
    other.greet();
  }

  /// The clock runs, and the UDP device is obeyed and told of it.
  void expect_others_unharmed() {
    EXPECT_TRUE(playing.runs_on());
    other.send("SUB HOLD_FIRE\n");
    other.await("HOLD_FIRE 1", "SET HOLD_FIRE 1\n");
    other.await("HOLD_FIRE 0", "SET HOLD_FIRE 0\n");
  }
};

TEST_F(SerialAndUdp, SpeakTheFixedLines) {
  Wire unchallenged(SOCK_DGRAM, playing.udp());
  for (Wire* device : {&*board, &unchallenged}) {
    device->await("WELCOME 1", "HELLO panel\r\n");
    device->send("SUB TRACKS\r\n");
    EXPECT_EQ(device->await("TRACKS"), "TRACKS 0");
    device->send("SET HOLD_FIRE 1\r\n");
    EXPECT_TRUE(eventually([&] { return playing.battery().hold_fire && playing.rotor().hold_fire; }));
    EXPECT_FALSE(playing.enemy().hold_fire);
    device->send("SET HOLD_FIRE 0\nBOGUS\n");
    EXPECT_EQ(device->await("ERR"), "ERR unknown line");
    EXPECT_TRUE(eventually([&] { return !playing.battery().hold_fire; }));
  }
  playing.end();
  EXPECT_EQ(board->await("END"), "END " + std::to_string(playing.tick()));
}

TEST_F(SerialAndUdp, PauseStepAndObeyOnTheNextTick) {
  board->send("SUB CLOCK 100\nSET PAUSE 1\n");
  while (!board->await("CLOCK").ends_with(" 1")) {
  }
  const std::uint32_t paused_at = playing.tick();
  board->send("SET FACING 90 battery\nSET HOLD_FIRE 1\n");
  board->settle();
  EXPECT_EQ(playing.tick(), paused_at);
  EXPECT_FALSE(playing.battery().hold_fire);
  board->send("STEP\n");
  board->await("CLOCK " + std::to_string(paused_at + 1) + " ");
  EXPECT_TRUE(playing.battery().hold_fire);
  EXPECT_EQ(playing.commands().size(), 2);
  board->send("STEP 20\n");
  board->await("CLOCK " + std::to_string(paused_at + 21) + " ");
  EXPECT_EQ(playing.tick(), paused_at + 21);
  board->send("SET SPEED 20\nSET PAUSE 0\n");
  while (!board->await("CLOCK").ends_with(" 20 0")) {
  }
  EXPECT_TRUE(playing.runs_on());
}

TEST_F(SerialAndUdp, ReportAnEngagement) {
  board->send("SET PAUSE 1\nSUB TRACK_LIST 100\nSUB LINK\nSUB MISSILES 100\nSUB STOCKS\nRAID wave\n");
  EXPECT_TRUE(has(board->await("STOCK "), "sam_"));
  // Stepping on demand, so that no state passes unseen on a slow machine.
  const std::string step = "STEP 30\n";
  EXPECT_TRUE(has(board->await("TRACK ", step), "TRACK "));
  const std::string away = board->await("LINK away ", step);
  const std::string missile = away.substr(10, away.find(' ', 10) - 9);
  board->await("MISSILE " + missile, "SUB MISSILES 100\n");
  board->await("LINK linked " + missile, step);
  board->send("SET HOLD_FIRE 1\nSTEP 90\n");
  board->await("LINK destroyed ");
}

TEST_F(SerialAndUdp, CueASeekerAndWarnAPilot) {
  board->send("SET PAUSE 1\nSUB SEEKER 100\nSUB WARNINGS\n");
  EXPECT_EQ(board->await("SEEKER"), "SEEKER lost 0");
  board->send("RAID own_seeker\n");
  board->await("SEEKER locked ", "STEP 2\n");
  board->send("STEP 600\n");
  board->await("SEEKER lost 0");
  EXPECT_EQ(board->await("WARNING altitude", "FLY 0 0 -100 0\nSTEP 150\n"), "WARNING altitude 3");
}

TEST_F(SerialAndUdp, NeitherSeeNorCommandTheEnemy) {
  for (const char* line : {"SET HOLD_FIRE 1 enemy_battery\n", "SET FACING 9 #5\n", "SET JOINED 0 nobody\n"}) {
    board->send(line);
    EXPECT_EQ(board->await("ERR"), "ERR no such unit of yours");
  }
  board->send("SUB UNITS\n");
  EXPECT_EQ(board->await("UNITS"), "UNITS 4");
  for (int i = 0; i < 4; ++i) EXPECT_FALSE(has(board->await("UNIT "), "enemy"));
  EXPECT_TRUE(playing.runs_on());
  EXPECT_TRUE(playing.commands().empty());
}

TEST_F(SerialAndUdp, HearWhatBecomesOfAnOrder) {
  board->send("SUB CLOCK 100\nSET PAUSE 1\n");
  while (!board->await("CLOCK").ends_with(" 1")) {
  }
  board->send("SUB ORDERS 100\nMOVE 700 700 #2\n");
  board->await("ORDER 1 move waiting -");
  board->send("STEP\n");
  EXPECT_EQ(board->await("ERR"), "ERR it cannot move");
  board->await("ORDER 1 move refused cannot_move");
}

TEST_F(SerialAndUdp, SurviveGarbageAndBrokenLines) {
  std::mt19937 random(1);
  std::string noise(20'000, ' ');
  for (char& byte : noise) byte = static_cast<char>(random());
  Wire stranger(SOCK_DGRAM, playing.udp());
  stranger.send(noise);
  stranger.send(std::string(60'000, 'x'));
  board->send(noise + "\n" + std::string(100'000, 'A') + " SET HOLD_FIRE 1\nSET FAC");
  EXPECT_TRUE(playing.runs_on());
  EXPECT_TRUE(playing.commands().empty());
  expect_others_unharmed();
  board->send("ING 45 battery\n");
  EXPECT_TRUE(eventually([&] { return playing.battery().heading == 45; }));
}

TEST_F(SerialAndUdp, AreUnharmedByANoisyDial) {
  std::string jitter;
  for (int i = 0; i < 60; ++i) jitter += "SET FACING " + std::to_string(100 + i % 7) + " battery\n";
  {
    Wire noisy(SOCK_DGRAM, playing.udp());
    noisy.greet();
    const std::jthread flood([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        board->send(jitter);
        noisy.send("SET FACING 7 rotor\nSUB TRACK_LIST\nx\n");
      }
    });
    expect_others_unharmed();
  }
  board->send("SET FACING 200 battery\n");
  EXPECT_TRUE(eventually([&] { return playing.battery().heading == 200; }));
  // At most one order from each dial in a tick, and a few from the switch.
  const std::vector<Command> commands = playing.commands();
  const auto dial = [](const Command& command) { return command.unit == "battery"; };
  EXPECT_LE(std::count_if(commands.begin(), commands.end(), dial), playing.tick());
}

TEST_F(SerialAndUdp, AreUnharmedByAReaderThatStalls) {
  // Far more replies than the pseudo-terminal can hold.
  std::string pings;
  for (int i = 0; i < 40'000; ++i) pings += "PING\n";
  board->send("SUB CLOCK 100\n" + pings);
  expect_others_unharmed();
  board->await("TRACKS 0", "SUB TRACKS\n");
  board->send(pings);
  EXPECT_GT(playing.end().dropped_lines, 0);
}

TEST_F(SerialAndUdp, RefreshARepluggedBoardAndKeepItsSwitch) {
  board->send("SUB TRACKS\nSUB HOLD_FIRE\nSET HOLD_FIRE 1\n");
  board->await("HOLD_FIRE 1");
  board->send("SET HOLD_FIRE 0");  // Cut off before its newline.
  board.reset();
  EXPECT_TRUE(playing.runs_on(100));
  board.emplace(port);
  board->await("WELCOME 1", "\nHELLO test\n");
  EXPECT_EQ(board->await("HOLD_FIRE"), "HOLD_FIRE 1");
  EXPECT_EQ(board->await("TRACKS"), "TRACKS 0");
  EXPECT_EQ(playing.commands().size(), 1);
  board.reset();
  expect_others_unharmed();
}

TEST_F(SerialAndUdp, CentreASilentStick) {
  other.send("FLY 100 0 0 0 1\n");
  ASSERT_TRUE(eventually([&] { return playing.commands().size() == 2; }));
  EXPECT_TRUE(hil::is_held(playing.commands()[0]));
  EXPECT_EQ(playing.commands()[1].unit, "rotor");
  EXPECT_FALSE(hil::is_held(playing.commands()[1]));
}

TEST_F(SerialAndUdp, KeepAVerifiedPeerAmongManyStrangers) {
  for (int i = 0; i < 100; ++i) Wire(SOCK_DGRAM, playing.udp()).send("HELLO stranger\n");
  expect_others_unharmed();
  Wire(SOCK_DGRAM, playing.udp()).greet();
}

TEST_F(SerialAndUdp, RefuseWhatCannotBeOpened) {
  const auto fault = [](const hil::LiveOptions& options) { return input_error([&] { Playing{options}; }); };
  EXPECT_TRUE(has(fault({.serial = {scratch.path("absent")}}), "absent: No such file"));
  EXPECT_TRUE(has(fault({.serial = {scratch.write("notes", "keep")}}), "not a serial port"));
  EXPECT_EQ(scratch.read("notes"), "keep");
  EXPECT_TRUE(has(fault({.serial = {port}}), "already in use"));
  EXPECT_TRUE(has(fault({.udp = playing.udp()}), "already in use"));
  const Playing served({.web = 0});
  EXPECT_TRUE(has(fault({.web = served.web()}), "already in use"));
}

/// The response's status line and whatever of the rest came with it, up to `until`.
std::string http(const Playing& playing, const std::string& head, const std::string& body = {},
                 const std::string& until = "\r\n\r\n") {
  const Wire wire(SOCK_STREAM, playing.web());
  wire.send(head + "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  std::string response;
  eventually([&] { return has(response += wire.read(), until); });
  return response;
}

TEST(Console, ChecksHostAndOrigin) {
  const Playing playing({.web = 0, .pace = {.speed = 10}});
  const std::string post = "POST /api/v1/lines HTTP/1.1\r\nHost: ";
  const std::string own = "127.0.0.1:" + std::to_string(playing.web());
  const std::string hold = "SET HOLD_FIRE 1";
  EXPECT_TRUE(has(http(playing, "GET / HTTP/1.1\r\nHost: " + own), "1.1 200"));
  EXPECT_TRUE(has(http(playing, "GET / HTTP/1.1\r\nHost: game.example"), "1.1 403"));
  EXPECT_TRUE(has(http(playing, "GET /api/v1/state HTTP/1.0"), "1.1 403"));
  EXPECT_TRUE(has(http(playing, post + "game.example\r\nOrigin: http://game.example", hold), "1.1 403"));
  const std::string inner = post + own + "\r\nContent-Length: 15\r\n\r\n" + hold;
  for (const char* origin : {"http://game.example", "null", "http://127.0.0.1:1"}) {
    EXPECT_TRUE(has(http(playing, post + own + "\r\nOrigin: " + origin, hold), "1.1 403"));
    EXPECT_TRUE(has(http(playing, post + own + "\r\nOrigin: " + origin, inner), "1.1 403"));
  }
  EXPECT_TRUE(has(http(playing, post + own, hold + std::string(5000, '\n')), "1.1 413"));
  EXPECT_TRUE(has(http(playing, post + own + "\r\nTransfer-Encoding: chunked"), "1.1 411"));
  EXPECT_TRUE(playing.runs_on());
  EXPECT_TRUE(playing.commands().empty());

  const Wire stalled(SOCK_STREAM, playing.web());
  stalled.send("GET / HT");
  EXPECT_TRUE(has(http(playing, post + own + "\r\nOrigin: http://" + own, hold + "\nHOVER #5", "of yours"),
                  "1.1 200"));
  EXPECT_TRUE(eventually([&] { return playing.battery().hold_fire; }));
  EXPECT_FALSE(has(http(playing, "GET /api/v1/state HTTP/1.1\r\nHost: " + own, "", "}]}"), "enemy"));
}

TEST(Console, CutsOffRequestsThatNeverEnd) {
  const Playing playing({.web = 0});
  for (const std::string& more : {std::string("a"), "X-More: " + std::string(1000, 'a') + "\r\n"}) {
    const Wire endless(SOCK_STREAM, playing.web());
    endless.send("GET / HTTP/1.1\r\nHost: localhost\r\n");
    EXPECT_TRUE(eventually([&] { return !endless.offer(more); }));
  }
  EXPECT_TRUE(has(http(playing, "GET / HTTP/1.1\r\nHost: localhost\r\nRange: bytes=0-,0-,0-"), "1.1 200"));
}

TEST(Console, AnswersAGoodClientBeforeItCutsOffThoseThatStall) {
  const Playing playing({.web = 0});
  // On a slow machine the stalled clients' time may run out first, so it has several tries.
  EXPECT_TRUE(eventually([&] {
    std::list<Wire> stalled;
    for (int i = 0; i < 60; ++i) {
      stalled.emplace_back(SOCK_STREAM, playing.web())
          .send("POST /api/v1/lines HTTP/1.1\r\nHost: localhost\r\ncontent-length: 99\r\n\r\nSET");
    }
    return has(http(playing, "GET /api/v1/state HTTP/1.1\r\nHost: localhost"), "1.1 200") &&
           std::ranges::all_of(stalled, &Wire::unanswered);
  }));
  const Wire huge(SOCK_STREAM, playing.web());
  huge.send("POST /api/v1/lines HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n");
  EXPECT_TRUE(eventually([&] { return has(huge.read(), "1.1 413"); }));
}

TEST(Console, HoldsFourRequestsForTheEndAndAnswersThemThen) {
  Playing playing({.web = 0});
  std::list<Wire> waiting;
  for (int i = 0; i < 5; ++i)
    waiting.emplace_back(SOCK_STREAM, playing.web())
        .send("GET /api/v1/end HTTP/1.1\r\nHost: localhost\r\n\r\n");
  const auto answered = [&] { return std::ranges::find_if_not(waiting, &Wire::unanswered); };
  ASSERT_TRUE(eventually([&] { return answered() != waiting.end(); }));
  const auto turned_away = answered();
  EXPECT_TRUE(has(turned_away->read(), "1.1 202"));
  waiting.erase(turned_away);
  EXPECT_EQ(answered(), waiting.end());
  playing.end();
  for (const Wire& client : waiting) EXPECT_TRUE(has(client.read(), R"("ended":true)"));
}

TEST(Console, AndUdpCheckTheToken) {
  const Playing playing({.udp = 0, .web = 0, .access = {.token = "open-sesame"}, .pace = {.speed = 10}});
  const std::string rest = " HTTP/1.1\r\nHost: localhost";
  for (const char* route : {"GET /", "GET /?token=open", "GET /api/v1/world", "GET /api/v1/state",
                            "GET /api/v1/end", "POST /api/v1/lines"}) {
    EXPECT_TRUE(has(http(playing, route + rest + "\r\nAuthorization: Bearer open-sesamE", "SET HOLD_FIRE 1"),
                    "1.1 401"));
  }
  Wire device(SOCK_DGRAM, playing.udp());
  device.await("CHALLENGE", "HELLO test\nSET HOLD_FIRE 1\n");
  EXPECT_TRUE(playing.runs_on());
  EXPECT_TRUE(playing.commands().empty());
  EXPECT_TRUE(has(http(playing, "GET /?token=open-sesame" + rest), "1.1 200"));
  EXPECT_TRUE(
      has(http(playing, "GET /api/v1/state" + rest + "\r\nAuthorization: Bearer open-sesame"), "1.1 200"));
  device.answer_challenge("open-sesame");
  device.greet();
}

}  // namespace
}  // namespace volley::test
