// Conversations, with the time and the battle's picture supplied by the test.
#include <gtest/gtest.h>

#include <random>

#include "hil/links/udp_peer.hpp"
#include "hil/session/sticks.hpp"
#include "tests/hil/devices.hpp"

namespace volley::hil {
namespace {

Picture picture_with_tracks(std::size_t tracks) {
  Picture picture{.raids = {Name("wave")},
                  .units = {{Name("west site"), {.id = 4}},
                            {Name("rotor"), {.id = 7, .helicopter = true}},
                            {Name("\xC3\xA9st"), {.id = 8}},
                            {Name("\xC3\xB6st"), {.id = 9}}}};
  picture.network.tracks.resize(tracks);
  return picture;
}

class Conversation : public testing::Test {
 protected:
  std::string say(std::string_view lines) {
    for (const std::string& line : split_lines(lines)) session.handle(parse_line(line), now);
    return heard();
  }

  std::string after(int milliseconds) {
    now += std::chrono::milliseconds(milliseconds);
    session.update(now);
    return heard();
  }

  std::string heard() {
    std::string all;
    for (std::string batch; !(batch = session.take()).empty();) all += batch;
    return all;
  }

  std::string orders() {
    std::string all;
    for (const Order& order : exchange.take_orders()) {
      all += std::string(name_of(order.command.action)) + "(" + order.command.unit + order.command.name + ")";
    }
    return all;
  }

  Exchange exchange{picture_with_tracks(3), {}};
  Session session{exchange};
  Time now{std::chrono::hours(1)};
};

TEST_F(Conversation, StartsWithHello) {
  EXPECT_EQ(say("SET HOLD_FIRE 1"), "ERR HELLO first\n");
  EXPECT_EQ(say("HELLO a\nHELLO a"), "WELCOME 1\nWELCOME 1\n");
  EXPECT_EQ(after(10'000), "");
  EXPECT_EQ(say("SUB TRACKS\nnonsense\nPING"), "TRACKS 3\nERR unknown line\nPONG 0\n");
  EXPECT_EQ(orders(), "");
}

TEST_F(Conversation, SendsChangesAtTheRateAndEverythingNowAndThen) {
  say("HELLO a\nSUB TRACKS 2");
  exchange.publish(picture_with_tracks(4));
  EXPECT_EQ(after(499), "");
  exchange.publish(picture_with_tracks(5));
  EXPECT_EQ(after(1), "TRACKS 5\n");
  EXPECT_EQ(after(1999), "");
  EXPECT_EQ(after(1), "TRACKS 5\n");
  say("UNSUB TRACKS");
  EXPECT_EQ(after(5000), "");
}

TEST_F(Conversation, RefreshesABoardThatGreetsAgain) {
  say("HELLO a\nSUB TRACKS\nSUB HOLD_FIRE");
  EXPECT_EQ(say("HELLO a"), "WELCOME 1\n");
  EXPECT_EQ(after(0), "HOLD_FIRE 0\nTRACKS 3\n");
  say("HELLO another");
  EXPECT_EQ(after(5000), "");
}

TEST_F(Conversation, NeverChangesASwitchThroughSilence) {
  say("HELLO a\nSET HOLD_FIRE 1");
  EXPECT_EQ(orders(), "hold_fire()");
  after(1'000'000);
  session.hang_up();
  say("HELLO a\nBYE");
  EXPECT_EQ(orders(), "");
}

TEST_F(Conversation, RoutesNoticesByTopicAndByDevice) {
  say("HELLO a\nSUB WARNINGS");
  exchange.announce({{"LINK away 1 2 3.0", Topic::link},
                     {"WARNING terrain 7", Topic::warnings},
                     {"ERR yours", Topic::link, 1},
                     {"ERR not yours", Topic::warnings, 2}});
  EXPECT_EQ(after(10), "ERR yours\nWARNING terrain 7\n");
}

TEST_F(Conversation, DropsAndCountsWhatAStalledReaderMisses) {
  say("HELLO a\nSUB LINK\nSUB TRACKS");
  exchange.announce(std::vector<Notice>(5000, {"LINK away 1 2 3.0"}));
  session.update(now);
  EXPECT_EQ(exchange.dropped(), 5000 - Session::most_queued);
  exchange.publish(picture_with_tracks(9));
  EXPECT_EQ(after(1001), "TRACKS 9\n");
  EXPECT_EQ(exchange.dropped(), 5000);
}

TEST_F(Conversation, KeepsOnlyTheLastPositionOfANoisyDial) {
  say("HELLO a\nSET HOLD_FIRE 0");
  for (int i = 0; i <= 3000; ++i) EXPECT_EQ(say("SET FACING " + std::to_string(i % 360)), "");
  say("SET HOLD_FIRE 1");
  const std::vector<Order> queued = exchange.take_orders();
  ASSERT_EQ(queued.size(), 2);
  EXPECT_EQ(queued[0].command.heading, 120);
  EXPECT_EQ(queued[1].command.action, Action::hold_fire);
}

TEST_F(Conversation, LimitsEachDeviceSeparately) {
  say("HELLO a");
  for (int i = 0; i < 10; ++i) EXPECT_EQ(say("FIRE_SUPPORT 1 2"), "");
  EXPECT_EQ(say("RAID wave"), "ERR too many calls\n");
  for (int i = 0; i < 100; ++i) exchange.submit({1, {.unit = std::to_string(i)}});
  EXPECT_EQ(say("SET HOLD_FIRE 1"), "ERR too many orders\n");
  EXPECT_EQ(Controls(exchange).obey(parse_line("RAID wave"), now), "");
  EXPECT_EQ(exchange.take_orders().size(), Exchange::most_orders_each + 1);
}

TEST_F(Conversation, FindsUnitsByWordOrNumber) {
  say("HELLO a");
  EXPECT_EQ(say("SET RADAR 1 west_site\nSET JOINED 0 #9\nHOVER\nRAID #1"), "");
  EXPECT_EQ(orders(), "radar(west site)leave(\xC3\xB6st)hover(rotor)raid(wave)");
  EXPECT_EQ(say("HOVER __st"), "ERR ambiguous name; use #number\n");
  EXPECT_EQ(say("HOVER #5\nRAID other\nSET SWITCH x 1"),
            "ERR no such unit of yours\nERR no such raid\nERR no such switch\n");
  EXPECT_EQ(orders(), "");
}

TEST(Observer, CuesOnlyThePlayersOwnSeeker) {
  // The target starts beyond the seeker's range.
  const auto cues = [](const std::string& player) {
    const Scenario scenario = Scenario::parse(R"(
      duration = 30
      weapon.hot = {extends = "heat_seeker", seeker = {range = 100}}
      unit = [{name = "tank", type = "tank", team = "red", position = [500, 700]}]
      raid = [{team = "blue", weapon = "hot", from = [500, 500, 80], target = "tank"}])",
                                              {"player=" + player});
    const std::vector<std::string> weapons = scenario.weapons();
    const auto hot =
        static_cast<std::uint16_t>(std::find(weapons.begin(), weapons.end(), "hot") - weapons.begin());
    Battle battle(scenario, test::on("simd"));
    Observer observer(battle, {.seeker_weapons = {hot}});
    std::vector<std::string> states;
    for (; !battle.done(); battle.step()) {
      observer.read_events();
      const char* state = observer.picture().seeker.state;
      if (states.empty() || states.back() != state) states.emplace_back(state);
    }
    return states;
  };
  EXPECT_EQ(cues("blue"), (std::vector<std::string>{"lost", "searching", "locked", "lost"}));
  EXPECT_EQ(cues("red"), std::vector<std::string>{"lost"});
}

TEST(Sticks, CentreOnceAfterHalfASecondOfSilence) {
  Sticks sticks;
  const Time start;
  sticks.note({.action = Action::fly, .unit = "a", .forward = 1}, start);
  sticks.note({.action = Action::fly, .unit = "b", .forward = 1}, start);
  sticks.note({.action = Action::hover, .unit = "b"}, start);
  EXPECT_TRUE(sticks.centre_silent(start + std::chrono::milliseconds(500)).empty());
  const std::vector<Command> centred = sticks.centre_silent(start + std::chrono::milliseconds(501));
  ASSERT_EQ(centred.size(), 1);
  EXPECT_EQ(centred[0].unit, "a");
  EXPECT_FALSE(is_held(centred[0]));
  EXPECT_TRUE(sticks.centre_silent(start + std::chrono::hours(1)).empty());
}

using Datagrams = std::vector<std::string>;
using Challenge = Conversation;

std::string code_of(UdpPeer& peer, Time now) { return peer.receive("PING", now).at(0).substr(10, 7); }

TEST_F(Challenge, ComesBeforeAnyStream) {
  UdpPeer peer(exchange, "");
  EXPECT_EQ(peer.receive("HELLO a\n", now), Datagrams{"WELCOME 1\n"});
  EXPECT_EQ(peer.receive("SUB TRACKS\r\n", now), Datagrams{"TRACKS 3\n"});
  EXPECT_EQ(peer.receive("SET HOLD_FIRE 1", now), Datagrams{});
  EXPECT_EQ(orders(), "hold_fire()");
  EXPECT_EQ(peer.receive("?", now), Datagrams{"ERR unknown line\n"});
  const std::string code = code_of(peer, now);
  EXPECT_EQ(peer.receive("ANSWER 0000000", now), Datagrams{"CHALLENGE " + code + "\n"});
  now += std::chrono::seconds(10);
  EXPECT_EQ(peer.update(now), Datagrams{});
  EXPECT_EQ(peer.finish(now), Datagrams{});

  UdpPeer other(exchange, "");
  other.receive("ANSWER " + code, now);
  EXPECT_FALSE(other.verified());
  EXPECT_EQ(peer.receive("ANSWER " + code, now), Datagrams{"VERIFIED\n"});
  EXPECT_EQ(peer.update(now), Datagrams{"TRACKS 3\n"});
  EXPECT_FALSE(peer.gone(now + UdpPeer::forget_after));
  EXPECT_TRUE(peer.gone(now + 2 * UdpPeer::forget_after));
}

TEST_F(Challenge, AllowsNoAmplification) {
  exchange.publish(picture_with_tracks(1000));
  const char* lines[] = {"HELLO a", "SUB TRACK_LIST", "SUB UNITS", "SUB TRACKS", "x",
                         "PING",    "HOVER b",        "ANSWER x",  "BYE"};
  std::mt19937 random(1);
  UdpPeer peer(exchange, "");
  for (int i = 0; i < 2000; ++i) {
    std::string datagram;
    for (unsigned count = random() % 6; count > 0; --count)
      datagram += lines[random() % std::size(lines)] + std::string("\n");
    now += std::chrono::milliseconds(50);
    const Datagrams replies = peer.receive(datagram, now);
    ASSERT_LE(replies.size(), datagram.empty() ? 0 : 1);
    for (const std::string& reply : replies) {
      ASSERT_LE(reply.size(), std::max<std::size_t>(datagram.size(), 18)) << datagram;
      ASSERT_TRUE(reply.ends_with('\n'));
    }
    ASSERT_EQ(peer.update(now), Datagrams{});
  }
}

TEST_F(Challenge, GuardsEverythingWhenThereIsAToken) {
  UdpPeer peer(exchange, "open-sesame");
  const std::string code = code_of(peer, now);
  EXPECT_EQ(peer.receive("HELLO a\nSUB TRACKS\nSET HOLD_FIRE 1\nSTEP\n", now),
            Datagrams{"CHALLENGE " + code + "\n"});
  EXPECT_EQ(peer.receive("ANSWER " + code, now), Datagrams{"ERR wrong token\n"});
  EXPECT_EQ(peer.receive("ANSWER " + code + " open-sesamE", now), Datagrams{"ERR wrong token\n"});
  EXPECT_EQ(orders(), "");
  EXPECT_EQ(exchange.pace(), Pace());
  EXPECT_EQ(peer.receive("ANSWER " + code + " open-sesame", now), Datagrams{"VERIFIED\n"});
  EXPECT_EQ(peer.receive("HELLO a\nSUB TRACKS\n", now), Datagrams{"WELCOME 1\nTRACKS 3\n"});
}

}  // namespace
}  // namespace volley::hil
