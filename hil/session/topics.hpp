#pragma once

#include <span>
#include <string>
#include <vector>

#include "hil/session/order_book.hpp"

namespace volley::hil {

/// The lines that give a topic's whole present state, without newlines. A topic that only carries events
/// has none. Only ORDERS reads `orders`.
std::vector<std::string> describe(Topic topic, const Picture& picture,
                                  std::span<const OrderReport> orders = {});

}  // namespace volley::hil
