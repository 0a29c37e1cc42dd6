// A command as a recording spells it.
#include "tests/fuzz/scenario_checks.hpp"
#include "volley/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string text;
  try {
    text = volley::format_command(volley::parse_command(volley::fuzz::text_of(data, size)));
  } catch (const volley::InputError&) {
    return 0;
  }
  if (volley::format_command(volley::parse_command(text)) != text) std::abort();
  return 0;
}
