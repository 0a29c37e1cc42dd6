// Gives the queue's tracks, most urgent first, to the launchers that are ready.
#include <algorithm>
#include <limits>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

using scenario::FireMethod;
using scenario::Guidance;

struct ObstacleEntry {
  const char* word;
  LeakReason reason;
};

/// In the order of Obstacle, and then two finer reasons for having no weapon. `Track::told` has a bit for
/// each.
constexpr std::array<ObstacleEntry, 14> obstacle_entries{{
    {"", LeakReason::too_late},
    {"no_weapon", LeakReason::no_stock},
    {"out_of_reach", LeakReason::too_late},
    {"too_late", LeakReason::too_late},
    {"hold_fire", LeakReason::too_late},
    {"doctrine", LeakReason::too_late},
    {"waiting_for_range", LeakReason::too_late},
    {"masked", LeakReason::too_late},
    {"waiting_for_launcher", LeakReason::too_late},
    {"saving_stock", LeakReason::no_stock},
    {"no_stock", LeakReason::no_stock},
    {"no_channel", LeakReason::no_channel},
    {"cannot_hurt", LeakReason::no_stock},
    {"out_of_the_fight", LeakReason::no_stock},
}};
constexpr std::size_t cannot_hurt_entry = 12;
constexpr std::size_t out_of_the_fight_entry = 13;

bool wants_launcher(const Chance& chance) {
  return chance.obstacle == Obstacle::waiting_for_launcher || chance.owed > 0;
}

bool wants_channel(const Chance& chance) { return chance.obstacle == Obstacle::no_channel; }

/// One pass down the queue.
class Sequencer {
 public:
  Sequencer(const Cycle& cycle, bool after_scan) : cycle_(cycle), net_(cycle.net), after_scan_(after_scan) {}

  void run() {
    index_ready_racks();
    after_scan_ ? serve_fresh() : serve_waiting();
    net_.dispatched = cycle_.now;
    net_.next_dispatch = net_.waiting.empty() ? far_off : next_turn();
  }

 private:
  void serve_layers(Track& track) {
    track.forecast.set_time(cycle_.now);
    for (const Layer layer : layers) track.chances[layer].obstacle = serve(track, layer);
  }

  void serve_fresh() {
    std::vector<Priority>& fresh = cycle_.work.fresh;
    std::size_t waiting = 0;
    const bool in_turns = takes_turns(net_);
    auto other = net_.waiting.begin();
    for (const Priority& entry : fresh) {
      for (; in_turns && other != net_.waiting.end() && *other < entry; ++other) give_way(*other, entry);
      Track& track = net_.tracks[entry.slot];
      serve_layers(track);
      account_for(track);
      if (std::ranges::any_of(track.chances, wants_launcher) ||
          (in_turns && std::ranges::any_of(track.chances, wants_channel)))
        fresh[waiting++] = entry;
    }
    renew_entries(cycle_, net_.waiting, std::span(fresh).first(waiting));
  }

  /// A track of another beat that waits ahead of this one counts in its backlog. If it is of a more urgent
  /// class, it also has the first claim on a channel that has come free.
  void give_way(const Priority& ahead, const Priority& entry) {
    Track& track = net_.tracks[ahead.slot];
    if (cycle_.work.is_due[ahead.slot] || track.target != ahead.target || !track.engageable()) return;
    if (ahead.rank < entry.rank && std::ranges::any_of(track.chances, wants_channel)) {
      serve_layers(track);
    } else if (track.chances[outer].obstacle != Obstacle::none) {
      ++backlog_;
    }
  }

  void serve_waiting() {
    for (const Priority& entry : net_.waiting) {
      if (ready_ == 0) break;
      Track& track = net_.tracks[entry.slot];
      if (track.target == entry.target && track.engageable()) serve_layers(track);
    }
  }

  [[nodiscard]] bool free_to_fire(const Rack& rack) const {
    const Site& site = net_.sites[rack.site];
    return rack.loaded > 0 && site.active() && !inhibited(net_, site);
  }

  /// Between scans only a rack whose turn has just come can change anything.
  void index_ready_racks() {
    for (RackIndices& racks : cycle_.work.racks) racks.ready.clear();

    for (Index number = 0; number < net_.racks.size(); ++number) {
      const Rack& rack = net_.racks[number];
      if (!free_to_fire(rack) || !cycle_.reached(rack.ready)) continue;
      const double turn = turn_of(net_, rack);
      if ((!cycle_.reached(turn) && !net_.salvos) || (!after_scan_ && turn <= net_.dispatched)) continue;
      cycle_.work.racks[rack.arm].ready.add(number, net_.sites[rack.site].report.position);
      if (cycle_.reached(turn)) ++ready_;
    }
    for (RackIndices& racks : cycle_.work.racks) racks.ready.build();
  }

  [[nodiscard]] double next_turn() const {
    double next = far_off;
    for (const Rack& rack : net_.racks) {
      const double turn = turn_of(net_, rack);
      if (!cycle_.reached(turn) && free_to_fire(rack)) next = std::min(next, turn);
    }
    return next;
  }

  /// The shots of a ripple or salvo that are due, once one whose time has passed is struck off.
  bool follow_up_due(const Track& track, Chance& chance) const {
    const scenario::DefenceSpec& spec = cycle_.spec();
    const bool lapsed = cycle_.now > chance.last_shot + spec.ripple_most + Cycle::slack;
    if (lapsed || chance.in_flight == 0 || track.method == FireMethod::shoot_look_shoot) chance.owed = 0;
    return chance.owed > 0 &&
           (track.method == FireMethod::salvo || cycle_.reached(chance.last_shot + spec.ripple_least));
  }

  /// Another shot at this track would leave one that has had none without a round.
  [[nodiscard]] bool stock_is_short(const Track& track) const {
    std::int64_t spare = 0;
    std::uint8_t rivals = 0;
    for (const Arm& arm : net_.arms) {
      if (arm.stock == 0 || !suits(cycle_, cycle_.interceptor_of(arm), track, outer)) continue;
      spare += arm.stock;
      rivals |= cycle_.interceptor_of(arm).classes();
    }
    for (unsigned threat = 0; threat < net_.unanswered.size(); ++threat) {
      if ((rivals >> threat & 1U) != 0) spare -= net_.unanswered[threat];
    }
    return rivals != 0 && spare <= 0;
  }

  [[nodiscard]] Obstacle standing_obstacle(const Track& track, Layer layer) const {
    const Chance& chance = track.chances[layer];
    if (!chance.weapon) return Obstacle::no_weapon;
    if (chance.any < cycle_.now) {
      return track.last_launch || cycle_.reached(track.last_meeting()) ? Obstacle::too_late
                                                                       : Obstacle::out_of_reach;
    }
    if (track.held_by_rule != 0) return Obstacle::doctrine;
    if (chance.loaded() < cycle_.now) return chance.held_back ? Obstacle::hold_fire : Obstacle::no_stock;
    if (layer == outer && chance.fired > 0 && stock_is_short(track)) return Obstacle::saving_stock;
    return Obstacle::none;
  }

  /// Null for a projectile.
  [[nodiscard]] const scenario::UnitType* type_of(const Track& track) const {
    return track.habits.aircraft() ? &cycle_.rules.types[track.habits.unit_type] : nullptr;
  }

  [[nodiscard]] int hits_needed(int weapon, const Track& track) const {
    return scenario::hits_needed(cycle_.rules.weapons[weapon], type_of(track), {track.points, track.shield});
  }

  /// Less is better.
  [[nodiscard]] int rank_of(int weapon, const Track& track) const {
    return scenario::can_finish(cycle_.rules.weapons[weapon], type_of(track), {track.points, track.shield})
               ? hits_needed(weapon, track)
               : std::numeric_limits<int>::max();
  }

  /// The shots that are on their way would not finish it even if they all hit.
  [[nodiscard]] bool wants_more(const Track& track, const Chance& chance) const {
    return track.seen >= chance.look_after &&
           (chance.in_flight == 0 || chance.in_flight < hits_needed(chance.last_weapon, track));
  }

  /// Fires what is due at a track from one layer, and says what stopped it, if anything.
  Obstacle serve(Track& track, Layer layer) {
    Chance& chance = track.chances[layer];
    while (follow_up_due(track, chance) || wants_more(track, chance)) {
      Obstacle obstacle = standing_obstacle(track, layer);
      if (obstacle != Obstacle::none) return obstacle;
      const FiringChoice choice = choose(track, layer, obstacle);
      if (choice.rack == nowhere) {
        if (!after_scan_) return chance.obstacle;
        if (obstacle == Obstacle::none) obstacle = waiting_obstacle(track, layer);
        if (layer == outer && obstacle != Obstacle::waiting_for_range) ++backlog_;
        return obstacle;
      }
      if (!fire(track, layer, choice)) return Obstacle::out_of_reach;
    }
    return Obstacle::none;
  }

  [[nodiscard]] std::optional<float> flight_from(Index rack, const Track& track) const {
    const Interceptor& interceptor = cycle_.interceptor_of(rack);
    return interceptor.meeting(cycle_.site_of(rack).report.position, track.forecast, track.habits,
                               time_allowed(cycle_, interceptor, track));
  }

  [[nodiscard]] Obstacle waiting_obstacle(const Track& track, Layer layer) const {
    const Index rack = track.chances[layer].likeliest_rack;
    if (!sees(net_, cycle_.site_of(rack), track)) return Obstacle::none;
    return flight_from(rack, track) ? Obstacle::waiting_for_launcher : Obstacle::waiting_for_range;
  }

  [[nodiscard]] bool masked(Index rack, const Track& track, float flight) const {
    const Site& site = cycle_.site_of(rack);
    const char* refusal =
        cycle_.orders.refusal({site.unit, cycle_.interceptor_of(rack).weapon(), muzzle_of(site),
                               meeting_point(cycle_, rack, track, flight)});
    return refusal != nullptr && std::string_view(refusal) == "masked";
  }

  /// The ready launcher that arrives soonest, among those with the preferred interceptor if there are any,
  /// and of those the ones that need the fewest hits.
  FiringChoice choose(const Track& track, Layer layer, Obstacle& obstacle) {
    const Chance& chance = track.chances[layer];
    // Each track ahead that is waiting too takes about a second of the preferred launchers' time.
    const double last_preferred =
        std::min(track.preference == Guidance::illuminated ? chance.illuminated : chance.other,
                 track.last_launch.value_or(far_off));
    const bool patient = layer == outer && last_preferred > cycle_.now + cycle_.spec().patience + backlog_;
    const bool out_of_turn = chance.owed > 0 && track.method == FireMethod::salvo;
    FiringChoice best;
    int fewest = 0;
    if (ready_ == 0 && !out_of_turn) return best;
    const Readiness readiness = out_of_turn ? Readiness::ready : Readiness::in_turn;
    for (const Weighed& candidate : find_racks(cycle_, track, layer, readiness)) {
      const Guidance guidance = cycle_.interceptor_of(candidate.number).guidance();
      const Site& site = cycle_.site_of(candidate.number);
      const bool preferred = guidance == track.preference;
      if ((!preferred && (patient || best.preferred)) || !sees(net_, site, track)) continue;
      const std::optional<float> flight = flight_from(candidate.number, track);
      const int hits = rank_of(cycle_.interceptor_of(candidate.number).weapon(), track);
      if (!flight || (best.rack != nowhere && preferred == best.preferred &&
                      std::pair(hits, *flight) >= std::pair(fewest, best.flight)))
        continue;
      if (masked(candidate.number, track, *flight)) {
        obstacle = std::max(obstacle, Obstacle::masked);
        continue;
      }
      const bool needs_channel = guidance == Guidance::illuminated || guidance == Guidance::beam;
      const Index radar =
          needs_channel ? radar_to_book(cycle_, candidate.number, track, cycle_.now + *flight) : nowhere;
      if (needs_channel && radar == nowhere) {
        obstacle = Obstacle::no_channel;
        continue;
      }
      best = {candidate.number, radar, *flight, preferred};
      fewest = hits;
    }
    return best;
  }

  bool fire(Track& track, Layer layer, const FiringChoice& choice) {
    Chance& chance = track.chances[layer];
    const Interceptor& interceptor = cycle_.interceptor_of(choice.rack);
    const char* reason = chance.owed > 0    ? (track.method == FireMethod::salvo ? "salvo" : "ripple")
                         : chance.fired > 0 ? "fired_again"
                                            : "fired";
    const int burst = std::min(interceptor.spec().burst, rounds_at_hand(net_, choice.rack));
    int rounds = 0;
    for (; rounds < burst; ++rounds) {
      if (!launch_round(cycle_, choice, track, rounds == 0 ? reason : nullptr)) break;
    }
    if (rounds == 0) return false;
    const bool was_its_turn = cycle_.reached(turn_of(net_, net_.racks[choice.rack]));
    expend(cycle_, choice.rack, rounds);
    if (was_its_turn && !cycle_.reached(turn_of(net_, net_.racks[choice.rack]))) --ready_;

    const int planned = layer == inner || track.method == FireMethod::shoot_look_shoot ? 1
                        : track.method == FireMethod::ripple                           ? 2
                                                             : cycle_.spec().salvo_size;
    chance.owed = (chance.owed > 0 ? chance.owed : planned) - 1;
    chance.last_shot = cycle_.now;
    track.told = 0;
    return true;
  }

  [[nodiscard]] std::size_t entry_for(const Track& track, Obstacle obstacle) const {
    const auto plain = static_cast<std::size_t>(obstacle);
    if (obstacle != Obstacle::no_weapon || !track.habits.aircraft()) return plain;
    if (!track.in_the_fight) return out_of_the_fight_entry;
    const bool too_weak = std::ranges::any_of(net_.arms, [&](const Arm& arm) {
      return cycle_.interceptor_of(arm).takes(track.threat_class, track.habits, 0) &&
             !cycle_.rules.can_hurt(arm.weapon, track.habits.unit_type);
    });
    return too_weak ? cannot_hurt_entry : plain;
  }

  /// Reports each new reason for not firing, and keeps the last that stood while there was still time.
  void account_for(Track& track) const {
    const auto [least, obstacle] = std::minmax(track.chances[outer].obstacle, track.chances[inner].obstacle);
    // That one layer can do nothing is no news while the other is at work.
    if (least == Obstacle::none && obstacle <= Obstacle::too_late) return;
    const std::size_t number = entry_for(track, obstacle);
    const ObstacleEntry& entry = obstacle_entries[number];
    if (obstacle > Obstacle::too_late || !track.had_time) track.setback = entry.reason;
    if (obstacle > Obstacle::too_late && obstacle != Obstacle::waiting_for_range) track.passed_up = true;
    const auto bit = static_cast<std::uint16_t>(1U << number);
    if ((track.told & bit) != 0) return;
    track.told |= bit;
    const float value = obstacle == Obstacle::doctrine ? static_cast<float>(track.held_by_rule)
                        : track.last_launch            ? cycle_.until(*track.last_launch)
                                                       : 0;
    cycle_.note(EventKind::engagement, entry.word, track, 0, value);
  }

  const Cycle& cycle_;
  State& net_;
  bool after_scan_;
  int ready_ = 0;
  int backlog_ = 0;
};

}  // namespace

void dispatch(const Cycle& cycle, bool after_scan) {
  cycle.net.next_dispatch = far_off;
  if (cycle.net.queue.empty()) return cycle.net.waiting.clear();
  Sequencer(cycle, after_scan).run();
}

}  // namespace volley::defence
