// Scenario text. It goes through restore(), which reads no file that the text may name.
#include "tests/fuzz/scenario_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    volley::fuzz::require_round_trip(volley::Scenario::restore(volley::fuzz::text_of(data, size), {}));
  } catch (const volley::InputError&) {
    return 0;
  }
  return 0;
}
