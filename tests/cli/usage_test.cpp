// What every command shares: usage, exit statuses, progress and output files.
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "host/cli/progress.hpp"
#include "host/record/files/output_file.hpp"
#include "tests/support/program.hpp"
#include "volley/error.hpp"

namespace volley::test {

TEST(Usage, HelpAndVersionGoToStandardOutput) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"--help"}, {"--version"}, {"run", "--help"}}) {
    const Outcome outcome = run_volley(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.out.find("volley"), std::string::npos);
    EXPECT_EQ(outcome.err, "");
  }
}

TEST(Usage, MistakesExitTwoAndSayWhy) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "Subcommands"},
      {{"bench"}, "Subcommands"},
      {{"rnu", "s.toml"}, "did you mean 'run'"},
      {{"run"}, "scenario is required"},
      {{"run", "s.toml", "--sede", "1"}, "did you mean '--seed'"},
      {{"run", "s.toml", "t.toml"}, "unexpected argument 't.toml'"},
      {{"run", "s.toml", "--seed"}, "--seed"},
      {{"run", "s.toml", "--seed", "-1"}, "whole number"},
      {{"run", "s.toml", "--seed", "0x10"}, "whole number"},
      {{"run", "s.toml", "--seed", "18446744073709551616"}, "whole number"},
      {{"run", "s.toml", "--threads", "1.5"}, "whole number"},
      {{"run", "s.toml", "--threads", "100000"}, "from 0 to 1024"},
      {{"run", "s.toml", "--frame-rate", "nan"}, "number from 0"},
      {{"run", "s.toml", "--out", ""}, "--out"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run_volley(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
  }
}

TEST(Usage, AFailedWriteToStandardOutputExitsOne) {
  for (const char* argument : {"--version", "reference"}) {
    const Outcome outcome = run_program({"sh", "-c", R"("$0" "$1" >/dev/full)", VOLLEY_PROGRAM, argument});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("No space left"), std::string::npos) << outcome.err;
  }
}

TEST(ProgressBar, ShowsTheShareAndTheTimeLeft) {
  EXPECT_EQ(cli::progress_bar(0.25, 89.2), "[#####---------------]  25%  1:30 left");
  EXPECT_EQ(cli::progress_bar(0.999, 3725), "[###################-]  99%  1:02:05 left");
  EXPECT_EQ(cli::progress_bar(0, -1), "[--------------------]   0%");
}

TEST(OutputFile, ReplacesTheOldFileOnlyOnCommitAndKeepsItsMode) {
  const Scratch folder;
  const std::string path = folder.write("out", "old");
  ::chmod(path.c_str(), 0600);
  files::OutputFile(path).write(std::string(1 << 20, 'x'));
  EXPECT_EQ(folder.names(), std::vector<std::string>{"out"});
  files::OutputFile file(path);
  file.write("new");
  file.flush();
  EXPECT_EQ(folder.read("out"), "old");
  file.commit();
  EXPECT_EQ(folder.read("out"), "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), static_cast<std::filesystem::perms>(0600));
}

TEST(OutputFile, LeavesLinksAndAKilledRunsTemporaryAlone) {
  const Scratch folder;
  folder.write("real.partial", "salvage");
  std::filesystem::create_symlink("real", folder.path("link"));
  files::write_file(folder.path("link"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_EQ(folder.read("real.partial"), "salvage");
}

TEST(OutputFile, CopiesALibrarysFileIntoAPipe) {
  const Scratch folder;
  const std::string path = folder.path("pipe");
  ASSERT_EQ(::mkfifo(path.c_str(), 0600), 0);
  Process reader({"cat", path});
  {
    files::OutputFile file(path);
    std::ofstream(file.temporary_path()) << "by name";
    file.commit();
  }
  EXPECT_EQ(reader.wait().out, "by name");
  EXPECT_TRUE(std::filesystem::is_fifo(path));
}

TEST(OutputFile, TellsABadPathFromAFullDisk) {
  const Scratch folder;
  EXPECT_THROW(files::write_file(folder.path("no/such"), "x"), InputError);
  EXPECT_THROW(files::write_file(folder.path(""), "x"), InputError);
  EXPECT_THROW(files::write_file("/dev/full", "x"), std::system_error);
}

TEST(OutputFile, KnowsOneFileByAnyOfItsNames) {
  const Scratch folder;
  const std::string path = folder.write("a", "");
  std::filesystem::create_hard_link(path, folder.path("hard"));
  EXPECT_TRUE(files::same_file(path, folder.path("hard")));
  EXPECT_TRUE(files::same_file(folder.path("new"), folder.path("./new")));
  EXPECT_FALSE(files::same_file(path, folder.path("new")));
  EXPECT_NO_THROW(files::require_distinct({path}, {"", "", "/dev/null", "/dev/null", folder.path("new")}));
}

}  // namespace volley::test
