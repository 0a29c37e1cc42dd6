// Every phrase that a story can use. wording.cpp fills them in.
#pragma once

#include <array>
#include <string_view>

#include "volley/event.hpp"
#include "volley/summary.hpp"

namespace volley::story {

/// The first row that fits an event is used. The reason "*" fits any.
///
/// {id}, {other} and {unit} name that member of the event, and {id's radar} is "its radar" or "the radar of
/// X". {by} says who fired `other`, and with what. {place}, {team}, {weapon} and {reason} are as they say.
/// {value} is a whole number, and {seconds} is the value to a tenth. {harm} is the health lost, {target}
/// names `other` if it is set, and {origin} tells where a launch came from. {order} is what was refused,
/// {why} the reason for that, and {margin} the time left to fire.
struct Phrase {
  EventKind kind;
  std::string_view reason;
  std::string_view text;
};

// clang-format off
inline constexpr auto phrases = std::to_array<Phrase>({
    {EventKind::launch, "*", "{origin}{target}: {weapon}."},
    {EventKind::impact, "*", "{id} came down at {place}."},
    {EventKind::intercept, "", "{id} was shot down by {other} at {place}."},
    {EventKind::intercept, "flak", "{id} was shot down by flak from {other} at {place}."},
    {EventKind::intercept, "shield", "{id} was stopped by {other's shield} at {place}."},
    {EventKind::burst, "kill", "{id} ({weapon}) reached {other} and destroyed it."},
    {EventKind::burst, "hit", "{id} ({weapon}) hit {other}."},
    {EventKind::burst, "survived", "{id} ({weapon}) went off beside {other}, but did not destroy it."},
    {EventKind::self_destruct, "commanded", "{id} was ordered to destroy itself, at {place}."},
    {EventKind::self_destruct, "link_lost", "{id} had no directions from the defence, and destroyed itself at {place}."},
    {EventKind::self_destruct, "target_lost", "{id} had lost its target, and destroyed itself at {place}."},
    {EventKind::self_destruct, "missed", "{id} missed, and destroyed itself at {place}."},
    {EventKind::self_destruct, "fault", "{id} was removed at {place}, after a numerical fault in its flight."},
    {EventKind::expire, "", "{id} reached the end of its life in flight, at {place}."},
    {EventKind::expire, "split", "Only its pieces flew on."},
    {EventKind::expire, "spent", "{id} had done its work, and ended at {place}."},
    {EventKind::seeker, "locked", "Its seeker locked on {other}."},
    {EventKind::seeker, "lost", "Its seeker lost sight of the target."},
    {EventKind::seeker, "target_gone", "Its target was already gone."},
    {EventKind::seeker, "decoyed", "Decoys drew its seeker off the target."},
    {EventKind::seeker, "searching", "Its seeker began to search for a target."},
    {EventKind::refuse, "no_way", "{unit} found no way to {place}, and went as near as it could."},
    {EventKind::refuse, "*", "{order}: {why}."},

    {EventKind::spawn, "", "{id} appeared at {place}."},
    {EventKind::despawn, "home", "{id} flew home, and left the battle."},
    {EventKind::despawn, "escaped", "{id} reached an exit, and left the battle."},
    {EventKind::despawn, "*", "{id} left the battle."},
    {EventKind::damage, "ground", "{id} touched the ground, and lost {harm}."},
    {EventKind::damage, "command", "A command took {harm} from {id}."},
    {EventKind::damage, "contact", "{id} reached its target, and set off its charge."},
    {EventKind::damage, "*", "{by} took {harm} from {id}."},
    {EventKind::disable, "ground", "{id} was disabled by hitting the ground."},
    {EventKind::disable, "*", "{by} disabled {id}."},
    {EventKind::destroy, "ground", "{id} was destroyed by hitting the ground."},
    {EventKind::destroy, "command", "{id} was destroyed by a command."},
    {EventKind::destroy, "contact", "{id} was destroyed by its own charge."},
    {EventKind::destroy, "*", "{by} destroyed {id}."},
    {EventKind::command, "owner", "{id} passed to {team}."},
    {EventKind::command, "*", "{id} was given the order \"{reason}\"."},
    {EventKind::decoy, "", "{id} dropped decoys."},

    {EventKind::network, "joined", "{id} joined {team}'s defence network."},
    {EventKind::network, "left", "{id} left {team}'s defence network."},
    {EventKind::network, "master", "{id} took command of {team}'s defence network."},
    {EventKind::network, "booting", "The defence network of {team} began to start up."},
    {EventKind::network, "running", "The defence network of {team} finished starting up."},
    {EventKind::network, "stopped", "The defence network of {team} stopped, having no command post."},
    {EventKind::network, "holding", "Every command post was holding fire, so {team}'s network could not shoot."},
    {EventKind::network, "resumed", "A command post of {team} was free to fire again."},
    {EventKind::network, "restart", "After the long hold, {team}'s network forgot every track and started again."},
    {EventKind::network, "radar_on", "{id's radar} came on."},
    {EventKind::network, "radar_off", "{id's radar} went off."},
    {EventKind::network, "switch_on", "An operator of {team} turned a doctrine switch on."},
    {EventKind::network, "switch_off", "An operator of {team} turned a doctrine switch off."},
    {EventKind::network, "tracking_started", "The network of {team} had a radar to track with."},
    {EventKind::network, "tracking_stopped", "The network of {team} had no radar left."},
    {EventKind::network, "launching_started", "The network of {team} had a launcher to fire with."},
    {EventKind::network, "launching_stopped", "The network of {team} had no launcher left."},
    {EventKind::network, "counterfire_started", "The network of {team} could trace shells to their guns."},
    {EventKind::network, "counterfire_stopped", "The network of {team} could no longer trace shells to their guns."},

    {EventKind::track, "new", "{unit} began to track it at {place}."},
    {EventKind::track, "firm", "The radar had seen it often enough to trust its track."},
    {EventKind::track, "tbm", "Identified as a ballistic missile."},
    {EventKind::track, "ram", "Identified as a rocket, shell or mortar bomb."},
    {EventKind::track, "cm", "Identified as a cruise missile, bomb or other guided weapon."},
    {EventKind::track, "air", "Identified as an aircraft."},
    {EventKind::track, "self_defence", "It was heading for the defence itself, which made it more urgent."},
    {EventKind::track, "non_cooperating", "It kept straying from where the radar expected it, so it could not be fired on."},
    {EventKind::track, "settled", "Its track steadied, so it could be fired on again."},
    {EventKind::track, "lost", "The radars of {team} lost track of it."},
    {EventKind::track, "dropped", "{unit's radar} was full, and dropped it for a more urgent track."},
    {EventKind::track, "flushed", "Its track was forgotten as {team}'s network restarted or stopped."},

    {EventKind::engagement, "fired", "{unit} fired {other} ({weapon}){margin}."},
    {EventKind::engagement, "fired_again", "{unit} fired again: {other} ({weapon})."},
    {EventKind::engagement, "ripple", "{unit} fired {other} ({weapon}), the second of a spaced pair."},
    {EventKind::engagement, "salvo", "{unit} added {other} ({weapon}) to the salvo."},
    {EventKind::engagement, "released", "That attempt was over, so it could be fired on again."},
    {EventKind::engagement, "kill", "The defence of {team} counted it as destroyed."},
    {EventKind::engagement, "waiting_for_range", "A launcher waited for it to come within reach."},
    {EventKind::engagement, "waiting_for_launcher", "Every launcher that could reach it was busy{margin}."},
    {EventKind::engagement, "no_channel", "Every radar was busy guiding other interceptors."},
    {EventKind::engagement, "no_stock", "Every launcher that could reach it was empty."},
    {EventKind::engagement, "saving_stock", "Interceptors were short, so other threats had their first before it had its second."},
    {EventKind::engagement, "no_weapon", "The defence had no interceptor for this kind of threat."},
    {EventKind::engagement, "out_of_reach", "No launcher could reach it while a radar would still see it."},
    {EventKind::engagement, "too_late", "On its course as then forecast, the last chance to fire had passed."},
    {EventKind::engagement, "masked", "The ground stood between the launcher and where they would meet."},
    {EventKind::engagement, "hold_fire", "The launchers that could reach it were holding fire."},
    {EventKind::engagement, "doctrine", "Rule {value} of the doctrine held fire on it."},
    {EventKind::engagement, "cannot_hurt", "No interceptor that could reach it was strong enough to hurt it."},
    {EventKind::engagement, "out_of_the_fight", "It was out of the fight, so the defence spent nothing on it."},

    {EventKind::link, "away", "{id} left its launcher, {seconds} s from meeting it."},
    {EventKind::link, "linked", "{id} began to get directions from the defence, with {seconds} s to go."},
    {EventKind::link, "link_lost", "{id} stopped getting directions from the defence."},
    {EventKind::link, "no_channel", "No radar was free to guide {id} the last of the way."},
    {EventKind::link, "illuminated", "{unit's radar} guided {id} onto it."},
    {EventKind::link, "active", "{id} began to home on it by itself."},
    {EventKind::link, "handed_over", "{id} was turned onto it from another target."},
    {EventKind::link, "retargeted", "{id} found it, having lost its own target."},
    {EventKind::link, "destroyed", "The defence ordered {id} to destroy itself."},
    {EventKind::link, "missed", "{id} ended without destroying it."},

    {EventKind::launcher, "standing_by", "{id} emptied a launcher, and began to reload it."},
    {EventKind::launcher, "reloaded", "{id} finished reloading a launcher."},
    {EventKind::launcher, "empty", "{id} emptied a launcher, and had no reload for it."},
    {EventKind::counterfire, "warning", "{unit} was warned of {id}, {seconds} s before the impact."},
    {EventKind::counterfire, "launch_point", "{unit} traced {id} back to {place}."},
    {EventKind::fire_support, "ordered", "A command called {team}'s artillery onto {place}."},
    {EventKind::fire_support, "counterfire", "A radar called {team}'s artillery onto a launch point at {place}."},
    {EventKind::fire_support, "spotted", "A spotter called {team}'s artillery onto {place}."},
    {EventKind::fire_support, "assigned", "{id} was told to fire on {place}."},
    {EventKind::fire_support, "complete", "{id} finished firing on {place}."},
    {EventKind::fire_support, "abandoned", "{id} gave up firing on {place}."},
    {EventKind::fire_support, "moving", "{id} set off for {place}, so as not to be found where it had fired."},
    {EventKind::fire_support, "expired", "A call for artillery on {place} waited too long, and was dropped."},
    {EventKind::fire_support, "queue_full", "A call for artillery on {place} was dropped, as too many were waiting."},
    {EventKind::fire_support, "no_artillery", "A call for artillery on {place} was dropped, as {team} had none."},

    {EventKind::pilot, "patrol", "{id} went on patrol."},
    {EventKind::pilot, "formation", "{id} flew in formation with its leader."},
    {EventKind::pilot, "going_home", "{id} turned for home."},
    {EventKind::pilot, "manual", "A player took the controls."},
    {EventKind::pilot, "fire", "{id} was in position to shoot at {other}."},
    {EventKind::pilot, "chase", "{id} chased {other} from behind."},
    {EventKind::pilot, "transition", "{id} turned after {other}, and neither had the edge."},
    {EventKind::pilot, "break", "{id} turned hard away from {other}."},
    {EventKind::pilot, "evade", "{id} dodged, with {other} close behind."},
    {EventKind::pilot, "merge", "{id} met {other} head-on."},
    {EventKind::pilot, "post_merge", "{id} passed {other}, and turned hard."},
    {EventKind::pilot, "end", "{id} could not catch {other}, and gave up."},
    {EventKind::pilot, "extend", "{id} flew out of a turning fight with {other} that neither was winning."},
    {EventKind::pilot, "initial_point", "{id} flew to the start of an attack run on {other}."},
    {EventKind::pilot, "inbound", "{id} headed in toward {other}."},
    {EventKind::pilot, "run_in", "{id} had {other} in range, and attacked."},
    {EventKind::pilot, "outbound", "{id} pulled away from {other}."},
    {EventKind::pilot, "target", "{id} chose {other} as its target."},
    {EventKind::pilot, "from_leader", "Its leader gave it {other} as a target."},
    {EventKind::pilot, "ordered", "{id} took {other} as its target, as ordered."},
    {EventKind::pilot, "self_defence", "{id} turned on {other}, which was attacking it."},
    {EventKind::pilot, "target_down", "{id} left {other}, which was out of the fight."},
    {EventKind::pilot, "target_lost", "{id} lost sight of {other}."},
    {EventKind::pilot, "no_ammo", "{id} had no ammunition left for {other}."},
    {EventKind::pilot, "safe", "{id} left {other}, which was no longer a danger."},
    {EventKind::pilot, "rejoin", "{id} left {other} to rejoin its leader."},
    {EventKind::pilot, "released", "{id} was called off {other}."},
    {EventKind::pilot, "hold_fire", "{id} left {other}, being under orders to hold fire."},
    {EventKind::pilot, "disabled", "{id} was too badly hurt to fight {other}."},
    {EventKind::pilot, "new_orders", "{id} left {other} to follow new orders."},
    {EventKind::pilot, "no_approach", "{id} found no way to get a shot at {other}, and gave up."},
    {EventKind::pilot, "waypoint", "{id} reached waypoint {value}."},
    {EventKind::pilot, "refused", "Its pilot would not attack{target}."},
    {EventKind::warning, "altitude", "Its pilot was warned of flying low, {value} wm above the ground."},
    {EventKind::warning, "check_gear", "Its pilot was warned of stopping low with weapons on."},
    {EventKind::warning, "pull_up", "Its pilot was warned to pull up, {value} wm above the ground."},
    {EventKind::warning, "terrain", "Its pilot was warned of rising ground ahead."},
    {EventKind::landing, "touchdown", "{id} touched down at {place}."},
    {EventKind::landing, "lift_off", "{id} lifted off."},
    {EventKind::landing, "repaired", "{id} was fully repaired."},
    {EventKind::landing, "crashed", "Its wreck hit the ground at {place}."},
    {EventKind::landing, "ditched", "Its wreck fell into the sea at {place}."},

    {EventKind::director, "wave", "The director of {team} sent a wave of transports, {value} in all."},
    {EventKind::director, "no_zone", "The director of {team} skipped a wave, having nowhere to land it."},
    {EventKind::director, "troop_limit", "The director of {team} skipped a wave, having enough troops out."},
    {EventKind::director, "transport", "{id} was sent to land troops at {place}."},
    {EventKind::director, "patrol", "{id} was sent to patrol {place}."},
    {EventKind::director, "trooper", "{id} got out of {other}."},
    {EventKind::director, "paratrooper", "{id} jumped from {other}."},
    {EventKind::director, "recalled", "{id} was called back with its troops still aboard."},
    {EventKind::director, "emplaced", "The director of {team} set {id} up as a defence."},
    {EventKind::director, "seen", "The units of {team} saw {other}, and a strike was queued."},
    {EventKind::director, "heard", "{other's radar} gave it away to {team}, and a strike was queued."},
    {EventKind::director, "strike", "The director of {team} began a strike on {other}."},
    {EventKind::director, "air_support", "{id} was called to join the strike on {other}."},

    {EventKind::effect, "split", "{id} split at {place} into pieces, {value} in all."},
    {EventKind::effect, "spawn", "{id} left new units at {place}, {value} in all."},
    {EventKind::effect, "flak", "{id} burst into flak at {place}, which reached {value} wm."},
    {EventKind::effect, "stun", "{id} set off a stun at {place}, which reached {value} wm."},
    {EventKind::effect, "limit", "The battle was at its limit, so {value} of {id's pieces or units} were not made."},
    {EventKind::effect, "hurt", "{id} was hit by {other}, and flew on with {value} of its hit points left."},
    {EventKind::shield, "hit", "{id's shield} took a hit from {other}, and had {value} strength left."},
    {EventKind::shield, "down", "{id's shield} went down."},
    {EventKind::shield, "up", "{id's shield} came back up."},
    {EventKind::stun, "stunned", "{by} stunned {id} for {seconds} s."},
    {EventKind::stun, "recovered", "{id} recovered from being stunned."},
    {EventKind::trigger, "fired", "Trigger {value} of the scenario went off."},
    {EventKind::trigger, "limit", "Trigger {value} of the scenario reached its limit."},
    {EventKind::victory, "*", "The battle was won by {team}, who met victory condition {value}."},
});

struct Objection {
  std::string_view reason;
  std::string_view text;
};

/// Why a launch or an order was refused.
inline constexpr auto objections = std::to_array<Objection>({
    {"out_of_range", "the target was out of range"},
    {"out_of_reach", "no arc could carry that far"},
    {"masked", "the ground, or something that it could not hurt, was in the way"},
    {"no_footing", "the map has nowhere for such a unit to be"},
    {"not_yours", "the unit was another team's"},
    {"limit", "the battle was at its limit of shots or units"},
    {"hold_fire", "it was holding fire"},
    {"disabled", "it was disabled"},
    {"destroyed", "it was destroyed"},
    {"stunned", "it was stunned"},
    {"left_battle", "it had left the battle"},
    {"no_such_unit", "there was no unit to obey it"},
    {"no_such_target", "there was no such target"},
    {"friend", "the target was a friend"},
    {"out_of_the_fight", "the target was already out of the fight"},
    {"unarmed", "it has no weapon"},
    {"no_ammo", "it had no ammunition"},
    {"cannot_hurt", "none of its weapons can hurt the target"},
    {"cannot_move", "it cannot move"},
    {"moving", "it was on the move, and faces the way that it goes"},
    {"attacking", "it was attacking, and faces its target"},
    {"no_network", "it has nothing that a defence network can use"},
    {"no_radar", "it has no radar"},
    {"no_pilot", "it has no pilot"},
    {"not_a_helicopter", "it is not a helicopter"},
});

/// In the order of LeakReason.
inline constexpr std::array<std::string_view, leak_reason_count> leak_meanings{
    "Never seen: no radar reported it.",
    "No firm track: a radar saw it, but was not sure of its course and kind while there was a chance to fire.",
    "Too late: it was tracked, but the last chance to fire passed with nothing fired.",
    "No stock: no launcher that could reach it had an interceptor for it.",
    "No channel: every radar was busy guiding other interceptors.",
    "Missed: it was fired on, and every interceptor failed.",
};

/// In the order of LeakCause.
inline constexpr auto leak_causes = std::to_array<std::string_view>({
    "",
    "Radars ignore its class of weapon.",
    "Its signature is 0, so no radar can see it.",
    "The defence had no working radar when it came down.",
    "Every radar was switched off, holding fire or out of the network when it came down.",
    "The defence had no command post, without which its radars and launchers stand idle.",
});
// clang-format on

}  // namespace volley::story
