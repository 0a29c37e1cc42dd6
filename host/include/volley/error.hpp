#pragma once

#include <stdexcept>

#include "volley/export.h"

namespace volley {

/// Something the user supplied is wrong. The message names the file, the place and the cause.
/// The program exits with status 2 for these, and with 1 for any other exception.
class VOLLEY_API InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace volley
