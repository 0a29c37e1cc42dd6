// Runs the examples, wherever they were built.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tests/embed/c_battle.hpp"
#include "tests/support/program.hpp"

namespace volley::test {

/// What a command prints. It throws, with all of its output, if the command fails.
inline std::string output_of(const std::vector<std::string>& words) {
  const Outcome outcome = run_program(words);
  if (outcome.status != 0) throw std::runtime_error(words[0] + " failed:\n" + outcome.out + outcome.err);
  return outcome.out;
}

/// What a program prints when it is given a copy of the examples' raid, in a folder of its own.
inline std::string output_for_raid(std::vector<std::string> words) {
  const Scratch folder;
  folder.write("raid.toml", read_file(raid_file));
  words.insert(words.begin(), {VOLLEY_CMAKE, "-E", "chdir", folder.path("")});
  words.emplace_back("raid.toml");
  return output_of(words);
}

inline std::string output_of_example(const std::string& name) {
  return output_for_raid({VOLLEY_BINARY_DIR "/examples/example_" + name});
}

/// The raid's state hash, as the programs print it.
inline std::string raid_hash() {
  const CBattle battle;
  battle.step();
  std::ostringstream text;
  text << std::hex << battle.hash();
  return std::string(16 - text.str().size(), '0') + text.str();
}

inline testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

}  // namespace volley::test
