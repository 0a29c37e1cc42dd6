// The engine's words, as a player reads them.
#pragma once

#include <string>
#include <string_view>

#include "volley/command.hpp"

namespace volley::hil {

/// A snake_case word with spaces.
std::string spaced(std::string_view word);
/// Why an order or a launch was refused, or how an order stands.
std::string reason_words(std::string_view reason);
/// Such as "battery: face 90°".
std::string order_words(const Command& command);
/// Such as "750, 620".
std::string place_words(float x, float y);

}  // namespace volley::hil
