#include <cstdlib>

#include "tests/fuzz/doctrine_check.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (volley::test::check_rule(text) == volley::test::RuleCheck::unsound) std::abort();
  return 0;
}
