#pragma once

#include "host/pilots/senses.hpp"
#include "host/pilots/sortie.hpp"

namespace volley::pilots {

/// Makes the lists that choose_target is likely to need. Unlike that, it reads no other pilot, so all pilots
/// can do it at once.
void survey_ahead(const Sortie& sortie, Survey& survey);

/// A pilot's look round, once a second: it keeps, drops or changes its target.
void choose_target(const Sortie& sortie, Survey& survey);

/// What a player's trigger fires: a mount at the nearest enemy seen in its envelope, or else straight ahead.
struct TriggerAim {
  int mount = no_mount;
  Unit target;
};
TriggerAim aim_trigger(const Field& field, const Pilot& pilot, Survey& survey);

/// Starts that burst for a player who is holding the trigger.
void pull_trigger(const Sortie& sortie, Survey& survey);

}  // namespace volley::pilots
