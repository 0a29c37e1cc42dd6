// Which radar holds which track, and what a full radar gives up.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

constexpr std::uint8_t every_class = 0xF;
/// Seconds for which a radar that was full keeps a separate search for the classes that matter.
constexpr double crowded_time = 10;
/// A contact displaces a track of its own rank only if it arrives this many seconds sooner.
constexpr float displacing_margin = 3;
/// From this rank on, the network loses nothing when a radar drops the track.
constexpr std::uint8_t first_spare_rank = 4;

std::uint8_t bit_of(ThreatClass threat) { return 1U << static_cast<unsigned>(threat); }

bool current(const State& net, const Hold& hold) { return net.tracks.targets()[hold.slot] == hold.target; }

void drop_watcher(Track& track, Index site) {
  std::fill(std::remove(track.watchers.begin(), track.watchers.end(), site), track.watchers.end(), nowhere);
}

void count_holder(const Cycle& cycle, Track& track, const Site& site, int change) {
  track.holders += change;
  if (!cycle.equipment_of(site).alone()) track.sharers += change;
  if (!cycle.equipment_of(site).alone() && cycle.equipment_of(site).channels() > 0)
    track.illuminators += change;
}

/// Marks a hold for removal, and ends the track if no other radar has it.
void let_go(const Cycle& cycle, const Site& site, Hold& hold, const char* reason) {
  if (current(cycle.net, hold)) {
    Track& track = cycle.net.tracks[hold.slot];
    count_holder(cycle, track, site, -1);
    drop_watcher(track, static_cast<Index>(&site - cycle.net.sites.data()));
    if (track.holders == 0) {
      // With time still left for a shot, it was the loss of the track that let it through.
      const bool in_time = track.last_launch && *track.last_launch > cycle.now;
      if (in_time && !track.passed_up && !cycle.net.scheduler.holding()) {
        track.setback = LeakReason::no_firm_track;
      }
      if (track.struck > track.seen) {
        ++cycle.net.kills;
        cycle.note(EventKind::engagement, "kill", track);
      }
      cycle.note(EventKind::track, reason, track, site.unit);
      cycle.orders.file_verdict(track.target, track.verdict());
      remove_track(cycle.net, hold.slot);
    }
  }
  hold.slot = nowhere;
}

void add_watcher(const State& net, Track& track, Index site) {
  const auto range = [&](Index radar) {
    return level_distance(net.sites[radar].report.position, track.position);
  };
  for (Index& watcher : track.watchers) {
    if (site == nowhere) return;
    if (watcher == nowhere || range(site) < range(watcher)) std::swap(watcher, site);
  }
}

/// Seconds until a track's present course takes it out of a radar's hold arc.
float time_in_arc(const Cycle& cycle, const Site& site, const Track& track) {
  constexpr float always = 1e9F;
  if (cycle.equipment_of(site).hold_arc() >= 360) return always;
  const auto time_to = [&](const Vec3& edge) {
    const float outward = -dot(track.course, edge);
    return outward > 1e-3F ? dot(track.position - site.report.position, edge) / outward : always;
  };
  const float left = time_to(site.arc_edges[0]);
  const float right = time_to(site.arc_edges[1]);
  return cycle.equipment_of(site).hold_arc() <= 180 ? lesser(left, right) : greater(left, right);
}

void observe(const Cycle& cycle, Index number, Track& track, const Contact& contact) {
  const Site& site = cycle.net.sites[number];
  update_track(cycle, track, contact, site);
  track.sighted = cycle.now;
  const double in_view = track.seen + time_in_arc(cycle, site, track);
  track.in_view_until = std::max(track.in_view_until, in_view);
  if (track.seen != cycle.now) track.in_view_of_others = std::max(track.in_view_of_others, in_view);
  if (!site.linked) return;
  track.seen_by_network = cycle.now;
  if (cycle.equipment_of(site).channels() > 0) add_watcher(cycle.net, track, number);
}

/// True for one in as many as hold the track.
bool takes_over(const Track& track, Index site) {
  const std::uint32_t draw = (track.target.hash() ^ site * 0x85EBCA6BU) * 0x9E3779B9U;
  return std::uint64_t{draw} * static_cast<std::uint32_t>(track.holders) >> 32U == 0;
}

void take_hold(const Cycle& cycle, Index number, const Contact& contact) {
  State& net = cycle.net;
  Site& site = net.sites[number];
  Index slot = net.tracks.slot_of(contact.target);
  if (slot == nowhere) {
    slot = net.tracks.add(contact.target);
    start_track(cycle, net.tracks[slot], contact, site);
  }
  site.holds.push_back({contact.target, slot});
  Track& track = net.tracks[slot];
  count_holder(cycle, track, site, 1);
  // The first radars to scan find most of a raid. So that their beats do not bear all its updates, each radar
  // that joins in has an equal chance of taking a young track over.
  const bool between_updates = track.seen != cycle.now && !cycle.period_since(track.seen);
  if (between_updates && !track.identified && takes_over(track, number)) retime_track(cycle, track, contact);
  observe(cycle, number, track, contact);
}

/// A rough time to arrival that needs no forecast, so that contacts and tracks can be compared.
float arrival(const Cycle& cycle, const Site& site, ThreatClass threat, const Vec3& position,
              const Vec3& velocity) {
  const Vec3 offset = position - site.report.position;
  const float gravity = cycle.rules.physics.gravity;
  if (threat <= ThreatClass::ram && gravity > 0.01F) return fall_time(offset.z, velocity.z, gravity);
  return length(offset) / greater(length(velocity), 1.0F);
}

/// Tracks that can still be stopped come first, then those that another radar covers, each by class.
std::uint8_t rank_of(bool hopeless, bool covered, ThreatClass threat) {
  return (hopeless ? 2 : covered ? 1 : 0) * first_spare_rank + static_cast<std::uint8_t>(threat);
}

/// `own` is 1 if the site is itself among the holders.
bool covered(const Cycle& cycle, const Site& site, const Track& track, int own) {
  return site.linked && (cycle.equipment_of(site).channels() > 0 ? track.illuminators : track.sharers) > own;
}

Claim claim_of(const Cycle& cycle, const Site& site, const Contact& contact, Index place) {
  const State& net = cycle.net;
  const float time =
      arrival(cycle, site, contact.plot->threat_class, contact.plot->position, contact.plot->velocity);
  const Index slot = net.tracks.slot_of(contact.target);
  const bool hopeless =
      (net.wanted_classes & bit_of(contact.plot->threat_class)) == 0 ||
      (slot != nowhere ? net.tracks[slot].hopeless : time < cycle.equipment_of(site).radar->least_warning);
  const bool elsewhere = slot != nowhere && covered(cycle, site, net.tracks[slot], 0);
  return {rank_of(hopeless, elsewhere, contact.plot->threat_class), time, contact.target, place};
}

/// Lists the tracks that the radar could give up, least urgent first. One under fire is never among them.
void list_victims(const Cycle& cycle, const Site& site) {
  const State& net = cycle.net;
  cycle.work.victims.clear();
  for (Index place = 0; place < site.holds.size(); ++place) {
    const Track& track = net.tracks[site.holds[place].slot];
    if (track.in_flight() > 0) continue;
    cycle.work.victims.push_back({rank_of(track.hopeless, covered(cycle, site, track, 1), track.threat_class),
                                  arrival(cycle, site, track.threat_class, track.position, track.velocity),
                                  track.target, place});
  }
  std::sort(cycle.work.victims.rbegin(), cycle.work.victims.rend());
}

bool displaces(const Claim& newcomer, const Claim& victim) {
  if (newcomer.rank >= first_spare_rank)
    return newcomer.rank / first_spare_rank < victim.rank / first_spare_rank;
  return newcomer.rank < victim.rank ||
         (newcomer.rank == victim.rank && newcomer.arrival + displacing_margin < victim.arrival);
}

void remove_released(Site& site) {
  std::erase_if(site.holds, [](const Hold& hold) { return hold.slot == nowhere; });
}

/// Takes in Workspace::newcomers. Unless `at_any_cost`, it gives up no track that the network would miss, and
/// returns whether that kept one out.
bool admit_newcomers(const Cycle& cycle, Index number, std::span<const Contact> contacts, bool at_any_cost) {
  State& net = cycle.net;
  Site& site = net.sites[number];
  if (cycle.work.newcomers.empty()) return false;
  std::size_t room = cycle.equipment_of(site).radar->tracks - site.holds.size();
  cycle.work.victims.clear();
  if (cycle.work.newcomers.size() > room) {
    site.crowded_until = cycle.now + crowded_time;
    for (Claim& claim : cycle.work.newcomers)
      claim = claim_of(cycle, site, contacts[claim.place], claim.place);
    std::sort(cycle.work.newcomers.begin(), cycle.work.newcomers.end());
    list_victims(cycle, site);
  }
  bool kept_out = false;
  auto victim = cycle.work.victims.begin();
  for (const Claim& claim : cycle.work.newcomers) {
    if (room > 0) {
      --room;
    } else {
      if (victim == cycle.work.victims.end() || !displaces(claim, *victim)) break;
      kept_out = victim->rank < first_spare_rank && !at_any_cost;
      if (kept_out) break;
      let_go(cycle, site, site.holds[(victim++)->place], "dropped");
    }
    take_hold(cycle, number, contacts[claim.place]);
  }
  remove_released(site);
  std::sort(site.holds.begin(), site.holds.end(),
            [](const Hold& a, const Hold& b) { return a.target < b.target; });
  return kept_out;
}

/// Lists the contacts that a radar does not hold in Workspace::newcomers, and passes the rest to `held`.
template <class Visit>
void sort_contacts(const Cycle& cycle, Site& site, std::span<const Contact> contacts, const Visit& held) {
  cycle.work.newcomers.clear();
  auto hold = site.holds.begin();
  for (Index place = 0; place < contacts.size(); ++place) {
    const Contact& contact = contacts[place];
    // Within a pass both lists are in order of target.
    if (place > 0 && contact.pass != contacts[place - 1].pass) hold = site.holds.begin();
    while (hold != site.holds.end() && hold->target < contact.target) ++hold;
    if (hold != site.holds.end() && hold->target == contact.target) {
      held(*hold, contact);
    } else {
      cycle.work.newcomers.push_back({.place = place});
    }
  }
}

void update_holds(const Cycle& cycle, Index number, std::span<const Contact> contacts) {
  Site& site = cycle.net.sites[number];
  for (Hold& hold : site.holds) ++hold.scans_missed;
  sort_contacts(cycle, site, contacts, [&](Hold& hold, const Contact& contact) {
    hold.scans_missed = 0;
    observe(cycle, number, cycle.net.tracks[hold.slot], contact);
  });
  for (Hold& hold : site.holds) {
    if (hold.scans_missed >= cycle.spec().lost_scans) let_go(cycle, site, hold, "lost");
  }
  remove_released(site);
}

void add_pass(const Cycle& cycle, Index number, std::uint8_t classes, std::size_t search_limit) {
  const State& net = cycle.net;
  const Site& site = net.sites[number];
  const scenario::RadarSpec* radar = cycle.equipment_of(site).radar;
  const auto pass = static_cast<Index>(cycle.work.request.passes.size());
  cycle.work.request.passes.push_back({number, site.report.position + Vec3{0, 0, radar->mast},
                                       site.report.heading, cycle.equipment_of(site).hold_arc(), radar,
                                       classes, static_cast<std::uint32_t>(search_limit)});
  for (const Hold& hold : site.holds) {
    if ((classes & bit_of(net.tracks[hold.slot].threat_class)) != 0) {
      cycle.work.request.revisits.push_back({pass, hold.target});
    }
  }
}

}  // namespace

const Hold* Site::hold_on(Token target) const {
  const auto found = std::lower_bound(holds.begin(), holds.end(), target,
                                      [](const Hold& hold, Token key) { return hold.target < key; });
  return found != holds.end() && found->target == target ? &*found : nullptr;
}

void remove_track(State& net, Index slot) {
  const Track& track = net.tracks[slot];
  if (track.unanswered) --net.unanswered[static_cast<std::size_t>(track.threat_class)];
  net.tracks.remove(slot);
}

void plan_passes(const Cycle& cycle) {
  State& net = cycle.net;
  cycle.work.request.passes.clear();
  cycle.work.request.revisits.clear();
  cycle.work.request.known = {};
  list_scanning_sites(cycle);
  for (const Index number : cycle.work.scanning) {
    Site& site = net.sites[number];
    std::erase_if(site.holds, [&](const Hold& hold) { return !current(net, hold); });
    if (!site.emitting) continue;
    if (cycle.equipment_of(site).channels() > 0) {
      for (const Hold& hold : site.holds) drop_watcher(net.tracks[hold.slot], number);
    }
    if (cycle.now < site.crowded_until && takes_turns(net)) cycle.work.request.known = net.tracks.targets();
    const scenario::RadarSpec& radar = *cycle.equipment_of(site).radar;
    const float inward = cycle.equipment_of(site).hold_arc() / 2 - 90;
    site.arc_edges = {along_heading(site.report.heading - inward),
                      along_heading(site.report.heading + inward)};
    const std::uint8_t classes = radar.counterfire ? bit_of(ThreatClass::ram) : every_class;
    const std::uint8_t wanted = classes & net.wanted_classes;
    // A search reports only so many. A crowd that nobody can fire at must not use them all up.
    if (cycle.now < site.crowded_until && wanted != 0 && wanted != classes) {
      add_pass(cycle, number, wanted, radar.tracks);
      add_pass(cycle, number, classes & ~wanted, radar.tracks - site.holds.size());
    } else {
      add_pass(cycle, number, classes, radar.tracks);
    }
  }
}

void read_contacts(const Cycle& cycle, std::span<const Contact> contacts) {
  State& net = cycle.net;
  const std::vector<Pass>& passes = cycle.work.request.passes;
  const auto contacts_in = [&](IndexRun run) { return contacts.subspan(run.first, run.end - run.first); };
  net.scanned = takes_turns(net) ? cycle.now - cycle.nearly_a_period() : cycle.now;
  cycle.work.backlogs.clear();
  IndexRun run;
  for (Index pass = 0; pass < passes.size(); ++pass) {
    const Index site = passes[pass].site;
    if (pass + 1 < passes.size() && passes[pass + 1].site == site) continue;
    run.first = run.end;
    while (run.end < contacts.size() && contacts[run.end].pass <= pass) ++run.end;
    update_holds(cycle, site, contacts_in(run));
    if (admit_newcomers(cycle, site, contacts_in(run), false)) cycle.work.backlogs.push_back({site, run});
  }
  // Only what no radar had room for is worth the loss of another track.
  for (const Backlog& backlog : cycle.work.backlogs) {
    sort_contacts(cycle, net.sites[backlog.site], contacts_in(backlog.contacts),
                  [](Hold&, const Contact&) {});
    admit_newcomers(cycle, backlog.site, contacts_in(backlog.contacts), true);
  }
}

void release_holds(const Cycle& cycle, Site& site, const char* reason) {
  for (Hold& hold : site.holds) let_go(cycle, site, hold, reason);
  site.holds.clear();
}

bool sees(const State& net, const Site& site, const Track& track) {
  if (!site.local) return net.scheduler.master != nowhere && track.seen_by_network >= net.scanned;
  const Hold* hold = site.hold_on(track.target);
  return hold != nullptr && hold->scans_missed == 0;
}

}  // namespace volley::defence
