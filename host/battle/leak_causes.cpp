#include "host/battle/leak_causes.hpp"

namespace volley::battle {

LeakCauses::Defences LeakCauses::survey(std::uint8_t attacker) const {
  Defences found;
  for (std::size_t team = 0; team < core_.state.networks.size(); ++team) {
    if (!core_.rules.model.are_enemies(static_cast<int>(team), attacker)) continue;
    const defence::State& net = core_.state.networks[team];
    for (const defence::Site& site : net.sites) {
      const defence::Equipment& equipment = core_.rules.defence.equipment[site.type];
      const bool lacks_post = site.member && !site.active() && !site.report.hold_fire;
      found.launcher_lacks_post |= lacks_post && !equipment.launchers.empty();
      if (equipment.radar == nullptr || !site.report.working) continue;
      found.has_radar = true;
      found.searches |= site.emitting;
      found.searches_for_all |= site.emitting && !equipment.radar->counterfire;
      found.radar_lacks_post |= lacks_post && site.report.radar_on;
      // With a command post, nothing further on can change the answer.
      if (found.searches_for_all && net.scheduler.master != defence::nowhere) break;
    }
  }
  return found;
}

LeakCause LeakCauses::of(const state::ShotRow& threat, LeakReason reason) {
  const scenario::Weapon& weapon = core_.shots.weapon_of(threat);
  if (weapon.threat_class == scenario::ThreatClass::none) return LeakCause::class_ignored;
  if (weapon.signature == 0) return LeakCause::no_echo;
  if (reason == LeakReason::missed) return LeakCause::none;
  std::optional<Defences>& defences = against_.at(threat.team);
  if (!defences) defences = survey(threat.team);
  if (reason != LeakReason::never_seen)
    return defences->launcher_lacks_post ? LeakCause::no_command_post : LeakCause::none;
  if (defences->radar_lacks_post) return LeakCause::no_command_post;
  if (!defences->searches) return defences->has_radar ? LeakCause::radars_off : LeakCause::no_radar;
  const bool looked_for = defences->searches_for_all || weapon.threat_class == scenario::ThreatClass::ram;
  return looked_for ? LeakCause::none : LeakCause::class_ignored;
}

}  // namespace volley::battle
