#include "host/director/strikes.hpp"

#include <algorithm>

#include "host/scenario/harm.hpp"

namespace volley::director {
namespace {

/// Only this many of the director's units, the nearest, are asked whether they see an enemy.
constexpr std::size_t observers_asked = 8;

/// The enemy must be among those known.
Intelligence& known_of(Memory& memory, Row enemy) {
  return *std::ranges::lower_bound(memory.enemies, enemy, {}, &Intelligence::row);
}

Event strike_news(const Turn& turn, const char* reason, const Intelligence& known) {
  return {.kind = EventKind::director,
          .team = turn.team(),
          .other = turn.field.unit(known.row).id(),
          .position = known.position,
          .reason = reason};
}

bool spotted(const Turn& turn, const Unit& enemy) {
  const Field& field = turn.field;
  const float range = lesser(turn.spec.strikes->sight, field.model().world.visibility);
  std::array<kernels::Neighbour, observers_asked> room;
  const kernels::Wanted own{.teams = 1U << turn.team(), .kinds = units::working_kinds};
  const auto sees = [&](Row row) { return units::in_plain_sight(field, field.unit(row), enemy, range); };
  // Units that it has deployed in this tick are not yet in the index.
  for (Row row = field.indexed_rows(); row < field.rows(); ++row) {
    if (field.unit(row).team() == turn.team() && field.unit(row).working() && sees(row)) return true;
  }
  return std::ranges::any_of(field.nearest(own, enemy.position(), range).several(room), sees,
                             &kernels::Neighbour::row);
}

void survey(const Turn& turn) {
  const Field& field = turn.field;
  std::vector<Intelligence>& enemies = turn.memory.enemies;
  const auto old = std::ssize(enemies);
  const scenario::Weapon& weapon = field.model().weapons[turn.spec.strikes->weapon.index];
  field.each_alive([&](const Unit& enemy) {
    if (!enemy.fights(turn.team()) || enemy.aloft() || !enemy.working()) return;
    if (!scenario::can_hurt(weapon, enemy.spec()) || (!enemy.emitting() && !spotted(turn, enemy))) return;
    const auto place =
        std::ranges::lower_bound(enemies.begin(), enemies.begin() + old, enemy.row, {}, &Intelligence::row);
    const bool is_new = place == enemies.begin() + old || place->row != enemy.row;
    Intelligence& known = is_new ? enemies.emplace_back(Intelligence{enemy.row}) : *place;
    known.position = enemy.position();
    if (known.queued || field.time() < known.not_before) return;
    known.queued = true;
    known.not_before = field.time() + turn.spec.strikes->delay;
    turn.memory.strike_queue.push_back(enemy.row);
    turn.orders.add(strike_news(turn, enemy.emitting() ? "heard" : "seen", known));
  });
  if (std::ssize(enemies) > old) std::ranges::sort(enemies, {}, &Intelligence::row);
}

/// Forgets the enemies that are out of the fight, unless a strike is still being fired at one.
void forget_the_fallen(const Turn& turn) {
  Memory& memory = turn.memory;
  const auto fallen = [&](Row row) { return !turn.field.unit(row).working(); };
  std::erase_if(memory.strike_queue, fallen);
  std::erase_if(memory.enemies, [&](const Intelligence& known) {
    return fallen(known.row) && std::ranges::count(memory.strikes, known.row, &Strike::target) == 0;
  });
}

/// Strikes the target that is worth most, and among equals the one that has waited longest.
void start_next(const Turn& turn) {
  const scenario::StrikeSpec& spec = *turn.spec.strikes;
  Memory& memory = turn.memory;
  const double now = turn.field.time();
  const auto worth = [&](Row row) { return turn.field.unit(row).spec().worth; };
  std::vector<Row>& queue = memory.strike_queue;
  auto best = queue.end();
  for (auto waiting = queue.begin(); waiting != queue.end(); ++waiting) {
    if (now < known_of(memory, *waiting).not_before) continue;
    if (best == queue.end() || worth(*waiting) > worth(*best)) best = waiting;
  }
  if (best == queue.end()) return;

  Intelligence& target = known_of(memory, *best);
  queue.erase(best);
  target.queued = false;
  target.not_before = now + spec.revisit;
  ++memory.strikes_started;
  memory.next_strike = now + spec.interval;
  memory.strikes.push_back({target.row});
  turn.orders.add(strike_news(turn, "strike", target));
  if (worth(target.row) >= spec.valuable)
    turn.orders.add(CallAircraft{target.row, strike_news(turn, "air_support", target)});
}

void fire_next(const Turn& turn, Strike& strike) {
  const scenario::StrikeSpec& spec = *turn.spec.strikes;
  // Only a shot with a seeker finds a target that has moved since it was reported.
  const bool seeks = turn.field.model().weapons[spec.weapon.index].seeker.kind != scenario::SeekerKind::none;
  turn.orders.add(state::LaunchOrder{.weapon = spec.weapon.index,
                                     .team = turn.team(),
                                     .from = turn.field.locate(spec.from),
                                     .aim = known_of(turn.memory, strike.target).position,
                                     .target = seeks ? turn.field.unit(strike.target).id() : 0,
                                     .serial = static_cast<std::uint32_t>(strike.fired++)});
}

}  // namespace

void make_strikes(const Turn& turn) {
  const scenario::StrikeSpec& spec = *turn.spec.strikes;
  Memory& memory = turn.memory;
  forget_the_fallen(turn);
  if (memory.strikes_started < spec.count) {
    survey(turn);
    if (turn.field.time() >= memory.next_strike) start_next(turn);
  }
  for (Strike& strike : memory.strikes) fire_next(turn, strike);
  std::erase_if(memory.strikes, [&](const Strike& strike) { return strike.fired >= spec.salvo; });
}

}  // namespace volley::director
