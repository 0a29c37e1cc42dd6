#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "hil/lateness_report.hpp"
#include "hil/live.hpp"
#include "hil/panel/panel.hpp"
#include "host/cli/battle_arguments.hpp"
#include "host/cli/interrupt.hpp"
#include "host/cli/results.hpp"
#include "host/record/files/output_file.hpp"
#include "host/record/recorder.hpp"
#include "host/scenario/model.hpp"

namespace volley::cli {
namespace {

struct LiveArguments {
  BattleArguments battle;
  hil::LiveOptions live;
  int udp = -1;
  int web = -1;
  std::string out;
  record::RecordOptions record{.paced = true};
  bool json = false;
};

/// Other users of a machine can read a command line, but not the environment.
void take_token_from_environment(hil::Access& access) {
  const char* token = std::getenv("VOLLEY_TOKEN");
  if (access.token.empty() && token != nullptr) access.token = token;
}

hil::LiveOptions live_options(const LiveArguments& arguments, const Scenario& scenario) {
  hil::LiveOptions options = arguments.live;
  take_token_from_environment(options.access);
  if (arguments.udp >= 0) options.udp = arguments.udp;
  if (arguments.web >= 0) options.web = arguments.web;
  if (options.pace.paused && !options.udp && !options.web && options.serial.empty() &&
      options.joysticks.empty()) {
    throw InputError("--paused needs a device to resume from: add --web, --udp, --serial or --joystick");
  }
  options.briefing = hil::briefing_for(scenario);
  options.log = [](const std::string& message) { std::fputs((message + '\n').c_str(), stderr); };
  return options;
}

void play_live(const LiveArguments& arguments) {
  const Scenario scenario = Scenario::load(arguments.battle.scenario, arguments.battle.overrides);
  const hil::LiveOptions options = live_options(arguments, scenario);
  std::vector<std::string> inputs = scenario.model().files;
  inputs.insert(inputs.end(), options.joysticks.begin(), options.joysticks.end());
  files::require_distinct(inputs, {arguments.out});

  Battle battle(scenario, arguments.battle.engine, arguments.battle.seed);
  const Interrupt interrupt;
  std::optional<record::Recorder> recorder;
  if (!arguments.out.empty()) recorder.emplace(arguments.out, battle, arguments.record);
  hil::Live live(battle, options);
  options.log(fmt::format("live: {:g} s of battle at speed {:g}{}; Ctrl-C ends it early", scenario.duration(),
                          options.pace.speed, options.pace.paused ? ", paused" : ""));
  const auto after_step = [&] {
    if (recorder) recorder->after_step();
  };
  live.run(after_step, [&] { return interrupt.requested(); });
  if (recorder) recorder->finish();

  const hil::LiveReport report = live.report();
  if (arguments.json) {
    fmt::print("{}", summary_json(battle.summary(), {{"lateness", lateness_json(report)}}));
  } else {
    fmt::print("{}Lateness: {}\n", summary_text(battle.summary(), scenario), lateness_text(report));
  }
}

void add_live_command(CommandLine program) {
  const auto arguments = std::make_shared<LiveArguments>();
  hil::LiveOptions& live = arguments->live;
  CommandLine command =
      program.subcommand("live", "Play a battle in real time, from a console, a stick or a panel");
  add_battle_options(command, arguments->battle);
  command.option("--serial", live.serial, "A panel's serial port, such as /dev/ttyACM0; may be repeated");
  command.option("--udp", arguments->udp, 0, 65535,
                 "Listen for devices on this UDP port; 0 takes a free one");
  command.option("--web", arguments->web, 0, 65535, "Serve the web console on this port; 0 takes a free one");
  command.option("--joystick", live.joysticks, "A joystick's or gamepad's mapping file; may be repeated");
  command.option("--bind", live.access.address,
                 "Listen on this address, not 127.0.0.1; it needs a token unless it is loopback");
  command.option("--token", live.access.token, "What UDP and web clients must give; or set VOLLEY_TOKEN");
  command.option("--speed", live.pace.speed, hil::least_speed, hil::greatest_speed,
                 "Seconds of battle for each real second");
  command.flag("--paused", live.pace.paused, "Wait for a device to start the clock");
  command.option("--out", arguments->out, "Record the battle and the players' commands in this HDF5 file");
  command.option("--frame-rate", arguments->record.frame_rate, 0, 1000,
                 "Recorded frames for each second of battle; 0, the default, is automatic");
  command.flag("--json", arguments->json, "Print the summary as JSON");
  command.action([arguments] { play_live(*arguments); });
}

void add_panel_command(CommandLine program) {
  const auto options = std::make_shared<hil::PanelOptions>();
  CommandLine command = program.subcommand("panel", "Join a live battle from this terminal");
  command.option("--udp", options->port, 1, 65535, "The port that `volley live --udp` listens on");
  command.option("--host", options->access.address, "The battle's numeric address; 127.0.0.1 by default");
  command.option("--token", options->access.token, "The battle's token; or set VOLLEY_TOKEN");
  command.flag("--plain", options->plain, "Send and print the protocol's lines, with no dashboard");
  command.action([options] {
    if (options->port == 0)
      throw InputError("panel needs --udp PORT, the port that `volley live --udp` listens on");
    take_token_from_environment(options->access);
    const Interrupt interrupt;
    hil::run_panel(*options, [&] { return interrupt.requested(); });
  });
}

}  // namespace

void add_live_commands(CommandLine program) {
  add_live_command(program);
  add_panel_command(program);
}

}  // namespace volley::cli
