#include "host/battle/raid_schedule.hpp"

#include <algorithm>

#include "host/shots/raids.hpp"

namespace volley::battle {

double RaidSchedule::next_start(const Repeat& repeat) const {
  return repeat.first_start + repeat.round * core_.rules.model.raid[repeat.raid].every.value_or(0);
}

bool RaidSchedule::is_over(const Repeat& repeat) const {
  const scenario::RaidSpec& raid = core_.rules.model.raid[repeat.raid];
  if (!raid.every) return repeat.round > 0;
  return raid.times && repeat.round >= static_cast<std::uint32_t>(*raid.times);
}

void RaidSchedule::start_round(Repeat& repeat) {
  const double start = next_start(repeat);
  shots::schedule_raid(core_.shots, repeat.raid, start, repeat.round);
  const scenario::RaidSpec& raid = core_.rules.model.raid[repeat.raid];
  if (raid.shooter) {
    scenario::RaidSpec share = raid;
    for (int shot = 0; shot < std::min(raid.count, raid.shooters); ++shot) {
      share.shooter.index = raid.shooter.index + shots::whose_turn(raid, repeat.round, shot, raid.shooters);
      errands_.move_after(share, start);
    }
  }
  ++repeat.round;
}

void RaidSchedule::begin(std::size_t raid, double start) {
  std::vector<Repeat>& repeats = core_.state.repeats;
  Repeat repeat{static_cast<std::uint32_t>(raid), start};
  if (is_over(repeat)) return;
  start_round(repeat);
  if (is_over(repeat)) return;
  const auto place = std::ranges::lower_bound(repeats, repeat.raid, {}, &Repeat::raid);
  if (place != repeats.end() && place->raid == repeat.raid) {
    *place = repeat;
  } else {
    repeats.insert(place, repeat);
  }
}

void RaidSchedule::repeat_due() {
  for (Repeat& repeat : core_.state.repeats) {
    if (core_.rules.model.tick_at(next_start(repeat)) <= core_.forces.tick()) start_round(repeat);
  }
  std::erase_if(core_.state.repeats, [&](const Repeat& repeat) { return is_over(repeat); });
}

std::uint32_t RaidSchedule::next_tick() const {
  std::uint32_t next = state::never;
  for (const Repeat& repeat : core_.state.repeats)
    next = std::min(next, core_.rules.model.tick_at(next_start(repeat)));
  return next;
}

void RaidSchedule::check() const {
  for (const Repeat& repeat : core_.state.repeats)
    state::require(repeat.raid < core_.rules.model.raid.size(), "a repeat has no such raid");
}

}  // namespace volley::battle
