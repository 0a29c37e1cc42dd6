// A thin face on CLI11, which is slow to compile and so is included in one file only.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace volley::cli {

/// The program or one of its subcommands. A name such as "--seed" is an option, and a bare word is a
/// positional argument, which is required. The variables must outlive the parse: keep them in a
/// shared_ptr that the action captures.
class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(&app) {}

  CommandLine subcommand(const std::string& name, const std::string& help);
  void option(const std::string& name, std::string& value, const std::string& help, bool required = false);
  void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void option(const std::string& name, int& value, int low, int high, const std::string& help);
  void option(const std::string& name, double& value, double low, double high, const std::string& help);
  void option(const std::string& name, std::optional<double>& value, double low, double high,
              const std::string& help);
  void option(const std::string& name, std::optional<std::uint64_t>& value, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  /// What the subcommand does. It fails by throwing: InputError exits 2, and anything else 1.
  void action(std::function<void()> action);

 private:
  CLI::App* app_;
};

/// Parses the arguments against the subcommands that `define` adds, runs one, and returns the exit status.
int run_command_line(int argc, const char* const* argv, const std::function<void(CommandLine)>& define);

void add_run_command(CommandLine program);         // run
void add_save_commands(CommandLine program);       // resume, diff
void add_check_commands(CommandLine program);      // check, reference
void add_path_command(CommandLine program);        // path
void add_explain_command(CommandLine program);     // explain
void add_recording_commands(CommandLine program);  // replay, repair
void add_study_commands(CommandLine program);      // study, merge
void add_balance_command(CommandLine program);     // balance
void add_analysis_commands(CommandLine program);   // report, export
void add_live_commands(CommandLine program);       // live, panel

/// The subcommands of `volley bench`.
void add_bench_commands(CommandLine benches);

}  // namespace volley::cli
