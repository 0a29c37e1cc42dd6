#include "host/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <limits>
#include <sstream>
#include <system_error>

#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;

/// CLI11's own conversions take "010" as octal, wrap "-1" round and accept "nan".
template <class Number>
Number strict_number(const std::string& name, const std::string& text, Number low, Number high) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !(value >= low && value <= high)) {
    throw InputError(fmt::format("{} must be a {}number from {} to {}, not {}", name,
                                 std::is_integral_v<Number> ? "whole " : "", low, high,
                                 scenario::in_quotes(text)));
  }
  return value;
}

bool is_positional(const std::string& name) { return !name.starts_with('-'); }

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& help,
                       const std::function<void(const std::string&)>& take) {
  const auto take_first = [take](const CLI::results_t& texts) {
    take(texts.front());
    return true;
  };
  return app.add_option(name, take_first, help)->required(is_positional(name));
}

/// CLI11 reports a misspelt command or option as whichever other one is then missing.
std::string usage_fault(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining();
  if (unknown.empty()) return error.what();
  const std::string word = unknown.front().substr(0, unknown.front().find('='));
  std::vector<std::string> known;
  if (!is_positional(word)) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
    return "unknown option " + scenario::in_quotes(word) + scenario::suggestion(word, known);
  }
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  if (known.empty()) return "unexpected argument " + scenario::in_quotes(unknown.front());
  return "unknown command " + scenario::in_quotes(word) + scenario::suggestion(word, known);
}

int parse_and_run(CLI::App& program, int argc, const char* const* argv) {
  try {
    program.parse(argc, argv);
    return 0;
  } catch (const CLI::Success& request) {
    // CLI11 would flush std::cout itself, and the cause of a failed write would be lost.
    std::ostringstream text;
    program.exit(request, text);
    fmt::print("{}", text.str());
    return 0;
  } catch (const CLI::ParseError& error) {
    const CLI::App* app = &program;
    std::string words = program.get_name();
    while (app->remaining().empty() && !app->get_subcommands().empty()) {
      app = app->get_subcommands().front();
      words += " " + app->get_name();
    }
    if (app->remaining().empty() && app->get_require_subcommand_min() > 0) {
      std::fputs(program.help().c_str(), stderr);
      return exit_bad_input;
    }
    throw InputError(fmt::format("{}\nSee '{} --help'.", usage_fault(*app, error), words));
  }
}

void flush_results() {
  errno = EIO;
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

int complain(const char* message, int status) {
  std::fprintf(stderr, "volley: %s\n", message);
  return status;
}

}  // namespace

CommandLine CommandLine::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  return CommandLine(*app_->add_subcommand(name, help));
}

void CommandLine::option(const std::string& name, std::string& value, const std::string& help,
                         bool required) {
  const auto take = [name, &value](const std::string& text) {
    if (text.empty()) throw InputError(name + " must not be empty");
    value = text;
  };
  CLI::Option* option = add_value(*app_, name, help, take)->type_name("TEXT")->default_str(value);
  if (required) option->required();
}

void CommandLine::option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  const auto take = [&values](const CLI::results_t& texts) {
    values = texts;
    return true;
  };
  // An option takes one value each time, or it would swallow a positional argument that follows it.
  CLI::Option* option = app_->add_option(name, take, help)->type_name("TEXT")->take_all();
  if (is_positional(name)) option->expected(1, -1)->allow_extra_args()->required();
}

void CommandLine::option(const std::string& name, int& value, int low, int high, const std::string& help) {
  const auto take = [=, &value](const std::string& text) { value = strict_number(name, text, low, high); };
  add_value(*app_, name, help, take)->type_name("N");
}

void CommandLine::option(const std::string& name, double& value, double low, double high,
                         const std::string& help) {
  const auto take = [=, &value](const std::string& text) { value = strict_number(name, text, low, high); };
  add_value(*app_, name, help, take)->type_name("X");
}

void CommandLine::option(const std::string& name, std::optional<double>& value, double low, double high,
                         const std::string& help) {
  const auto take = [=, &value](const std::string& text) { value = strict_number(name, text, low, high); };
  add_value(*app_, name, help, take)->type_name("X");
}

void CommandLine::option(const std::string& name, std::optional<std::uint64_t>& value,
                         const std::string& help) {
  const auto take = [name, &value](const std::string& text) {
    value = strict_number<std::uint64_t>(name, text, 0, std::numeric_limits<std::uint64_t>::max());
  };
  add_value(*app_, name, help, take)->type_name("N");
}

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag_callback(name, [&value] { value = true; }, help);
}

void CommandLine::action(std::function<void()> action) { app_->callback(std::move(action)); }

int run_command_line(int argc, const char* const* argv, const std::function<void(CommandLine)>& define) {
  // These make a failed write an error to unwind from, so that no temporary file is left behind.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    CLI::App program("Volley simulates air and missile battles for games.", "volley");
    program.set_version_flag("--version", "volley " VOLLEY_VERSION);
    define(CommandLine(program));
    const int status = parse_and_run(program, argc, argv);
    flush_results();
    return status;
  } catch (const InputError& error) {
    return complain(error.what(), exit_bad_input);
  } catch (const std::system_error& error) {
    // A reader such as `head` that has had enough needs no telling.
    return error.code() == std::errc::broken_pipe ? exit_failed : complain(error.what(), exit_failed);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", exit_failed);
  } catch (const std::exception& error) {
    return complain(error.what(), exit_failed);
  }
}

}  // namespace volley::cli
