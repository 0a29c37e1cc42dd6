// `volley panel`: a terminal in place of hardware.
#pragma once

#include <functional>

#include "hil/links/access.hpp"

namespace volley::hil {

struct PanelOptions {
  Access access;  ///< The battle's address and token.
  int port = 0;
  /// Passes lines between the battle and the standard streams. It does so anyway if either is no terminal.
  bool plain = false;
};

/// Returns when the battle ends, the player quits, plain input runs out, or `stop` returns true.
void run_panel(const PanelOptions& options, const std::function<bool()>& stop);

}  // namespace volley::hil
