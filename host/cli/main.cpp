#include "host/cli/command_line.hpp"

namespace volley::cli {
namespace {

void add_every_command(CommandLine program) {
  add_run_command(program);
  add_save_commands(program);
  add_check_commands(program);
  add_path_command(program);
  add_explain_command(program);
  add_study_commands(program);
  add_balance_command(program);
  add_analysis_commands(program);
  add_live_commands(program);
  add_recording_commands(program);

  const CommandLine bench = program.subcommand("bench", "Measure speed on this machine");
  add_bench_commands(bench);
}

}  // namespace
}  // namespace volley::cli

int main(int argc, char** argv) {
  return volley::cli::run_command_line(argc, argv, volley::cli::add_every_command);
}
