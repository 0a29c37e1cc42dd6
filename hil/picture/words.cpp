#include "hil/picture/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace volley::hil {
namespace {

constexpr auto reason_phrases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"abandoned", "the gun had to break off"},
    {"assigned", "a gun has taken it"},
    {"attacking", "it is attacking"},
    {"battle_over", "the battle is over"},
    {"cannot_hurt", "none of its weapons can hurt that"},
    {"cannot_move", "it cannot move"},
    {"complete", "all rounds fired"},
    {"destroyed", "it is destroyed"},
    {"disabled", "it is disabled"},
    {"expired", "no gun could take it in time"},
    {"friend", "that is a friend"},
    {"going_home", "it is disabled, so its pilot flies it home"},
    {"hold_fire", "it is holding fire"},
    {"left_battle", "it has left the battle"},
    {"masked", "the ground, or something that it cannot hurt, is in the way"},
    {"moving", "it is moving"},
    {"no_ammo", "it has no ammunition"},
    {"no_artillery", "you have no artillery"},
    {"no_network", "it cannot be part of a network"},
    {"no_pilot", "it has no pilot"},
    {"no_radar", "it has no radar"},
    {"no_shot", "it could not get a shot away"},
    {"no_such_unit", "no unit can do that"},
    {"no_target", "the weapons that are left need a target"},
    {"no_way", "there is no way there, so it goes as near as it can"},
    {"out_of_range", "that is out of range"},
    {"out_of_the_fight", "the target is already out of the fight"},
    {"queue_full", "the queue is full"},
    {"queued", "in the queue"},
    {"radar_held", "the radar stays off until weapons are freed"},
    {"ran_out", "the gun fired all that it had, which was fewer"},
    {"reloading", "held until the weapon is ready"},
    {"replaced", "a later order replaced it"},
    {"stunned", "it is stunned"},
    {"then_free", "from there its pilot may attack what it sees"},
    {"unarmed", "it has no weapon for that"},
    {"when_freed", "it attacks when its weapons are freed"},
});

std::string deed_words(const Command& command) {
  const std::string place = command.to ? place_words(command.to->x, command.to->y) : "";
  switch (command.action) {
    case Action::face:
      return fmt::format("face {:.0f}°", command.heading.value_or(0));
    case Action::move:
      return "go to " + place;
    case Action::attack:
      return command.target.empty() ? fmt::format("attack track {}", command.target_id)
                                    : "attack " + command.target;
    case Action::join:
    case Action::leave:
      return fmt::format("{} the network", name_of(command.action));
    case Action::radar:
      return command.on ? "radar on" : "radar off";
    case Action::doctrine:
      return fmt::format("{} {}", command.name, command.on ? "on" : "off");
    case Action::raid:
      return "start the raid " + command.name;
    case Action::fire_support:
      return command.count == 0
                 ? "a salvo at " + place
                 : fmt::format("{} round{} at {}", command.count, command.count == 1 ? "" : "s", place);
    case Action::decoy:
      return "drop decoys";
    case Action::fly:
      return command.on ? "fire" : "fly by hand";
    default:
      return spaced(name_of(command.action));
  }
}

}  // namespace

std::string spaced(std::string_view word) {
  std::string words(word);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string reason_words(std::string_view reason) {
  for (const auto& [word, phrase] : reason_phrases) {
    if (word == reason) return std::string(phrase);
  }
  return spaced(reason);
}

std::string order_words(const Command& command) {
  std::string_view who = command.unit.empty() ? std::string_view("Whole team") : command.unit;
  if (command.action == Action::fire_support) who = "Fire support";
  if (command.action == Action::doctrine) who = "Doctrine";
  if (command.action == Action::raid) who = "Practice";
  return fmt::format("{}: {}", who, deed_words(command));
}

std::string place_words(float x, float y) { return fmt::format("{:.0f}, {:.0f}", x, y); }

}  // namespace volley::hil
