#pragma once

#include "host/pilots/senses.hpp"
#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// Makes the lists that choose_target is likely to need. Unlike that, it reads no other pilot, so all pilots
/// can do it at once.
void survey_ahead(const Sortie& sortie, Survey& survey);

/// A pilot's look round, once a second: it keeps, drops or changes its target.
void choose_target(const Sortie& sortie, Survey& survey);

/// Starts a burst for a player who is holding the trigger: at the nearest enemy seen in a weapon's envelope,
/// or else straight ahead.
void pull_trigger(const Sortie& sortie, Survey& survey);

}  // namespace volley::pilots
