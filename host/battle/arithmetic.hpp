#pragma once

#include <cfenv>

namespace volley::battle {

/// Games often flush denormals to zero or trap on floating-point faults, which would change a battle.
/// This sets the defaults for as long as it lives.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

}  // namespace volley::battle
