// Units and weapons that can never work.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/scenario/harm.hpp"
#include "host/scenario/suggest.hpp"
#include "host/scenario/warnings.hpp"

namespace volley::scenario {
namespace {

/// Every type that a team has, or may be given, and how to name the first unit of it.
using Roster = std::map<int, std::string>;

template <class Entry>
int number_named(const std::vector<Entry>& entries, const std::string& name) {
  return static_cast<int>(std::ranges::find(entries, name, &Entry::name) - entries.begin());
}

std::string any_unit_of(const UnitType& type) { return "a unit of type " + in_quotes(type.name); }

template <class Visitor>
void each_interceptor(const UnitType& type, const Visitor& visit) {
  for (const LauncherSpec& launcher : type.launchers) {
    visit(launcher.weapon.index);
    for (const CellSpec& cell : launcher.mix) visit(cell.weapon.index);
  }
}

/// Everything that a type fires or sets off.
template <class Visitor>
void each_weapon(const UnitType& type, const Visitor& visit) {
  each_interceptor(type, visit);
  if (type.artillery) visit(type.artillery->weapon.index);
  for (const SlotSpec& slot : type.slots) {
    if (slot.weapon) visit(slot.weapon.index);
  }
  for (const WeaponRef& charge : {type.death_weapon, type.contact_weapon}) {
    if (charge) visit(charge.index);
  }
}

/// Adds the types that a team's shots spawn, and those that their shots spawn.
void add_offspring(const Model& model, int team, Roster& roster) {
  std::set<int> met;
  std::vector<int> waiting;
  const auto fire = [&](int weapon) {
    if (met.insert(weapon).second) waiting.push_back(weapon);
  };
  for (const auto& [type, who] : roster) each_weapon(model.types[type], fire);
  for (const RaidSpec& raid : model.raid) {
    if (raid.team.index == team && raid.count > 0) fire(raid.weapon.index);
  }
  if (model.director && model.director->strikes && model.director->team.index == team)
    fire(model.director->strikes->weapon.index);
  while (!waiting.empty()) {
    const Weapon& weapon = model.weapons[waiting.back()];
    waiting.pop_back();
    for (const EffectSpec& effect : weapon.effects) {
      if (effect.weapon) fire(effect.weapon.index);
      if (!effect.type) continue;
      const UnitType& type = model.types[effect.type.index];
      if (roster.try_emplace(effect.type.index, any_unit_of(type)).second) each_weapon(type, fire);
    }
  }
}

std::vector<Roster> rosters_of(const Model& model) {
  std::vector<Roster> rosters(model.teams.size());
  const auto add = [&](std::ptrdiff_t team, int type) {
    if (team < std::ssize(rosters) && type < std::ssize(model.types))
      rosters[team].try_emplace(type, any_unit_of(model.types[type]));
  };
  for (const UnitSpec& unit : model.unit) {
    if (!rosters[unit.team.index].contains(unit.type.index))
      rosters[unit.team.index].emplace(unit.type.index, "unit " + in_quotes(unit.name));
  }
  const auto add_spawn = [&](const Command& command) {
    if (command.action != Action::spawn) return;
    const auto carrier = command.from.empty() ? model.unit.end()
                                              : std::ranges::find(model.unit, command.from, &UnitSpec::name);
    const auto group = std::ranges::find(model.groups, command.from, &GroupSpec::name);
    const std::string& team = !command.team.empty()                          ? command.team
                              : carrier != model.unit.end()                  ? carrier->team.name
                              : group != model.groups.end() && group->placed ? model.teams[group->team]
                                                                             : model.player.name;
    add(std::ranges::find(model.teams, team) - model.teams.begin(), number_named(model.types, command.name));
  };
  for (const TimedCommand& timed : model.commands) add_spawn(timed.command);
  for (const TriggerSpec& trigger : model.trigger) std::ranges::for_each(trigger.orders, add_spawn);
  if (const auto& director = model.director) {
    for (const EmplacementSpec& spot : director->emplacement) add(director->team.index, spot.type.index);
    if (director->exit) {
      add(director->team.index, director->waves.transport.index);
      add(director->team.index, director->waves.troop.index);
    }
  }
  for (int team = 0; team < std::ssize(rosters); ++team) add_offspring(model, team, rosters[team]);
  return rosters;
}

/// It leaves at no speed, and has no motor.
bool only_falls(const Weapon& weapon) {
  return weapon.flight == Flight::arc && !weapon.path && weapon.speed == 0 && weapon.boost_thrust == 0;
}

class IdleCheck {
 public:
  IdleCheck(const Model& model, std::vector<std::string>& warnings)
      : model_(model), warnings_(warnings), rosters_(rosters_of(model)) {}

  void run() {
    for (int team = 0; team < std::ssize(rosters_); ++team) {
      for (const auto& [type, who] : rosters_[team]) {
        check_site(team, model_.types[type], who);
        check_slots(model_.types[type], who);
      }
    }
    for (const RaidSpec& raid : model_.raid) check_raid(raid);
    if (model_.director && model_.director->strikes) used_.insert(model_.director->strikes->weapon.index);
    while (!used_.empty()) {
      const int weapon = used_.extract(used_.begin()).value();
      if (checked_.insert(weapon).second) check_weapon(model_.weapons[weapon]);
    }
  }

 private:
  void warn(const std::string& who, std::string_view what) {
    warnings_.push_back(fmt::format("{} {}", who, what));
  }

  template <class Test>
  [[nodiscard]] bool team_has(int team, const Test& test) const {
    return std::ranges::any_of(rosters_[team],
                               [&](const auto& entry) { return test(model_.types[entry.first]); });
  }

  void check_site(int team, const UnitType& type, const std::string& who) {
    each_interceptor(type, [&](int weapon) { used_.insert(weapon); });
    if (type.artillery) {
      const Weapon& round = model_.weapons[type.artillery->weapon.index];
      used_.insert(type.artillery->weapon.index);
      if (only_falls(round) && type.domain != Domain::air)
        warn(who, "will drop " + in_quotes(round.name) + " where it stands: its artillery fires a bomb");
    }
    for (const WeaponRef& charge : {type.death_weapon, type.contact_weapon}) {
      if (charge) check_charge(model_.weapons[charge.index], who);
    }
    const auto shares_radar = [](const UnitType& other) {
      return other.radar && !other.radar->counterfire && other.autonomy != Autonomy::alone;
    };
    const bool has_post = team_has(team, [](const UnitType& other) { return other.command_post; });
    const bool fires = !type.launchers.empty();
    if (type.autonomy == Autonomy::none && !has_post && (fires || type.radar)) {
      return warn(who,
                  fmt::format("will never {}: its team has no command post, and its type has no `autonomy`",
                              fires ? "fire" : "switch its radar on"));
    }
    if (fires && type.autonomy == Autonomy::none && !team_has(team, shares_radar))
      return warn(who, "will never fire: its team's network has no radar to give it tracks");
    if (type.spotter && !team_has(team, [](const UnitType& other) { return other.artillery.has_value(); }))
      warn(who, "is a spotter, but its team has no artillery to call");

    const bool own_channels = type.radar && type.radar->channels > 0;
    const bool lit =
        own_channels || (type.autonomy != Autonomy::alone && team_has(team, [&](const UnitType& other) {
                           return shares_radar(other) && other.radar->channels > 0;
                         }));
    std::set<int> dark;
    each_interceptor(type, [&](int weapon) {
      if (!lit && model_.weapons[weapon].interceptor->guidance == Guidance::illuminated &&
          dark.insert(weapon).second)
        warn(who, "will never fire " + in_quotes(model_.weapons[weapon].name) +
                      ": no radar has a channel to illuminate for it");
    });
  }

  /// A weapon that goes off where its unit is has no flight.
  void check_charge(const Weapon& weapon, const std::string& who) {
    for (const EffectSpec& effect : weapon.effects) {
      if (effect.weapon) used_.insert(effect.weapon.index);
      if (effect.on != Moment::impact) {
        warn(who, "sets off " + in_quotes(weapon.name) +
                      " where it is, so only its `impact` effects happen. For a delay, split it into a shot "
                      "that has one");
      } else if (effect.weapon && model_.weapons[effect.weapon.index].speed == 0 && effect.count > 1) {
        warn(who, "sets off " + in_quotes(weapon.name) +
                      " at rest, so its pieces will not spread without a `speed`");
      }
    }
  }

  void check_slots(const UnitType& type, const std::string& who) {
    for (const SlotSpec& slot : type.slots) {
      if (!slot.weapon) continue;
      used_.insert(slot.weapon.index);
      const Weapon& weapon = model_.weapons[slot.weapon.index];
      const std::string never = "will never fire " + in_quotes(weapon.name);
      if (weapon.range > 0 && weapon.range <= slot.least_range)
        warn(who, never + ": the slot's least_range is past the weapon's range");
      if (std::ranges::none_of(model_.types, [&](const UnitType& other) { return can_hurt(weapon, other); }))
        warn(who, never + ": it can hurt no type of unit");
      const bool dropped = slot.kind ? slot.kind == SlotKind::bomb : only_falls(weapon);
      if (dropped && type.domain != Domain::air)
        warn(who, never + ": it is a bomb, and the unit does not fly");
    }
  }

  [[nodiscard]] std::optional<Place> fixed_place(const UnitRef& ref) const {
    const UnitSpec& unit = model_.unit[ref.index];
    const bool stays =
        model_.speed_of(unit) == 0 && std::ranges::none_of(model_.commands, [&](const TimedCommand& timed) {
          return timed.command.action == Action::place && timed.command.unit == unit.name;
        });
    return stays ? std::optional(unit.position) : std::nullopt;
  }

  void check_raid(const RaidSpec& raid) {
    if (raid.count == 0) return;
    used_.insert(raid.weapon.index);
    const Weapon& weapon = model_.weapons[raid.weapon.index];
    const std::string who = "raid " + in_quotes(raid.name);
    if (raid.target && !can_hurt(weapon, model_.types[model_.unit[raid.target.index].type.index]))
      warn(who, fmt::format("cannot hurt {}, whose armour stops {}", in_quotes(raid.target.name),
                            in_quotes(weapon.name)));
    if (weapon.range == 0) return;
    const std::optional<Place> from = raid.shooter ? fixed_place(raid.shooter) : raid.from;
    const std::optional<Place> to = raid.target ? fixed_place(raid.target) : raid.at;
    if (!from || !to) return;
    const float range = distance(Vec3{from->x, from->y, 0}, Vec3{to->x, to->y, 0});
    if (range - raid.spread > weapon.range) {
      warn(who, fmt::format("will never launch: its aim is {:.0f} wm away, and {} has a range of {:g}", range,
                            in_quotes(weapon.name), weapon.range));
    }
  }

  void check_weapon(const Weapon& weapon) {
    for (const EffectSpec& effect : weapon.effects) {
      if (effect.weapon) used_.insert(effect.weapon.index);
    }
    const std::string who = "weapon " + in_quotes(weapon.name);
    const float life =
        weapon.flight == Flight::beam ? 1.0F / static_cast<float>(model_.tick_rate) : weapon.life;
    for (const EffectSpec& effect : weapon.effects) {
      const bool too_late = effect.on == Moment::time && !weapon.path && effect.after > life;
      if (too_late || (weapon.flight == Flight::beam && effect.on == Moment::shot_down))
        warn(who, "has an effect that will never happen: the shot is gone before that moment");
    }
    const bool guided = !weapon.path && (weapon.flight == Flight::homing || weapon.flight == Flight::cruise);
    if (guided && weapon.steer_limit == 0) {
      warn(who, "cannot steer: it is guided, but has no steer_limit");
    } else if (guided && weapon.flight == Flight::cruise && weapon.steer_limit <= model_.world.gravity) {
      warn(who, "cannot hold its height: its steer_limit is no more than gravity");
    }
    if (guided && weapon.speed == 0 &&
        weapon.boost_thrust * weapon.boost_time + weapon.sustain_thrust * weapon.sustain_time == 0)
      warn(who, "cannot fly: it has no speed and no motor");
    if (weapon.interceptor && weapon.interceptor->against.empty())
      warn(who, "will never be fired: its interceptor.against is empty");
    if (weapon.interceptor && weapon.interceptor->least_range >=
                                  length(Vec3{weapon.interceptor->reach, weapon.interceptor->ceiling, 0}))
      warn(who, "will never be fired: its interceptor.least_range is past its reach");
  }

  const Model& model_;
  std::vector<std::string>& warnings_;
  std::vector<Roster> rosters_;
  std::set<int> used_;  ///< The weapons that something fires, waiting to be checked.
  std::set<int> checked_;
};

}  // namespace

void warn_of_idlers(const Model& model, std::vector<std::string>& warnings) {
  IdleCheck(model, warnings).run();
}

}  // namespace volley::scenario
