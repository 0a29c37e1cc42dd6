// The whole-battle check of a GPU. docs/gpu.md says how to run it.
#pragma once

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace volley::bench {

struct GpuCheck {
  std::string backend;
  std::filesystem::path scenarios;  ///< The shipped ones.
  std::filesystem::path scratch;    ///< An empty folder to write in.
};

/// The back end has not given what the processor gives.
class Disagreement : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// These print what they find, and throw Disagreement.

/// Fights each shipped battle beside `scalar`, with reading, recording, rollback and saves.
void compare_battles(const GpuCheck& check);
/// Fights a study on the back end and on another, with every core, and compares the rows.
void compare_study(const GpuCheck& check, const std::string& other, std::uint32_t runs);
/// Times a tick of 1, 10 and 100 million projectiles. It leaves out a size that would not fit in memory, or
/// in the `seconds` that are left.
void time_salvos(const GpuCheck& check, double seconds);

}  // namespace volley::bench
