#pragma once

#include "host/defence/token.hpp"

namespace volley::battle {

/// The only way between ids and a network's tokens.
struct Tokens {
  static defence::Token of(Id id) { return defence::Token(id); }
  static Id reveal(defence::Token token) { return token.id; }
};

}  // namespace volley::battle
