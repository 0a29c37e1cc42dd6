// All that a network can do, and the map that it may consult.
#pragma once

#include <optional>

#include "host/defence/reports.hpp"
#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley::defence {

class Map {
 public:
  /// The height of the ground or the sea.
  [[nodiscard]] virtual float surface(const Vec3& at) const = 0;
  [[nodiscard]] virtual bool in_sight(const Vec3& from, const Vec3& to) const = 0;

 protected:
  ~Map() = default;
};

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

/// Every Id here is one of the network's own units, or a shot that launch() returned.
class Orders {
 public:
  /// Returns 0 if the launch is refused.
  virtual Id launch(const Launch& launch) = 0;
  /// Sends a missile to a point. It destroys itself if it hears nothing more within `timeout` seconds.
  virtual void steer(Id missile, const Vec3& point, float timeout) = 0;
  virtual void lock(Id missile, Token target) = 0;
  virtual void destroy(Id missile, const char* reason) = 0;
  /// Asks a missile where it is.
  virtual std::optional<MissileFix> poll(Id missile) = 0;
  /// An artillery unit has finished a mission, and may move.
  virtual void stand_down(Id unit) = 0;
  virtual void note(const Notice& notice) = 0;
  /// A track is being dropped. This is why its threat would have got through.
  virtual void file_verdict(Token threat, LeakReason reason) = 0;

 protected:
  ~Orders() = default;
};

}  // namespace volley::defence
