#include "host/scenario/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "host/scenario/reader.hpp"
#include "host/scenario/suggest.hpp"
#include "volley/error.hpp"

namespace volley::scenario {
namespace {

bool same_cell(const auto& one, const auto& other) {
  return one.weapon.index == other.weapon.index && one.rounds == other.rounds;
}

bool same_launcher(const LauncherSpec& one, const LauncherSpec& other) {
  return one.count == other.count && one.reloads == other.reloads && same_cell(one, other) &&
         std::ranges::equal(one.mix, other.mix,
                            [](const CellSpec& a, const CellSpec& b) { return same_cell(a, b); });
}

bool same_slot(const SlotSpec& one, const SlotSpec& other) {
  return (one.weapon && one.ammo > 0) == (other.weapon && other.ammo > 0);
}

/// Both have the table with the same value of a key, or neither has the table.
template <class Table, class Key>
bool agree(const std::optional<Table>& one, const std::optional<Table>& other, Key Table::* key) {
  return one && other ? *one.*key == *other.*key : !one && !other;
}

/// What has changed of those things that a unit's state is laid out by, or null.
const char* fixed_part_changed(const UnitType& was, const UnitType& now) {
  if (was.domain != now.domain) return "its domain";
  if (!agree(was.aircraft, now.aircraft, &AircraftSpec::airframe)) return "its airframe";
  if (!agree(was.radar, now.radar, &RadarSpec::tracks))
    return "whether it has a radar, or how many tracks that holds";
  if (!agree(was.artillery, now.artillery, &ArtillerySpec::rounds))
    return "whether it has artillery, or how many rounds that holds";
  if (was.spotter.has_value() != now.spotter.has_value()) return "whether it is a spotter";
  if (was.command_post != now.command_post || was.autonomy != now.autonomy) return "its place in the network";
  if (!std::ranges::equal(was.launchers, now.launchers, same_launcher)) return "what its launchers hold";
  if (!std::ranges::equal(was.slots, now.slots, same_slot)) return "which slots it has";
  if (!was.contact_weapon != !now.contact_weapon || !was.death_weapon != !now.death_weapon)
    return "whether it has a contact or death weapon";
  return nullptr;
}

std::set<std::string> armour_worn(const Model& model) {
  std::set<std::string> classes{""};
  for (const UnitType& type : model.types) classes.insert(type.armour);
  return classes;
}

void check_same_layout(const Model& base, const Model& tuned) {
  if (tuned.weapons.size() != base.weapons.size() || tuned.types.size() != base.types.size())
    throw InputError("a change cannot add a weapon or a type");
  for (std::size_t i = 0; i < base.types.size(); ++i) {
    if (const char* part = fixed_part_changed(base.types[i], tuned.types[i]))
      throw InputError(
          fmt::format("type {} cannot change {} during a battle", in_quotes(base.types[i].name), part));
  }
  for (std::size_t i = 0; i < base.weapons.size(); ++i) {
    if (!agree(base.weapons[i].interceptor, tuned.weapons[i].interceptor, &InterceptorSpec::guidance))
      throw InputError(fmt::format("weapon {} cannot change its guidance during a battle",
                                   in_quotes(base.weapons[i].name)));
  }
  if (armour_worn(base) != armour_worn(tuned))
    throw InputError("a change cannot add or remove a class of armour");
}

}  // namespace

std::shared_ptr<const Model> tuned_model(const Model& base, const std::vector<std::string>& changes) {
  for (const std::string& change : changes) {
    if (!change.starts_with("weapon.") && !change.starts_with("type."))
      throw InputError(in_quotes(change) + " must begin with `weapon.` or `type.`");
    if (change.substr(0, change.find_first_of(" =")).ends_with(".extends"))
      throw InputError(in_quotes(change) + ": what an entry extends cannot change during a battle");
  }
  const std::shared_ptr<Model> tuned = model_beside(base, changes);
  check_same_layout(base, *tuned);
  tuned->teams = base.teams;
  tuned->friends = base.friends;
  tuned->doctrine = base.doctrine;
  return tuned;
}

void check_tunings(const Model& model) {
  const auto check = [&](const Command& command, const Origin& origin) {
    try {
      if (command.action == Action::tune) tuned_model(model, command.changes);
    } catch (const InputError& error) {
      origin.fail("changes", error.what());
    }
  };
  for (const TimedCommand& timed : model.commands) check(timed.command, timed.origin);
  for (const TriggerSpec& trigger : model.trigger) {
    for (std::size_t i = 0; i < trigger.orders.size(); ++i)
      check(trigger.orders[i], trigger.commands[i].origin);
  }
}

}  // namespace volley::scenario
