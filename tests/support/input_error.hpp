#pragma once

#include <functional>
#include <string>

#include "volley/error.hpp"

namespace volley::test {

/// The message of the InputError that `work` throws.
inline std::string input_error(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace volley::test
