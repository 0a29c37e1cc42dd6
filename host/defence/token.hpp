#pragma once

#include <compare>
#include <cstdint>

#include "host/state/declare.hpp"

namespace volley::battle {
struct Tokens;
}

namespace volley::defence {

/// Stands for whatever a radar contact came from. The network can compare tokens and hand them back, but it
/// can neither make one nor turn one into an id, so it has nothing with which to ask about the truth.
class Token {
 public:
  Token() = default;
  explicit operator bool() const { return id != 0; }
  auto operator<=>(const Token&) const = default;
  [[nodiscard]] std::uint32_t hash() const {
    return static_cast<std::uint32_t>(id * 0x9E3779B97F4A7C15ULL >> 32U);
  }

 private:
  friend struct battle::Tokens;
  explicit Token(Id hidden) : id(hidden) {}
  VOLLEY_STATE(Token, (Id, id))
};

}  // namespace volley::defence
