// Runs the volley program, or any other, as a user would.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace volley::test {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// A program running in the background, with no input. It is killed if nobody waits for it.
class Process {
 public:
  /// The first word is the program, which is looked for on PATH.
  explicit Process(std::vector<std::string> words) {
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const std::string out_path = streams_.write("out", "");
    const std::string err_path = streams_.write("err", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_path.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err_path.c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot run " + words[0]);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    signal(SIGKILL);
    reap();
  }

  void signal(int number) const {
    if (pid_ > 0) ::kill(pid_, number);
  }

  /// What it has printed so far.
  [[nodiscard]] std::string out() const { return streams_.read("out"); }
  [[nodiscard]] std::string err() const { return streams_.read("err"); }

  Outcome wait() {
    reap();
    return {WIFEXITED(status_) ? WEXITSTATUS(status_) : 128 + WTERMSIG(status_), out(), err()};
  }

 private:
  void reap() {
    while (pid_ > 0 && ::waitpid(pid_, &status_, 0) < 0 && errno == EINTR) {
    }
    pid_ = 0;
  }

  Scratch streams_;
  pid_t pid_ = 0;
  int status_ = 0;
};

inline Outcome run_program(std::vector<std::string> words) { return Process(std::move(words)).wait(); }

inline Outcome run_volley(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), VOLLEY_PROGRAM);
  return run_program(std::move(arguments));
}

}  // namespace volley::test
