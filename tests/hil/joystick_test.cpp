#include "hil/joysticks/joystick.hpp"

#include <gtest/gtest.h>
#ifdef VOLLEY_HAS_SDL
#include <SDL.h>
#endif

#include "tests/hil/devices.hpp"

namespace volley::test {
namespace {

hil::JoystickMap example_map(const std::string& name) {
  return hil::load_joystick_map(source_path("hil/joysticks/" + name));
}

TEST(JoystickMap, HasADeadZoneWithNoJumpAtItsEdge) {
  const hil::AxisMap axis{.dead_zone = 0.2};
  EXPECT_EQ(axis.position(-6553), 0);
  EXPECT_NEAR(axis.position(6600), 0, 0.002);
  EXPECT_NEAR(axis.position(19660), 0.5, 1e-4);
  EXPECT_EQ(axis.position(-32768), -1);
  EXPECT_EQ(hil::AxisMap{.invert = true}.position(32767), -1);
}

TEST(JoystickMap, ReadsAFileAsWindowsSavesIt) {
  const hil::JoystickMap map = hil::parse_joystick_map(
      "\xEF\xBB\xBF"
      "device = 'PAD'\r\ndead_zone = 0\r\n[[axis]]\r\ninput = 'RightY'\r\ncontrol = 'Climb'\r\n",
      "m");
  ASSERT_EQ(map.axes.size(), 1);
  EXPECT_EQ(map.axes[0].input.index, 3);
  EXPECT_EQ(map.axes[0].control, hil::AxisControl::climb);
  EXPECT_EQ(map.axes[0].dead_zone, 0);
  EXPECT_TRUE(map.needs_gamepad() && map.suits("Some gamepad") && !map.suits("A stick"));
}

TEST(JoystickMap, ReadsUtf16AndOldLineBreaksAsAScenarioDoes) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : std::string("device = 'PAD'\r[[axis]]\rinput = 1\rcontrol = 'climb'\r"))
    bytes += {letter, '\0'};
  const hil::JoystickMap map = hil::parse_joystick_map(bytes, "m");
  EXPECT_EQ(map.device, "PAD");
  EXPECT_EQ(map.axes.size(), 1);
}

TEST(JoystickMap, NamesTheLineAndTheCauseOfAFault) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "m: it maps nothing"},
      {"\ndeadzone = 0.1", "m:2: 'deadzone' is not a key here; use device, unit, dead_zone"},
      {"dead_zone = nan", "m:1: 'dead_zone' must be a number from 0 to 0.9"},
      {"[axis]\ninput = 1", "m:1: 'axis' must be written as [[axis]] tables"},
      {"[[axis]]\ninput = 1", "m:1: 'control' must be one of forward"},
      {"[[axis]]\ncontrol = 'turn'\ninput = -1",
       "m:3: 'input' must be a number from 0 to 255, or one of leftx"},
      {"[[button]]\ninput = 1", "m:2: 'input' does nothing"},
      {"[[button]]\ninput = 1\npress = 'SET HOLD 1'",
       "m:3: 'press' is not a line of the protocol: no such setting"},
      {"[[button]]\ninput = 1\npress = 'SUB TRACKS'", "m:3: 'press' must be a line that works a control"},
      {"\n\ndevice = ", "m:3: "},
      {"\xFF\xFEx", "UTF-16"},
      {"\ndevice = 'caf\xE9'", "m:2: byte 0xE9 is not valid UTF-8"},
      {std::string(2000, '.'), "too large"},
  };
  for (const auto& fault : cases) {
    EXPECT_TRUE(has(input_error([&] { hil::parse_joystick_map(fault.first, "m"); }), fault.second));
  }
  EXPECT_TRUE(has(input_error([] { example_map("absent.toml"); }), "absent.toml: cannot read: No such file"));
}

TEST(Joystick, SendsChangesAndRepeatsOnlyAHeldStick) {
  const hil::JoystickMap map = example_map("stick.toml");
  hil::Joystick joystick(map);
  hil::JoystickReading reading{{900, -900, 0, 0}, {false, false, false, false}};
  hil::Time now;
  const auto after = [&](int milliseconds) {
    std::string actions;
    for (const hil::Request& request :
         joystick.update(reading, now += std::chrono::milliseconds(milliseconds))) {
      actions += std::string(name_of(request.command.action)) + " ";
    }
    return actions;
  };
  EXPECT_EQ(after(0), "weapons_free ");  // The position of the one switch.
  EXPECT_EQ(after(1000), "");
  reading.axes[1] = -32768;
  EXPECT_EQ(after(1), "fly ");
  EXPECT_EQ(after(99), "");
  EXPECT_EQ(after(1), "fly ");
  reading = {{0, 0, 0, 0}, {false, false, true, true}};
  EXPECT_EQ(after(1), "fly hover hold_fire ");
  EXPECT_EQ(after(1000), "");
}

TEST(Joystick, IgnoresTheNoiseOfADial) {
  const hil::JoystickMap map = hil::parse_joystick_map("[[axis]]\ninput = 0\ncontrol = 'facing'", "m");
  hil::Joystick joystick(map);
  EXPECT_EQ(joystick.update({{16384}}, {}).at(0).command.heading, 90);
  EXPECT_TRUE(joystick.update({{16500}}, {}).empty());
  EXPECT_EQ(joystick.update({{-32768}}, {}).at(0).command.heading, -180);
}

#ifdef VOLLEY_HAS_SDL

/// A device of SDL's own making, and a mapping file that matches no real one.
class VirtualStick {
 public:
  explicit VirtualStick(SDL_JoystickType type) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_LockJoysticks();
    index_ = SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    device_ = SDL_JoystickOpen(index_);
    SDL_UnlockJoysticks();
  }
  VirtualStick(const VirtualStick&) = delete;
  VirtualStick& operator=(const VirtualStick&) = delete;
  ~VirtualStick() {
    SDL_LockJoysticks();
    SDL_JoystickDetachVirtual(index_);
    SDL_JoystickClose(device_);
    SDL_UnlockJoysticks();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  }

  static std::string map_for(const Scratch& scratch, const std::string& example) {
    return scratch.write("map.toml",
                         "device = 'Virtual'\n" + read_file(source_path("hil/joysticks/" + example)));
  }
  void move(int axis, Sint16 value) { SDL_JoystickSetVirtualAxis(device_, axis, value); }
  void press(int button) { SDL_JoystickSetVirtualButton(device_, button, 1); }

 private:
  int index_ = 0;
  SDL_Joystick* device_ = nullptr;
};

TEST(SdlJoystick, FliesAHelicopterAndCentresWhenUnplugged) {
  const Scratch scratch;
  const Playing playing({.joysticks = {VirtualStick::map_for(scratch, "stick.toml")}, .pace = {.speed = 10}});
  const Vec3 start = playing.rotor().position;
  std::optional<VirtualStick> stick(std::in_place, SDL_JOYSTICK_TYPE_FLIGHT_STICK);
  stick->move(1, -32768);
  stick->move(3, -32768);
  ASSERT_TRUE(eventually([&] { return playing.rotor().position.y > start.y + 30; }));
  EXPECT_GT(playing.rotor().position.z, start.z + 5);
  EXPECT_NEAR(playing.rotor().position.x, start.x, 1);
  stick->press(3);
  ASSERT_TRUE(eventually([&] { return playing.rotor().hold_fire; }));

  stick.reset();
  ASSERT_TRUE(eventually([&] { return length(playing.rotor().velocity) < 0.5F; }));
  EXPECT_TRUE(playing.rotor().hold_fire);

  stick.emplace(SDL_JOYSTICK_TYPE_FLIGHT_STICK);
  stick->move(0, 32767);
  EXPECT_TRUE(
      eventually([&] { return playing.rotor().position.x > start.x + 10 && !playing.rotor().hold_fire; }));
}

TEST(SdlJoystick, ReadsAGamepadByName) {
  const Scratch scratch;
  VirtualStick pad(SDL_JOYSTICK_TYPE_GAMECONTROLLER);
  const Playing playing(
      {.joysticks = {VirtualStick::map_for(scratch, "gamepad.toml")}, .pace = {.speed = 10}});
  pad.move(SDL_CONTROLLER_AXIS_RIGHTY, -32768);
  pad.press(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  EXPECT_TRUE(eventually([&] {
    const std::vector<Command> commands = playing.commands();
    return !commands.empty() && commands.back().forward == 1 && commands.back().on;
  }));
}

#else

TEST(SdlJoystick, FliesAHelicopterAndCentresWhenUnplugged) { GTEST_SKIP() << "this build has no SDL2"; }

#endif

}  // namespace
}  // namespace volley::test
