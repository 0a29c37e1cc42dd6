#include "analysis/story/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace volley::story {
namespace {

/// A wording may use {id}, {other}, {unit}, {weapon}, {place}, {value} and {reason}. The first row that
/// fits is used, and an empty reason fits any.
struct Wording {
  EventKind kind;
  std::string_view reason;
  std::string_view text;
};

using Kind = EventKind;
constexpr auto wordings = std::to_array<Wording>({
    {Kind::launch, "", "Launched from {place}: {weapon}."},
    {Kind::impact, "", "It came down at {place}.{cause}"},
    {Kind::intercept, "", "Shot down by round {other} at {place}."},
    {Kind::burst, "kill", "Round {id} ({weapon}) reached it and destroyed it."},
    {Kind::burst, "hit", "Round {id} ({weapon}) hit it."},
    {Kind::burst, "", "Round {id} ({weapon}) went off beside it, to no effect."},
    {Kind::self_destruct, "", "It destroyed itself at {place}: {reason}."},
    {Kind::expire, "", "Its life ran out at {place}."},
    {Kind::seeker, "locked", "Its seeker locked on {other}."},
    {Kind::seeker, "target_gone", "Its target was already gone."},
    {Kind::seeker, "", "Its seeker reported: {reason}."},
    {Kind::damage, "", "It took {value:.0f} health from {id}."},
    {Kind::disable, "", "{id} was disabled."},
    {Kind::destroy, "", "{id} was destroyed."},
    {Kind::spawn, "", "{id} appeared at {place}."},
    {Kind::despawn, "", "{id} left the battle."},
    {Kind::decoy, "", "{id} dropped decoys."},

    {Kind::network, "joined", "{id} joined the network."},
    {Kind::network, "left", "{id} left the network."},
    {Kind::network, "master", "The scheduler now runs in {id}."},
    {Kind::network, "booting", "The network began to boot."},
    {Kind::network, "running", "The network finished booting."},
    {Kind::network, "stopped", "The network stopped, having no command post."},
    {Kind::network, "holding", "Every command post was holding fire."},
    {Kind::network, "resumed", "A command post went weapons free."},
    {Kind::network, "restart", "The long hold dropped every track and restarted the network."},
    {Kind::network, "radar_on", "The radar of {id} came on."},
    {Kind::network, "radar_off", "The radar of {id} went off."},
    {Kind::network, "", "Network: {reason}."},

    {Kind::track, "new", "{unit} began to track it at {place}."},
    {Kind::track, "firm", "Its track became firm."},
    {Kind::track, "tbm", "Identified as TBM."},
    {Kind::track, "ram", "Identified as RAM."},
    {Kind::track, "cm", "Identified as CM/PGM."},
    {Kind::track, "air", "Identified as AIR."},
    {Kind::track, "self_defence", "It was aimed at the network itself."},
    {Kind::track, "non_cooperating", "It kept missing its gate, so it became NCT and was not engaged."},
    {Kind::track, "settled", "Its track settled."},
    {Kind::track, "lost", "Its track was lost."},
    {Kind::track, "dropped", "{unit} was full, and dropped it for a more urgent track."},
    {Kind::track, "flushed", "Its track was dropped as the network restarted or stopped."},

    {Kind::engagement, "fired",
     "{unit} fired round {other} ({weapon}), {value:.1f} s before the last launch."},
    {Kind::engagement, "fired_again", "{unit} fired again: round {other} ({weapon})."},
    {Kind::engagement, "ripple", "{unit} completed a ripple with round {other} ({weapon})."},
    {Kind::engagement, "salvo", "{unit} added round {other} ({weapon}) to the salvo."},
    {Kind::engagement, "released", "The shot was over, so it could be fired on again."},
    {Kind::engagement, "kill", "The network counted a kill."},
    {Kind::engagement, "waiting_for_range", "A launcher waited for it to come within reach."},
    {Kind::engagement, "waiting_for_launcher",
     "It had to wait for a launcher, {value:.1f} s from the last launch."},
    {Kind::engagement, "no_channel", "No illumination channel was free for a shot."},
    {Kind::engagement, "no_stock", "Every launcher that could reach it was empty."},
    {Kind::engagement, "saving_stock",
     "Stock was short, so other threats had their first shot before its second."},
    {Kind::engagement, "no_weapon", "The network had no weapon for this kind of threat."},
    {Kind::engagement, "out_of_reach", "No launcher could reach it while a radar would hold it."},
    {Kind::engagement, "too_late", "On its course as then forecast, the last launch had passed."},
    {Kind::engagement, "masked", "Terrain hid the meeting point from the launcher."},
    {Kind::engagement, "hold_fire", "The launchers that could reach it were holding fire."},
    {Kind::engagement, "doctrine", "Doctrine rule {value:.0f} held fire on it."},

    {Kind::link, "away", "Missile {id} was away, with {value:.1f} s to go."},
    {Kind::link, "linked", "Missile {id} linked up, with {value:.1f} s to go."},
    {Kind::link, "link_lost", "Missile {id} lost its updates."},
    {Kind::link, "no_channel", "Missile {id} found no free channel for its final homing."},
    {Kind::link, "illuminated", "{unit} illuminated it for missile {id}."},
    {Kind::link, "active", "Missile {id} went active and dropped the link."},
    {Kind::link, "handed_over", "Missile {id} was handed to it from another target."},
    {Kind::link, "retargeted", "Missile {id} found it, having lost its own target."},
    {Kind::link, "destroyed", "Missile {id} was destroyed by command."},
    {Kind::link, "missed", "Missile {id} ended without a kill."},

    {Kind::launcher, "standing_by", "A launcher of {id} was empty and stood by to reload."},
    {Kind::launcher, "reloaded", "A launcher of {id} was reloaded."},
    {Kind::launcher, "empty", "A launcher of {id} fired its last round."},
    {Kind::counterfire, "warning", "{unit} was warned, {value:.1f} s before the impact."},
    {Kind::counterfire, "launch_point", "{unit} traced its launch point to {place}."},
    {Kind::fire_support, "", "Fire support at {place}: {reason}."},
});

struct Meaning {
  std::string_view reason;
  std::string_view text;
};

constexpr auto leak_meanings = std::to_array<Meaning>({
    {"never_seen", "Never seen: no radar reported it."},
    {"no_firm_track",
     "No firm track: a radar saw it, but had no firm, identified track when a shot was possible."},
    {"too_late", "Too late: it was tracked, but its time to last launch passed with no shot."},
    {"no_stock", "No stock: no launcher that could reach it had a round for it."},
    {"no_channel", "No channel: no radar had a channel free to illuminate it."},
    {"missed", "Missed: it was fired on, and every shot failed."},
});

/// In the order of LeakCause.
constexpr auto cause_sentences = std::to_array<std::string_view>({
    "",
    "Radars ignore its class of weapon.",
    "Its signature is 0, so no radar can see it.",
    "The defence had no working radar when it came down.",
    "Every radar was switched off, holding fire or out of the network when it came down.",
    "The defence had no command post, without which its radars and launchers stand idle.",
});

}  // namespace

LeakCause cause_of(const Event& impact) {
  const bool known = impact.value >= 0 && impact.value < cause_sentences.size();
  return known ? static_cast<LeakCause>(static_cast<int>(impact.value)) : LeakCause::none;
}

Id subject_of(const Event& event) {
  switch (event.kind) {
    case Kind::burst:
    case Kind::link:
    case Kind::damage:
      return event.other;
    case Kind::launch:
    case Kind::impact:
    case Kind::intercept:
    case Kind::self_destruct:
    case Kind::expire:
    case Kind::seeker:
    case Kind::track:
    case Kind::engagement:
    case Kind::counterfire:
    case Kind::spawn:
    case Kind::despawn:
    case Kind::disable:
    case Kind::destroy:
    case Kind::decoy:
      return event.id;
    case Kind::refuse:
    case Kind::command:
    case Kind::network:
    case Kind::launcher:
    case Kind::fire_support:
    case Kind::pilot:
    case Kind::warning:
    case Kind::landing:
    case Kind::director:
      break;
  }
  return 0;
}

bool is_background(const Event& event) {
  constexpr std::array<std::string_view, 9> reasons{"joined",  "left",    "master",   "stopped",  "holding",
                                                    "resumed", "restart", "radar_on", "radar_off"};
  return event.kind == Kind::network &&
         std::find(reasons.begin(), reasons.end(), event.reason) != reasons.end();
}

void update_setbacks(std::vector<Event>& setbacks, const Event& event) {
  struct Setback {
    std::string_view begins;
    std::string_view ends;
    bool whole_team;
  };
  constexpr auto sorts = std::to_array<Setback>({{"holding", "resumed", true},
                                                 {"holding", "stopped", true},
                                                 {"stopped", "master", true},
                                                 {"radar_off", "radar_on", false},
                                                 {"left", "joined", false}});
  if (event.kind != Kind::network) return;
  bool begins = false;
  for (const Setback& sort : sorts) {
    begins = begins || event.reason == sort.begins;
    if (event.reason != sort.ends) continue;
    std::erase_if(setbacks, [&](const Event& old) {
      return old.reason == sort.begins && (sort.whole_team ? old.team == event.team : old.id == event.id);
    });
  }
  if (begins) setbacks.push_back(event);
}

std::string sentence(const Event& event, const Names& names) {
  const auto* wording = std::find_if(wordings.begin(), wordings.end(), [&](const Wording& row) {
    return row.kind == event.kind && (row.reason.empty() || row.reason == event.reason);
  });
  const auto called = [&](Id id) {
    const std::string name = names.unit(id);
    return name.empty() ? std::to_string(id) : name;
  };
  std::string reason = event.reason;
  std::replace(reason.begin(), reason.end(), '_', ' ');
  const Vec3& at = event.position;
  const LeakCause cause = event.kind == Kind::impact ? cause_of(event) : LeakCause::none;
  return fmt::format(
      fmt::runtime(wording == wordings.end() ? "Noted: {reason}." : wording->text),
      fmt::arg("id", called(event.id)), fmt::arg("other", called(event.other)),
      fmt::arg("unit", called(event.unit)), fmt::arg("reason", reason),
      fmt::arg("weapon", event.weapon == no_weapon ? "unknown" : names.weapon(event.weapon)),
      fmt::arg("place", fmt::format("({:.0f}, {:.0f}, {:.0f})", at.x, at.y, at.z)),
      fmt::arg("value", event.value),
      fmt::arg("cause", cause == LeakCause::none ? "" : " " + leak_sentence(event.reason, cause)));
}

std::string leak_sentence(std::string_view reason, LeakCause cause) {
  if (cause != LeakCause::none) return std::string(cause_sentences.at(static_cast<std::size_t>(cause)));
  if (reason == name_of(LeakReason::never_seen))
    return "Never seen: no radar that was on had it in range, in its arc and in sight.";
  return leak_sentence(reason);
}

std::string leak_sentence(std::string_view reason) {
  for (const Meaning& meaning : leak_meanings) {
    if (meaning.reason == reason) return std::string(meaning.text);
  }
  return {};
}

}  // namespace volley::story
