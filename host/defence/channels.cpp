// Shares each radar's illumination channels: bookings stagger the launches, and a count guards the limit.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

/// Seconds after the meeting for which a channel is kept booked, in case the missile is late.
constexpr double booking_margin = 0.3;

Booking booking_for(const Cycle& cycle, Index rack, Id missile, double meeting) {
  const Interceptor& interceptor = cycle.interceptor_of(rack);
  const double lead = interceptor.spec().final_time + cycle.rules.scan_period / 2;
  const bool from_launch = interceptor.guidance() == scenario::Guidance::beam;
  return {missile, from_launch ? cycle.now : meeting - lead, meeting + booking_margin};
}

/// The first radar that can illuminate the track for a rack and passes a test: its own, then the watchers.
template <class Test>
Index first_radar(const Cycle& cycle, Index rack, const Track& track, const Test& test) {
  const auto serves = [&](Index number) {
    const Site& site = cycle.net.sites[number];
    if (!site.emitting || !test(site)) return false;
    const Hold* hold = site.hold_on(track.target);
    return hold != nullptr && hold->scans_missed == 0;
  };
  const Index own = cycle.net.racks[rack].site;
  if (serves(own)) return own;
  if (cycle.net.sites[own].local || cycle.interceptor_of(rack).guidance() == scenario::Guidance::beam) {
    return nowhere;
  }
  for (const Index watcher : track.watchers) {
    if (watcher != nowhere && watcher != own && serves(watcher)) return watcher;
  }
  return nowhere;
}

}  // namespace

Index radar_to_book(const Cycle& cycle, Index rack, const Track& track, double meeting) {
  const Booking wanted = booking_for(cycle, rack, 0, meeting);
  const bool at_once = cycle.interceptor_of(rack).guidance() == scenario::Guidance::beam;
  return first_radar(cycle, rack, track, [&](const Site& site) {
    const auto overlapping =
        std::count_if(site.bookings.begin(), site.bookings.end(),
                      [&](const Booking& other) { return other.from < wanted.to && wanted.from < other.to; });
    return overlapping < cycle.equipment_of(site).channels() &&
           (!at_once || site.channels_in_use < cycle.equipment_of(site).channels());
  });
}

void book(const Cycle& cycle, Missile& missile, Index radar) {
  if (missile.radar != nowhere) {
    Site& site = cycle.net.sites[missile.radar];
    std::erase_if(site.bookings, [&](const Booking& booking) { return booking.missile == missile.id; });
    if (missile.link == LinkState::illuminated) {
      --site.channels_in_use;
      if (Track* track = reserved_track(cycle.net, missile)) --track->lit_for;
      missile.link = LinkState::linked;
    }
  }
  missile.radar = radar;
  if (radar == nowhere) return;
  cycle.net.sites[radar].bookings.push_back(booking_for(cycle, missile.rack, missile.id, missile.meeting));
}

bool take_channel(const Cycle& cycle, Missile& missile, Track& track) {
  const auto free = [&](const Site& site) {
    return site.channels_in_use < cycle.equipment_of(site).channels();
  };
  // The radar that it booked comes first, so that it does not take a channel promised to another.
  Index radar = first_radar(cycle, missile.rack, track, [&](const Site& site) {
    return missile.radar != nowhere && site.unit == cycle.net.sites[missile.radar].unit && free(site);
  });
  if (radar == nowhere) radar = first_radar(cycle, missile.rack, track, free);
  if (radar == nowhere) return false;
  book(cycle, missile, radar);
  missile.link = LinkState::illuminated;
  ++cycle.net.sites[radar].channels_in_use;
  ++track.lit_for;
  return true;
}

}  // namespace volley::defence
