#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "analysis/export/export.hpp"
#include "analysis/report/report.hpp"
#include "host/cli/command_line.hpp"
#include "host/cli/interrupt.hpp"
#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::cli {
namespace {

struct ReportArguments {
  std::string recording;
  std::string out;
  double saturation_percent = 100 * analysis::default_saturation;
};

struct ExportArguments {
  std::string recording;
  std::string out;
  std::string format;
};

analysis::ExportFormat export_format(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (name == "acmi") return analysis::ExportFormat::acmi;
  if (name == "csv") return analysis::ExportFormat::csv;
  if (name == "events") return analysis::ExportFormat::events_csv;
  throw InputError(fmt::format("--format: {} is not acmi, csv or events", scenario::in_quotes(name)));
}

void add_report_command(CommandLine program) {
  const auto arguments = std::make_shared<ReportArguments>();
  CommandLine report =
      program.subcommand("report", "Write a run's replay or a study's charts as one HTML file");
  report.option("recording", arguments->recording, "A run or a study (.h5)");
  report.option("--out", arguments->out, "The HTML file to write", true);
  report.option("--saturation", arguments->saturation_percent, 1, 100,
                "For a study, the percentage of a raid that must leak to swamp the defence (20)");
  report.action([arguments] {
    analysis::write_report(arguments->recording, arguments->out,
                           {.saturation = arguments->saturation_percent / 100});
  });
}

void add_export_command(CommandLine program) {
  const auto arguments = std::make_shared<ExportArguments>();
  CommandLine command = program.subcommand("export", "Write a recording for Tacview or a spreadsheet");
  command.option("recording", arguments->recording, "A run or a study (.h5)");
  command.option(
      "--format", arguments->format,
      "acmi for Tacview; csv for a run's trajectories or a study's rows; events for a run's events as CSV",
      true);
  command.option("--out", arguments->out, "The file to write, or - for standard output", true);
  command.action([arguments] {
    const Interrupt interrupt;
    analysis::write_export(arguments->recording, arguments->out, export_format(arguments->format),
                           [&] { interrupt.check(); });
  });
}

}  // namespace

void add_analysis_commands(CommandLine program) {
  add_report_command(program);
  add_export_command(program);
}

}  // namespace volley::cli
