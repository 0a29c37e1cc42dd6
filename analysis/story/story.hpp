// Puts into words what became of a threat. It reads events only, so it serves recordings and live battles.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley::story {

struct Names {
  std::function<std::string(Id)> unit;               ///< Empty if the id is not a unit's.
  std::function<std::string(std::uint16_t)> weapon;  ///< Never called with no_weapon.
};

/// The projectile or aircraft whose story an event belongs to, or 0.
Id subject_of(const Event& event);

/// The event changes what a team's network can do, so it belongs in the story of any threat then in flight.
bool is_background(const Event& event);

/// Given each event in turn, keeps those that have weakened a network and have not been undone since: a hold,
/// a stop, a radar off or a unit gone. They explain a threat that is launched later.
void update_setbacks(std::vector<Event>& setbacks, const Event& event);

/// One plain sentence with its full stop, and no time. It may hold users' names, so escape it for a page.
std::string sentence(const Event& event, const Names& names);

/// What lay behind the leak that an impact event tells of.
LeakCause cause_of(const Event& impact);

/// A sentence on what a leak reason such as "too_late" means, or on its cause if it has one. Empty for any
/// other word.
std::string leak_sentence(std::string_view reason, LeakCause cause);
/// The same for all the leaks of one reason, whatever their causes.
std::string leak_sentence(std::string_view reason);

}  // namespace volley::story
