// All that the director is told besides the field, and all that it can ask for.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "host/state/launch_order.hpp"
#include "host/units/crew.hpp"

namespace volley::director {

using units::Draw, units::Field, units::no_row, units::roll, units::Row, units::Unit;

/// How one of its transports stands.
struct TransportReport {
  bool turned_back = true;  ///< It is lost, or going home.
  bool route_flown = false;
  bool grounded = false;
};

/// Adds a unit of the director's team and skill.
struct Deploy {
  int type = 0;
  Vec3 position;
  float heading = 0;
  bool leaves = false;     ///< Its pilot leaves the battle on getting home.
  bool parachute = false;  ///< It hangs in the air.
  /// If this is not null, a `director` event about the unit gives it as the reason.
  const char* news = nullptr;
  Id carrier = 0;  ///< For that event.
};

/// Sends a transport to a zone, to land there or to fly over it.
struct FlyTo {
  Row row = 0;
  Vec3 zone;
  bool lands = false;
};

struct SendHome {
  Row row = 0;
};

/// Gives a unit a route of no waypoints, one, or two to go between.
struct March {
  Row row = 0;
  std::array<Vec3, 2> waypoints;
  std::size_t count = 0;
  bool chase = false;  ///< It carries on the last order, so a unit that has reported no way does not again.
};

/// A member of the group has reached the exit.
struct Escape {
  Row row = 0;
};

/// Asks for an aircraft to add its cruise missiles to a strike. If one does, `news` is listed with its id.
struct CallAircraft {
  Row target = 0;
  Event news;
};

using Order = std::variant<Event, state::LaunchOrder, Deploy, FlyTo, SendHome, March, Escape, CallAircraft>;

/// What the director asks for in one step.
class Orders {
 public:
  struct NewUnit {
    Id id = 0;
    Row row = 0;
  };

  /// Empties the list. It must be carried out before anything else is spawned or launched.
  void begin(const Field& field) {
    list.clear();
    next_ = {field.clock().next_id, field.rows()};
  }

  /// Returns the id and row that the unit will have, or nothing if the battle has no room for it.
  std::optional<NewUnit> deploy(const Deploy& order) {
    if (next_.row >= scenario::max_units) return {};
    list.emplace_back(order);
    return NewUnit{next_.id++, next_.row++};
  }
  void add(const Order& order) { list.push_back(order); }

  std::vector<Order> list;

 private:
  NewUnit next_;
};

}  // namespace volley::director
