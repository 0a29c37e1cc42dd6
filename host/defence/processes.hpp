// The network's processes, by the file that holds each.
#pragma once

#include "host/defence/cycle.hpp"

namespace volley::defence {

// scheduler.cpp
/// Works out who is in the network, where the scheduler runs, and which radars are on.
void review_sites(const Cycle& cycle);
void run_timers(const Cycle& cycle);
double next_timer(const Cycle& cycle);
/// Hold fire, or a scheduler that is booting, keeps the site from launching.
bool inhibited(const State& net, const Site& site);

// launchers.cpp
/// For the site that was added last.
void install_launchers(State& net, const Rules& rules, const NewSite& added);
/// Works out each rack's figures from its cells.
void sum_racks(State& net, const Site& site);
/// Finishes reloads, and sums and indexes the stock.
void count_stock(const Cycle& cycle);
/// When a rack has a launcher ready and it is that launcher's turn.
double turn_of(const State& net, const Rack& rack);
/// Takes rounds from the rack's readiest launcher, and starts its wait.
void expend(const Cycle& cycle, Index rack, int rounds);
/// Adds rounds to each of a site's launchers, as far as they have room.
void restock(const Cycle& cycle, const Site& site, int rounds);
/// The rounds that the rack's readiest launcher has.
int rounds_at_hand(const State& net, Index rack);

// check.cpp
/// Throws state::Fault if a network from a save is not one that these rules could have made.
void check_network(const State& net, const Rules& rules);

// beats.cpp. A beat is one tick of the scan period, counted from 0.
/// Its radars scan on different beats. Otherwise they all scan on the first.
bool takes_turns(const State& net);
std::uint32_t beat_of(const State& net, const Rules& rules, Index site);
void list_scanning_sites(const Cycle& cycle);
/// Lists the scanning radars' tracks that have just been updated, or have gone a period unassessed.
void list_due_tracks(const Cycle& cycle);
/// Replaces this beat's entries, and those of the due tracks. Both lists are in launch order.
void renew_entries(const Cycle& cycle, std::vector<Priority>& list, std::span<const Priority> fresh);

// radar.cpp
void remove_track(State& net, Index slot);
void plan_passes(const Cycle& cycle);
void read_contacts(const Cycle& cycle, std::span<const Contact> contacts);
void release_holds(const Cycle& cycle, Site& site, const char* reason);
/// The track was seen in the last scan by a radar that the site hears from.
bool sees(const State& net, const Site& site, const Track& track);

// gates.cpp
void start_track(const Cycle& cycle, Track& track, const Contact& contact, const Site& site);
void update_track(const Cycle& cycle, Track& track, const Contact& contact, const Site& site);
/// Brings a track up to date with no test of its gate. Its updates then fall on this beat.
void retime_track(const Cycle& cycle, Track& track, const Contact& contact);

// urgency.cpp
/// Forecasts each due track, finds its deadline and last launch, applies doctrine, and fills the queue.
void assess_tracks(const Cycle& cycle);
/// The weapon is of that layer, is meant for such a track, and would do some good by hitting it.
bool suits(const Cycle& cycle, const Interceptor& interceptor, const Track& track, Layer layer);
/// Seconds within which a shot must meet the track: by its last meeting, and while a radar can support it.
float time_allowed(const Cycle& cycle, const Interceptor& interceptor, const Track& track);
Priority priority_of(const Track& track, Index slot, std::uint32_t beat = 0);
/// The asset nearest to a point, within a level distance of it, or nowhere.
Index asset_near(const Cycle& cycle, const Vec3& point, float radius);

// rack_search.cpp
/// Which racks are looked through: those of every active site, or those in RackIndices::ready that have a
/// launcher ready, or whose turn it is too.
enum class Readiness : std::uint8_t { any, ready, in_turn };
/// A few racks that might reach a track, the nearest of each weapon. Valid until the next call.
std::span<const Weighed> find_racks(const Cycle& cycle, const Track& track, Layer layer, Readiness readiness);

// sequencer.cpp
void dispatch(const Cycle& cycle, bool after_scan);

// channels.cpp
/// A radar that can see the track and has a channel unbooked for a shot that meets it then, or nowhere.
Index radar_to_book(const Cycle& cycle, Index rack, const Track& track, double meeting);
/// Moves a missile's booking to a radar, or with `nowhere` cancels it. Any channel that it had is freed.
void book(const Cycle& cycle, Missile& missile, Index radar);
/// Gives a missile a channel on a radar that can see its track. False if none is free.
bool take_channel(const Cycle& cycle, Missile& missile, Track& track);

// data_link.cpp
inline Vec3 muzzle_of(const Site& site) { return site.report.position + Vec3{0, 0, 3}; }
/// Null if the missile has no reservation, or its track has gone.
Track* reserved_track(State& net, const Missile& missile);
/// Where the track will be after a time, kept as clear of the ground as a weapon needs it to be.
Vec3 meeting_point(const Cycle& cycle, Index rack, const Track& track, float time);
struct FiringChoice {
  Index rack = nowhere;
  Index radar = nowhere;  ///< Where it books a channel, if it needs one.
  float flight = 0;
  bool preferred = false;
};
/// Fires one round, and reports the decision if a `reason` is given. False if the launch is refused.
bool launch_round(const Cycle& cycle, const FiringChoice& shot, Track& track, const char* reason);
void link_up_missiles(const Cycle& cycle);
double next_link_up(const Cycle& cycle);
void guide_missiles(const Cycle& cycle);
/// Ends the illumination of missiles whose radar is off.
void check_illumination(const Cycle& cycle);
void destroy_linked_missiles(const Cycle& cycle);
void hear_missile(const Cycle& cycle, Id id, MissileNews news, Token other);

// fire_support.cpp
void trace_shooters(const Cycle& cycle);
/// Queues a mission. One that is `automatic` is dropped if a recent one covers it, or no artillery has the
/// range and the potency. Returns whether it was queued.
bool call_fire(const Cycle& cycle, const Mission& mission, const char* source, bool automatic);
/// Breaks off the gun's mission, if it has one, and says so.
void abandon_mission(const Cycle& cycle, Gun& gun);
/// Whether call_fire would queue an automatic mission.
bool takes_call(const State& net, const Rules& rules, const Mission& mission);
/// Some gun has the rounds, the range and the potency for it, though that gun may be busy.
bool can_serve(const State& net, const Rules& rules, const Mission& mission);
void serve_missions(const Cycle& cycle);

}  // namespace volley::defence
