// All that a pilot can ask of the world. Each is about the pilot's own aircraft.
#pragma once

#include <variant>

#include "host/pilots/terms.hpp"
#include "host/units/order_lists.hpp"

namespace volley::pilots {

struct DropDecoys {};
/// It has reached a waypoint.
struct NextLeg {};
/// It has reached home, and leaves the battle.
struct Leave {};
/// It has flown into the ground.
struct Scrape {
  float damage = 0;
};
struct Repair {
  float health = 0;
};

using Order = std::variant<Event, Round, DropDecoys, NextLeg, Leave, Scrape, Repair>;
using Orders = units::OrderLists<Order>;

}  // namespace volley::pilots
