// All that a network can ask for.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "host/defence/reports.hpp"
#include "host/shots/launch_plan.hpp"
#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley::defence {

// Every Id here is one of the network's own units, or a shot that Orders::launch returned.

struct Launch {
  Id unit = 0;
  int weapon = 0;
  Vec3 from;
  Vec3 aim;
  Token target;       ///< Only for a shot that is set on its target from the start.
  float timeout = 0;  ///< 0 for none.
  std::uint32_t serial = 0;
  bool interceptor = true;
  bool reports = false;  ///< It is a missile, and will give its position.
  Token meant_for;       ///< What it is fired at, whose pilot may see it coming.

  /// All but the target, which only the world can turn into an id.
  [[nodiscard]] state::LaunchOrder order_for(std::uint8_t team) const {
    return {.weapon = weapon,
            .team = team,
            .shooter = unit,
            .from = from,
            .aim = aim,
            .timeout = timeout,
            .serial = serial,
            .interceptor = interceptor,
            .followed = reports,
            .must_reach = !interceptor};
  }
};

/// Sends a missile to a point. It destroys itself if it hears nothing more within `timeout` seconds.
struct Steer {
  Id missile = 0;
  Vec3 point;
  float timeout = 0;
};

struct Lock {
  Id missile = 0;
  Token target;
};

struct Destroy {
  Id missile = 0;
  const char* reason = "";
};

/// An artillery unit has finished a mission, and may move.
struct StandDown {
  Id unit = 0;
};

/// An event, with the threat still a token.
struct Notice {
  EventKind kind = EventKind::network;
  const char* reason = "";
  Token threat;
  Id missile = 0;
  Id unit = 0;
  Vec3 position;
  float value = 0;
  int weapon = -1;
};

/// A track is being dropped. This is why its threat would have got through.
struct Verdict {
  Token threat;
  LeakReason reason = LeakReason::never_seen;
};

using Order = std::variant<Launch, Steer, Lock, Destroy, StandDown, Notice, Verdict>;

/// The list that a network writes. The world carries it out afterwards, in order.
class Orders {
 public:
  /// Returns the id that the shot will have, or 0 if it will be refused.
  Id launch(const Launch& order) {
    list.emplace_back(order);
    return forecast.value().add(order.order_for(0));
  }
  /// Why the shot would be refused, such as the ground being in its way; or null.
  [[nodiscard]] const char* refusal(const Launch& order) const {
    return forecast.value().refusal(order.order_for(0));
  }
  void steer(Id missile, const Vec3& point, float timeout) {
    list.emplace_back(Steer{missile, point, timeout});
  }
  void lock(Id missile, Token target) { list.emplace_back(Lock{missile, target}); }
  void destroy(Id missile, const char* reason) { list.emplace_back(Destroy{missile, reason}); }
  void stand_down(Id unit) { list.emplace_back(StandDown{unit}); }
  void file_verdict(Token threat, LeakReason reason) { list.emplace_back(Verdict{threat, reason}); }
  void note(const Notice& notice) {
    if (noting) list.emplace_back(notice);
  }

  std::vector<Order> list;
  std::optional<shots::LaunchForecast> forecast;  ///< Set it before Network::fire.
  bool noting = true;                             ///< False saves listing events that nobody reads.
};

}  // namespace volley::defence
