// Overrides, one a line. They go through restore(), which reads no file that they may name.
#include <sstream>

#include "tests/fuzz/scenario_checks.hpp"

namespace {

constexpr const char* small_scenario = R"(
duration = 10
weapon.a = { speed = 50, path = { base = "bezier" } }
weapon.b = { extends = "a" }
type.c = { slots = [{ weapon = "a" }] }
type.d = { extends = "c" }
unit = [{ name = "u", type = "d", position = [1, 2] }]
raid = [{ name = "r", weapon = "b", from = [0, 0], target = "u" }]
command = [{ action = "move", unit = "u", at = [3, 4] }]
)";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<std::string> overrides;
  std::istringstream lines(volley::fuzz::text_of(data, size));
  for (std::string line; std::getline(lines, line);) overrides.push_back(line);
  try {
    volley::fuzz::require_round_trip(volley::Scenario::restore(small_scenario, {}, overrides));
  } catch (const volley::InputError&) {
    return 0;
  }
  return 0;
}
