#pragma once

#include <array>
#include <optional>
#include <vector>

#include "host/defence/interceptor.hpp"
#include "host/defence/token_map.hpp"

namespace volley::defence {

/// Stands in for a time that never comes, or with a minus sign for one long past.
inline constexpr double far_off = 1e30;

/// Why a track is not being fired at.
enum class Obstacle : std::uint8_t {
  none,
  no_weapon,
  out_of_reach,
  too_late,
  hold_fire,
  doctrine,
  waiting_for_range,
  masked,
  waiting_for_launcher,
  saving_stock,
  no_stock,
  no_channel,
};

/// One layer's chances against one track, and its shots so far. The first three are times of last launch.
struct Chance {
  double any = -far_off;           ///< By any launcher, even one that is empty or holding fire.
  double illuminated = -far_off;   ///< By one that could fire an illuminated missile...
  double other = -far_off;         ///< ...or anything else.
  Index likeliest_rack = nowhere;  ///< Of those, the one that it should come within reach of first.
  bool weapon = false;             ///< The layer has a weapon for such a track.
  bool held_back = false;          ///< A loaded launcher could reach it, but for hold fire.

  int in_flight = 0;
  int fired = 0;
  int owed = 0;  ///< Shots of a ripple or salvo still to come.
  double last_shot = -far_off;
  double look_after = -far_off;  ///< It must be seen again after this before it is fired on.
  Obstacle obstacle = Obstacle::none;

  [[nodiscard]] double loaded() const { return std::max(illuminated, other); }
};

struct Track {
  Token target;  ///< Empty in a free slot.
  ThreatClass threat_class = ThreatClass::air;
  Habits habits;

  // The picture.
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
  Vec3 course;  ///< The velocity with any weave smoothed out.
  double first_seen = 0;
  double seen = 0;
  double seen_by_network = -far_off;
  double in_view_until = 0;  ///< When it will have left the arcs of the radars that last saw it.
  int hits = 0;              ///< Gate hits in a row.
  int misses = 0;            ///< Gate misses in a row.
  bool firm = false;
  bool identified = false;
  bool non_cooperating = false;
  bool traced = false;
  int holders = 0;       ///< Radars that hold it...
  int sharers = 0;       ///< ...of which these do not stand alone...
  int illuminators = 0;  ///< ...of which these have channels.
  int lit_for = 0;       ///< Missiles for which it is being illuminated.
  /// Some of the networked radars with channels that saw it in the last scan, nearest first.
  std::array<Index, 4> watchers{nowhere, nowhere, nowhere, nowhere};

  // Urgency.
  Forecast forecast;
  double deadline = far_off;  ///< When it crosses a keep-out line or height, or its forecast ends.
  std::optional<double> last_launch;
  double weighed = -far_off;    ///< When its chances were worked out...
  double weighed_deadline = 0;  ///< ...and for what deadline.
  bool threatens = false;
  bool self_defence = false;
  bool self_defence_told = false;
  bool hopeless = false;  ///< No launcher has time left for it.
  bool had_time = false;  ///< At some scan, one had.

  // The engagement.
  std::array<Chance, 2> chances;
  scenario::FireMethod method = scenario::FireMethod::shoot_look_shoot;
  scenario::Guidance preference = scenario::Guidance::illuminated;
  int held_by_rule = 0;     ///< Counted from 1.
  bool unanswered = false;  ///< It is counted in State::unanswered.
  double struck =
      -far_off;            ///< When a missile last reported hitting it. Only an aircraft flies on after that.
  int attempts = 0;        ///< Shots, less those that never got a channel.
  std::uint16_t told = 0;  ///< Bit n: Obstacle n has been reported since the last shot.
  bool passed_up = false;  ///< A shot was possible, but for something other than the track itself.
  LeakReason setback = LeakReason::no_firm_track;

  [[nodiscard]] bool engageable() const { return firm && identified && !non_cooperating; }
  [[nodiscard]] int in_flight() const { return chances[outer].in_flight + chances[inner].in_flight; }
  /// Why it would have got through, were it to come down now.
  [[nodiscard]] LeakReason verdict() const { return attempts > 0 ? LeakReason::missed : setback; }
};

/// The network's merged tracks. A track keeps its slot for life.
class TrackTable {
 public:
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  Track& operator[](Index slot) { return tracks_[slot]; }
  const Track& operator[](Index slot) const { return tracks_[slot]; }
  /// Includes the free slots.
  [[nodiscard]] std::span<Track> all() { return tracks_; }
  [[nodiscard]] std::span<const Track> all() const { return tracks_; }

  [[nodiscard]] Index slot_of(Token target) const {
    const Index* slot = slots_.find(target);
    return slot != nullptr ? *slot : nowhere;
  }

  Track* find(Token target) {
    const Index slot = slot_of(target);
    return slot == nowhere ? nullptr : &tracks_[slot];
  }

  /// Invalidates references to tracks.
  Index add(Token target) {
    if (free_.empty()) {
      free_.push_back(static_cast<Index>(tracks_.size()));
      tracks_.emplace_back();
      free_.reserve(tracks_.capacity());
    }
    const Index slot = free_.back();
    free_.pop_back();
    tracks_[slot] = {.target = target};
    slots_.set(target, slot);
    return slot;
  }

  void remove(Index slot) {
    slots_.erase(tracks_[slot].target);
    tracks_[slot].target = {};
    free_.push_back(slot);
  }

 private:
  std::vector<Track> tracks_;
  std::vector<Index> free_;
  TokenMap<Index> slots_;
};

}  // namespace volley::defence
