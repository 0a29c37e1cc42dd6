#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "host/scenario/field_kinds.hpp"
#include "host/scenario/harm.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::scenario {
namespace {

/// The most shots that one launch may become, and the most splits that may follow one another.
constexpr double max_pieces = 100'000;
constexpr std::size_t max_chain = 16;

void make_alliances(Model& model) {
  for (std::size_t team = 0; team < model.friends.size(); ++team) model.friends[team] = 1U << team;
  for (const std::vector<TeamRef>& group : model.allies) {
    std::set<int> members;
    for (const TeamRef& team : group) {
      if (!team) model.origin.fail("allies", "a team's name must not be empty");
      members.insert(team.index);
    }
    if (members.size() < 2)
      model.origin.fail("allies", R"(each group needs two teams or more, as in [["blue", "green"]])");
    for (const int team : members) {
      for (const int ally : members) model.friends.at(team) |= 1U << ally;
    }
  }
}

std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text;
}

/// A class exists because a type wears it, so a slip can be on either side.
void check_armour(const Model& model) {
  std::set<std::string> worn;
  std::set<std::string> listed;
  for (const UnitType& type : model.types) {
    if (!type.armour.empty()) worn.insert(type.armour);
  }
  for (const Weapon& weapon : model.weapons) {
    for (const NamedNumber& entry : weapon.versus.entries) {
      listed.insert(entry.name);
      if (worn.contains(entry.name)) continue;
      const std::string hint =
          worn.empty() ? "; no type has an `armour`" : suggestion(entry.name, {worn.begin(), worn.end()});
      entry.origin.fail(entry.name, "unknown armour class " + in_quotes(entry.name) + hint);
    }
  }
  const std::vector<std::string> known(listed.begin(), listed.end());
  for (const UnitType& type : model.types) {
    if (type.armour.empty() || listed.contains(type.armour)) continue;
    const std::string meant = closest(type.armour, known);
    const bool slip = !meant.empty() && digits_of(meant) == digits_of(type.armour) &&
                      type.armour.size() <= meant.size() + 1 && type.armour.size() + 1 >= meant.size();
    if (!slip) continue;
    type.origin.fail("armour", fmt::format("unknown armour class {}; did you mean {}? If not, list it in a "
                                           "weapon's `versus`",
                                           in_quotes(type.armour), in_quotes(meant)));
  }
}

/// Returns how many classes there are, counting the one for no armour.
std::size_t number_armour(Model& model) {
  std::map<std::string, std::size_t> numbers{{"", 0}};
  for (const UnitType& type : model.types) numbers[type.armour];
  std::size_t next = 0;
  for (auto& [name, number] : numbers) number = next++;
  for (UnitType& type : model.types) type.armour_class = numbers.at(type.armour);
  for (Weapon& weapon : model.weapons) {
    if (!weapon.versus.entries.empty()) weapon.potency_against.assign(numbers.size(), weapon.potency);
    for (const NamedNumber& entry : weapon.versus.entries)
      weapon.potency_against[numbers.at(entry.name)] = weapon.potency * entry.number;
  }
  return numbers.size();
}

/// Its chain of splits must be known to end.
void find_strongest(Model& model, Weapon& weapon, std::size_t classes) {
  if (weapon.effects.empty() || !weapon.strongest.empty()) return;
  for (std::size_t armour = 0; armour < classes; ++armour)
    weapon.strongest.push_back(potency_against(weapon, armour));
  for (const EffectSpec& effect : weapon.effects) {
    weapon.hinders = weapon.hinders || effect.do_ == Deed::stun || effect.do_ == Deed::spawn;
    if (!effect.weapon) continue;
    Weapon& piece = model.weapons[effect.weapon.index];
    find_strongest(model, piece, classes);
    weapon.hinders = weapon.hinders || piece.hinders;
    for (std::size_t armour = 0; armour < classes; ++armour)
      weapon.strongest[armour] = std::max(weapon.strongest[armour], strongest_against(piece, armour));
  }
}

void check_effect(const EffectSpec& effect) {
#define VOLLEY_DEED(name, needs, takes) std::pair<std::string_view, std::string_view>(needs, takes),
  constexpr std::array deed_keys{VOLLEY_DEEDS(VOLLEY_DEED)};
#undef VOLLEY_DEED
  const auto& [needs, takes] = deed_keys.at(static_cast<std::size_t>(effect.do_));
  const std::string what =
      fmt::format(R"(on = "{}" with do = "{}")", choices_of<Moment>().at(static_cast<std::size_t>(effect.on)),
                  choices_of<Deed>().at(static_cast<std::size_t>(effect.do_)));
  std::vector<std::string> keys = split_choices(needs);
  if (effect.on == Moment::time) keys.emplace_back("after");
  if (effect.on == Moment::near) keys.emplace_back("within");
  for (const std::string& key : keys) {
    if (!effect.origin.gives(key)) effect.origin.fail("", fmt::format("{} needs `{}`", what, key));
  }
  for (const std::string& key : split_choices(fmt::format("on do ends {}", takes))) keys.push_back(key);

  // A key at its default does no harm, and a resolved scenario spells every one out.
  const EffectSpec usual;
  auto check = [&]<class Field>(const Field& field, const FieldInfo& info) {
    const bool used = std::ranges::find(keys, info.key) != keys.end();
    bool changed = false;
    auto compare = [&]<class Usual>(const Usual& initial, const FieldInfo& other) {
      if constexpr (std::is_same_v<Field, Usual> && std::is_arithmetic_v<Field>)
        changed = changed || (other.key == info.key && field != initial);
    };
    EffectSpec::each_field(usual, compare);
    if constexpr (RefField<Field>) {
      changed = static_cast<bool>(field);
      if (used && !changed) effect.origin.fail(info.key, "must not be empty");
    }
    if (changed && !used) effect.origin.fail(info.key, fmt::format("{} has no use for it", what));
  };
  EffectSpec::each_field(effect, check);
}

/// Follows each weapon's splits, and the weapons that its spawned units set off, to their ends.
class Chains {
 public:
  explicit Chains(const Model& model) : model_(model), known_(model.weapons.size()) {}

  struct Chain {
    double shots = 0;  ///< That one launch can become, itself included.
    std::size_t length = 0;
  };

  Chain from(int weapon) {
    if (known_[weapon].shots > 0) return known_[weapon];
    path_.push_back(weapon);
    Chain chain{1, 0};
    for (const EffectSpec& effect : model_.weapons[weapon].effects) {
      if (effect.weapon) follow(effect, "weapon", effect.weapon, chain);
      if (!effect.type) continue;
      const UnitType& type = model_.types[effect.type.index];
      if (type.death_weapon) follow(effect, "type", type.death_weapon, chain);
      if (type.contact_weapon) follow(effect, "type", type.contact_weapon, chain);
    }
    path_.pop_back();
    return known_[weapon] = chain;
  }

 private:
  void follow(const EffectSpec& effect, const char* key, const WeaponRef& next, Chain& chain) {
    if (auto step = std::ranges::find(path_, next.index); step != path_.end()) {
      std::string loop;
      for (; step != path_.end(); ++step) loop += in_quotes(model_.weapons[*step].name) + " leads to ";
      effect.origin.fail(key, "this chain of effects never ends: " + loop + in_quotes(next.name));
    }
    const Chain rest = path_.size() > max_chain ? Chain{0, max_chain} : from(next.index);
    chain = {chain.shots + effect.count * rest.shots, std::max(chain.length, rest.length + 1)};
    if (chain.length > max_chain)
      effect.origin.fail(key, fmt::format("a chain of effects may be at most {} long", max_chain));
    if (chain.shots > max_pieces) {
      effect.origin.fail(
          "count", fmt::format("one launch would become {:.0f} shots, past the limit of {:.0f}", chain.shots,
                               max_pieces));
    }
  }

  const Model& model_;
  std::vector<Chain> known_;
  std::vector<int> path_;
};

void check_roster_weapon(const Weapon& weapon) {
  if (weapon.effects.size() > max_effects)
    weapon.origin.fail("effects", fmt::format("a weapon may have at most {} effects", max_effects));
  for (const EffectSpec& effect : weapon.effects) check_effect(effect);
  if (weapon.flight != Flight::beam) return;
  if (weapon.range <= 0) weapon.origin.fail("range", "a beam needs a range above 0");
  if (weapon.path) weapon.origin.fail("path", "a beam is straight, and cannot have a path");
}

void check_roster_type(const UnitType& type) {
  if (type.auras.size() > max_auras)
    type.origin.fail("auras", fmt::format("a type may have at most {} auras", max_auras));
  if (type.contact_weapon && type.aircraft) {
    type.origin.fail("contact_weapon",
                     "a pilot does not ram. For a drone, leave out `aircraft`, and give it "
                     "`domain = \"air\"` and a `speed`");
  }
}

}  // namespace

void finish_roster(Model& model) {
  make_alliances(model);
  check_armour(model);
  for (const Weapon& weapon : model.weapons) check_roster_weapon(weapon);
  for (const UnitType& type : model.types) check_roster_type(type);
  Chains chains(model);
  for (int weapon = 0; weapon < std::ssize(model.weapons); ++weapon) chains.from(weapon);
  const std::size_t classes = number_armour(model);
  for (Weapon& weapon : model.weapons) {
    find_strongest(model, weapon, classes);
    if (weapon.flight != Flight::beam) continue;
    // It is gone before any radar can look.
    weapon.threat_class = ThreatClass::none;
    if (weapon.interceptor && weapon.interceptor->guidance == Guidance::active)
      weapon.interceptor->guidance = Guidance::gun;
  }
}

}  // namespace volley::scenario
