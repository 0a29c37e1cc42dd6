#pragma once

#include <array>
#include <optional>
#include <vector>

#include "host/defence/interceptor.hpp"
#include "host/defence/token_map.hpp"
#include "volley/summary.hpp"

namespace volley::defence {

/// Stands in for a time that never comes, or with a minus sign for one long past.
inline constexpr double far_off = 1e30;

// clang-format off
/// Why a track is not being fired at.
VOLLEY_STATE_ENUM(Obstacle,
  none, no_weapon, out_of_reach, too_late, hold_fire, doctrine, waiting_for_range, masked, waiting_for_launcher,
  saving_stock, no_stock, no_channel)

/// One layer's chances against one track, and its shots so far.
struct Chance {
  VOLLEY_STATE(Chance,
    // The last times at which it can be fired on:
    (double, any, -far_off),           ///< by any launcher, even one that is empty or holding fire;
    (double, illuminated, -far_off),   ///< by a loaded one with illuminated missiles;
    (double, other, -far_off),         ///< by any other loaded one.
    (Index, likeliest_rack, nowhere),  ///< The loaded rack that it should come within reach of first.
    (bool, weapon),                    ///< The layer has a weapon for such a track.
    (bool, held_back),                 ///< A loaded launcher could reach it, but for hold fire.

    (int, in_flight),
    (int, fired),
    (int, last_weapon),                ///< What it fired last.
    (int, owed),                       ///< Shots of a ripple or salvo still to come.
    (double, last_shot, -far_off),
    (double, look_after, -far_off),    ///< It must be seen again after this before it is fired on.
    (Obstacle, obstacle))

  [[nodiscard]] double loaded() const { return std::max(illuminated, other); }
};

struct Track {
  using Watchers = std::array<Index, 4>;
  using Chances = std::array<Chance, 2>;
  VOLLEY_STATE(Track,
    (Token, target),     ///< Empty in a free slot.
    (Index, free_rank),  ///< Of the free slots, the one with the highest is used next.
    (ThreatClass, threat_class, ThreatClass::air),
    (Habits, habits),

    // The picture.
    (Vec3, position),
    (Vec3, velocity),
    (Vec3, acceleration),
    (Vec3, course),            ///< The velocity with any weave smoothed out.
    (double, first_seen),
    (double, seen),
    (double, sighted, -far_off),  ///< By any radar, even one that did not update it.
    (double, seen_by_network, -far_off),
    (double, in_view_until),   ///< When it will have left the arcs of the radars that last saw it.
    (double, in_view_of_others),  ///< The same, for the radars that have seen it since its last update.
    (int, hits),               ///< Gate hits in a row.
    (int, misses),             ///< Gate misses in a row.
    (bool, firm),
    (bool, identified),
    (bool, non_cooperating),
    (bool, traced),
    (bool, in_the_fight, true),
    (float, points),           ///< These two are its Toughness.
    (float, shield),
    (int, holders),            ///< How many radars hold it.
    (int, sharers),            ///< How many of those do not stand alone.
    (int, illuminators),       ///< How many of the sharers have channels.
    (int, lit_for),            ///< Missiles for which it is being illuminated.
    /// Some of the networked radars with channels that saw it in the last scan, nearest first.
    (Watchers, watchers, nowhere, nowhere, nowhere, nowhere),

    // Urgency.
    (double, assessed, -far_off),
    (Forecast, forecast),
    (double, deadline, far_off),  ///< When it crosses a keep-out line or height, or its forecast ends.
    (std::optional<double>, last_launch),
    (double, weighed, -far_off),  ///< When its chances were last worked out.
    (double, weighed_deadline),   ///< What its deadline was then.
    (bool, threatens),
    (bool, self_defence),
    (bool, self_defence_told),
    (bool, hopeless),             ///< No launcher has time left for it.
    (bool, had_time),             ///< At some scan, one had.

    // The engagement.
    (Chances, chances),
    (scenario::FireMethod, method),
    (scenario::Guidance, preference),
    (int, held_by_rule),          ///< Counted from 1.
    (bool, unanswered),           ///< It is counted in State::unanswered.
    (double, struck, -far_off),   ///< When a missile last reported hitting it. Only an aircraft flies on after that.
    (int, attempts),              ///< Shots, less those that never got a channel.
    (std::uint16_t, told),        ///< Bit n: Obstacle n has been reported since the last shot. See sequencer.cpp.
    (bool, passed_up),            ///< It could have been fired on in time, but the network was busy, empty or holding.
    (LeakReason, setback, LeakReason::no_firm_track))
  // clang-format on

  [[nodiscard]] bool engageable() const { return firm && identified && !non_cooperating; }
  /// A projectile must be met by its deadline. An aircraft is fought wherever it can be reached.
  [[nodiscard]] double last_meeting() const { return habits.aircraft() ? forecast.end_time() : deadline; }
  [[nodiscard]] int in_flight() const { return chances[outer].in_flight + chances[inner].in_flight; }
  /// Why it would have got through, were it to come down now.
  [[nodiscard]] LeakReason verdict() const { return attempts > 0 ? LeakReason::missed : setback; }
};

/// The network's merged tracks. A track keeps its slot for life.
class TrackTable {
 public:
  using value_type = Track;

  /// How many slots there are, and how many of them hold tracks.
  [[nodiscard]] std::size_t size() const { return tracks_.size(); }
  [[nodiscard]] std::size_t count() const { return slots_.size(); }
  Track& operator[](Index slot) { return tracks_[slot]; }
  const Track& operator[](Index slot) const { return tracks_[slot]; }
  /// Includes the free slots.
  [[nodiscard]] std::span<Track> all() { return tracks_; }
  [[nodiscard]] std::span<const Track> all() const { return tracks_; }

  /// Each slot's target, side by side.
  [[nodiscard]] std::span<const Token> targets() const { return targets_; }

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
      targets_.emplace_back();
      free_.reserve(tracks_.capacity());
    }
    const Index slot = free_.back();
    free_.pop_back();
    tracks_[slot] = {.target = target};
    targets_[slot] = target;
    slots_.set(target, slot);
    return slot;
  }

  void remove(Index slot) {
    slots_.erase(tracks_[slot].target);
    tracks_[slot].target = targets_[slot] = {};
    tracks_[slot].free_rank = static_cast<Index>(free_.size());
    free_.push_back(slot);
  }

  template <class Visitor>
  void each(Visitor&& visit) const {
    for (const Track& track : tracks_) visit(track);
  }

  void assign(std::span<const Track> rows) {
    *this = {};
    tracks_.assign(rows.begin(), rows.end());
    for (Index slot = 0; slot < tracks_.size(); ++slot) {
      const Token target = targets_.emplace_back(tracks_[slot].target);
      state::require(!target || slot_of(target) == nowhere, "a network has a track twice");
      if (target) {
        slots_.set(target, slot);
      } else {
        free_.push_back(slot);
      }
    }
    std::ranges::stable_sort(free_, {}, [&](Index slot) { return tracks_[slot].free_rank; });
  }

 private:
  std::vector<Track> tracks_;
  // Caches.
  std::vector<Token> targets_;
  std::vector<Index> free_;
  TokenMap<Index> slots_;
};

}  // namespace volley::defence
