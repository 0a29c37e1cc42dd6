#include <bit>
#include <limits>
#include <random>

#include "host/scenario/command_fields.hpp"
#include "tests/scenario/reading.hpp"

namespace volley::test {
namespace {

Scenario commanded(const std::string& commands) {
  return Scenario::parse(little_raid + ("command = [" + commands + "]"), {}, "s.toml");
}

testing::AssertionResult command_refused(const std::string& commands, const std::string& cause) {
  return refused([&] { commanded(commands); }, {"s.toml:4", cause});
}

std::vector<std::uint32_t> float_bits(const Command& command) {
  std::vector<std::uint32_t> bits;
  const Place to = command.to.value_or(Place{});
  for (const float number :
       {to.x, to.y, to.z.value_or(0), command.velocity.x, command.velocity.y, command.velocity.z,
        command.heading.value_or(0), command.forward, command.sideways, command.climb, command.turn}) {
    bits.push_back(std::bit_cast<std::uint32_t>(number));
  }
  return bits;
}

Command random_command(std::mt19937& random) {
  // Any bit pattern up to the limit, so that subnormals and both zeros are tried.
  const auto number = [&](float limit) {
    const std::uint32_t size = random() % 4 == 0 ? 0 : random() % (std::bit_cast<std::uint32_t>(limit) + 1);
    return std::bit_cast<float>(size) * (random() % 2 == 0 ? 1.0F : -1.0F);
  };
  const std::vector<std::string> texts = {"", "plain", "a \"b\" \\ 'c'", "line\nbreak\t\x7F", "é😀 }", "# 1"};
  const auto text = [&] { return texts[random() % texts.size()]; };
  Command command{all_actions.at(random() % all_actions.size()), text(), text(), text(), text()};
  if (random() % 2 == 0) command.to = Place{number(1e7F), number(1e7F), {}};
  if (command.to && random() % 2 == 0) command.to->z = number(1e7F);
  if (random() % 2 == 0) command.heading = number(360);
  command.velocity = {number(1e4F), number(1e4F), number(1e4F)};
  command.on = random() % 2 == 0;
  command.count = static_cast<int>(random() % 3);
  for (float* stick : {&command.forward, &command.sideways, &command.climb, &command.turn})
    *stick = number(1);
  return command;
}

}  // namespace

TEST(Commands, TextRoundTripsBitForBit) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Command command = random_command(random);
    const std::string text = format_command(command);
    const Command back = parse_command(text);
    ASSERT_EQ(text.find('\n'), std::string::npos);
    ASSERT_EQ(float_bits(back), float_bits(command)) << text;
    ASSERT_EQ(std::tie(back.action, back.unit, back.team, back.name, back.target, back.on, back.count,
                       back.heading),
              std::tie(command.action, command.unit, command.team, command.name, command.target, command.on,
                       command.count, command.heading));
    ASSERT_EQ(format_command(back), text);
  }
}

TEST(Commands, TheFloatThatRoundsTwiceStillRoundTrips) {
  const Command command{.action = Action::fly, .unit = "h", .turn = 7.038531e-26F};
  EXPECT_EQ(parse_command(format_command(command)).turn, command.turn);
}

TEST(Commands, TextHoldsOnlyWhatWasSet) {
  EXPECT_EQ(format_command({.action = Action::move, .unit = "tank", .to = Place{0.1F, 20}}),
            R"({ action = "move", unit = "tank", to = [0.1, 20] })");
  EXPECT_EQ(name_of(Action::weapons_free), "weapons_free");
  EXPECT_EQ(name_of(Action::place), "place");
  EXPECT_EQ(scenario::keys_of(Action::spawn).needs, "unit name");
}

TEST(Commands, AStickInputLeavesTheTriggerAlone) {
  EXPECT_FALSE(parse_command("{ action = 'fly', unit = 'h', forward = 1 }").on);
  EXPECT_TRUE(parse_command("{ action = 'radar' }").on);
}

TEST(Commands, OtherTextIsRefused) {
  for (const char* text :
       {"", "3", "{}", "{ action = 'dance' }", "{ action = 'fly', turn = 2 }", "{ action = 'fly', x = 1 }",
        "{ action = 'fly' }\nb = 1", "{ action = 'fly', time = 1 }"}) {
    EXPECT_TRUE(refused([&] { parse_command(text); }, {"command '"})) << text;
  }
}

TEST(Commands, AreSortedByTimeThenAsWritten) {
  const Scenario scenario = commanded(R"(
    { time = 5, action = "move", unit = "new", position = [1, 2] },
    { time = 5, action = "move", unit = "new", at = [3, 4] },
    { time = 1, action = "spawn", unit = "new", type = "tank", team = "green", to = [0, 0] })");
  const auto& commands = scenario.model().commands;
  ASSERT_EQ(commands.size(), 3U);
  EXPECT_EQ(commands[0].command.name, "tank");
  EXPECT_EQ(commands[1].command.to->x, 1);
  EXPECT_EQ(commands[2].command.to->x, 3);
  EXPECT_EQ(scenario.teams().back(), "green");
}

TEST(Commands, AnOverrideReplacesEitherSpellingOfAPlace) {
  const std::string text =
      little_raid + std::string("command = [{ action = 'move', unit = 'tank_1', at = [1, 2] }]");
  for (const std::string key : {"to", "at", "position"}) {
    EXPECT_EQ(Scenario::parse(text, {"command.1." + key + "=[5,6]"}).model().commands[0].command.to->x, 5);
  }
}

TEST(Commands, AScenariosAreCheckedAtLoad) {
  EXPECT_TRUE(command_refused("{ action = 'hold_fier' }", "did you mean 'hold_fire'"));
  EXPECT_TRUE(command_refused("{ action = 'destroy', unit = 'depto' }", "did you mean 'depot'"));
  EXPECT_TRUE(command_refused("{ action = 'destroy' }", "unit: is required by the action 'destroy'"));
  EXPECT_TRUE(command_refused("{ action = 'face' }", "heading: is required"));
  EXPECT_TRUE(command_refused("{ action = 'spawn', unit = 'a', name = 'tank' }", "to: is required"));
  EXPECT_TRUE(command_refused("{ action = 'mark', unit = 'depot' }", "`target` or `to`"));
  EXPECT_TRUE(command_refused("{ action = 'raid', name = 'wav' }", "did you mean 'wave'"));
  EXPECT_TRUE(command_refused("{ action = 'hold_fire', team = 'rde' }", "did you mean 'red'"));
  EXPECT_TRUE(command_refused("{ action = 'hold_fire', on = false }", "means nothing"));
  EXPECT_TRUE(command_refused("{ action = 'hold_fire', time = -1 }", "negative"));
  EXPECT_TRUE(command_refused("{ action = 'fire_support', to = [1, 1], at = [1, 1] }", "only one"));
  EXPECT_TRUE(
      command_refused("{ action = 'spawn', unit = 'depot', name = 'tank', to = [0, 0] }", "duplicate name"));
  EXPECT_TRUE(
      command_refused("{ time = 2, action = 'spawn', unit = 'new', name = 'tank', to = [0, 0] },"
                      "{ time = 1, action = 'destroy', unit = 'new' }",
                      "unknown unit 'new'"));
}

TEST(Commands, OneFromOutsideIsSoundOnlyIfItCanBeRecorded) {
  const Scenario scenario = Scenario::parse(little_raid);
  const auto fault = [&](const Command& command) {
    return scenario::command_fault(scenario.model(), command);
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(fault({.action = Action::destroy, .unit = "spawned later"}), "");
  EXPECT_EQ(fault({.action = Action::fly, .forward = 1}), "");
  EXPECT_EQ(fault({.action = Action::raid, .name = "wave"}), "");
  EXPECT_NE(fault({.action = Action::move, .unit = "a", .to = Place{0, 0, nan}}), "");
  EXPECT_NE(fault({.action = Action::face, .heading = nan}), "");
  EXPECT_NE(fault({.action = Action::fly, .unit = "a", .climb = 1.5F}), "");
  EXPECT_NE(fault({.action = Action::spawn, .unit = "\xFF", .name = "tank", .to = Place{}}), "");
  EXPECT_NE(fault({.action = Action::spawn, .unit = "a", .name = "tnak", .to = Place{}}), "");
  EXPECT_NE(fault({.action = Action::doctrine, .name = "no_such_switch"}), "");
  EXPECT_NE(fault({.action = static_cast<Action>(200)}), "");
}

}  // namespace volley::test
