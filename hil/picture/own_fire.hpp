#pragma once

#include <deque>
#include <map>
#include <set>

#include "hil/picture/picture.hpp"

namespace volley::hil {

/// Follows the player's own shots, decoys and fire missions.
class OwnFire {
 public:
  static constexpr std::size_t most_flashes = 200;
  static constexpr std::size_t most_missions = 32;
  /// Seconds for which each stays in the picture once it is over.
  static constexpr double flash_time = 5;
  static constexpr double mission_time = 20;

  OwnFire(const Battle& battle, std::uint8_t team, std::set<std::uint16_t> seeker_weapons)
      : battle_(battle), team_(team), seeker_weapons_(std::move(seeker_weapons)) {}

  /// Takes each of the team's own events.
  void read(const Event& event);
  /// Fills in the picture's seeker, shots, impacts, decoys and missions. It needs the picture's network.
  void draw(Picture& picture);

 private:
  struct Taken {
    FireMission shown;
    std::uint16_t weapon = no_weapon;
    std::set<Id> shots;  ///< Its rounds and their pieces, in flight or not.
    int in_flight = 0;
    int pieces_due = 0;  ///< One of those has just split, and the next launches are its pieces.
    double last_news = 0;

    [[nodiscard]] bool open() const;
  };

  void launched(const Event& launch);
  void ended(const Event& end);
  void read_mission(const Event& event);
  Taken* open_mission_of(Id gun);
  [[nodiscard]] std::vector<OwnShot> shots() const;

  const Battle& battle_;
  std::uint8_t team_;
  std::set<std::uint16_t> seeker_weapons_;
  std::map<Id, const char*> seekers_;  ///< The state of each of the player's seekers in flight.
  std::int64_t in_flight_ = 0;
  std::deque<Flash> impacts_;  ///< Newest first.
  std::deque<Flash> decoys_;
  std::deque<Taken> missions_;
};

}  // namespace volley::hil
