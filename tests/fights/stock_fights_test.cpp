// Every stock weapon and type, against every target that it is meant for. Set VOLLEY_FIGHT_ROUNDS for more.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "host/units/type_rules.hpp"
#include "tests/fights/arena.hpp"

namespace volley::test {
namespace {

using scenario::Flight;
using scenario::Prey;
using scenario::SeekerKind;

const scenario::Model& catalogue() {
  static const Scenario empty = Scenario::parse("duration = 1");
  return empty.model();
}

Mark truck() { return {"truck", Domain::ground, 4}; }
Mark drone() { return {"drone", Domain::air, 12, 60}; }

std::vector<Mark> surface_marks(const scenario::Weapon& weapon) {
  if (weapon.seeker.kind == SeekerKind::emitter) return {{"beacon", Domain::ground, 4}};
  return {truck(), {"barge", Domain::sea, 4}};
}

std::string unit_at(const std::string& name, const std::string& type, const Staging& staging) {
  return fmt::format("[[unit]]\nname = '{}'\ntype = '{}'\nposition = [{:.1f}, {:.1f}]\nheading = {:.0f}\n",
                     name, type, staging.attacker.x, staging.attacker.y, staging.heading);
}

/// A type with all its slots, or with only one of them loaded.
Matchup armed(const units::TypeRules& type, const units::Mount* only, const Mark& mark, float range) {
  const scenario::UnitType& spec = *type.spec;
  std::string variant = fmt::format("[type.armed]\nextends = '{}'\n", spec.name);
  if (only != nullptr) {
    const scenario::SlotSpec& slot = *only->spec;
    variant += fmt::format(
        "slots = [{{ weapon = '{}', against = '{}', ammo = {}, range = {}, least_range = {}, cone = {}, "
        "burst = {}, "
        "interval = {}, pause = {} }}]\n",
        slot.weapon.name, mark.domain == Domain::air ? "air" : "ground", slot.ammo, slot.range,
        slot.least_range, slot.cone, slot.burst, slot.interval, slot.pause);
  }
  const bool chooses = !spec.aircraft || spec.aircraft->role <= scenario::AircraftRole::striker ||
                       (spec.aircraft->role == scenario::AircraftRole::bomber && mark.domain != Domain::air);
  return {.name = fmt::format("{} with {}", spec.name, only != nullptr ? only->weapon->name : "everything"),
          .attacker = spec.domain,
          .mark = mark,
          .near = spec.aircraft ? 100 : 0.4F * range,
          .far = spec.aircraft ? 700 : 2 * range,
          .reach = spec.aircraft ? 900 : 0.9F * range,
          .attacker_toml = [=](const Staging& staging) {
            // From far off it is sent, and near at hand it is left to find its own target.
            return unit_at("it", "armed", staging) + (staging.far || !chooses ? "attack = 'mark'\n" : "") +
                   variant;
          }};
}

std::vector<Matchup> slot_matchups() {
  std::vector<Matchup> all;
  for (const units::TypeRules& type : units::make_type_rules(catalogue(), false)) {
    std::set<std::string> tried;
    for (const units::Mount& mount : type.mounts) {
      std::vector<Mark> marks;
      if (mount.against != scenario::SlotTargets::air) marks = surface_marks(*mount.weapon);
      // A soldier cannot hit what flies high overhead.
      if (mount.against != scenario::SlotTargets::ground && type.spec->aircraft) marks.push_back(drone());
      if (mount.against != scenario::SlotTargets::ground && !type.spec->aircraft)
        marks.push_back({"drone", Domain::air, 4, 20});
      for (const Mark& mark : marks) {
        all.push_back(armed(type, &mount, mark, mount.range));
        if (tried.insert(mark.type).second) all.push_back(armed(type, nullptr, mark, mount.range));
      }
    }
  }
  return all;
}

/// Each weapon that no launcher holds, fired in a raid by a unit.
std::vector<Matchup> raid_matchups() {
  std::vector<Matchup> all;
  for (const scenario::Weapon& weapon : catalogue().weapons) {
    const bool for_slots = weapon.flight == Flight::arc && weapon.life < 20;
    if (weapon.interceptor || for_slots || weapon.speed == 0) continue;
    const bool at_aircraft =
        weapon.seeker.kind == SeekerKind::heat || weapon.seeker.kind == SeekerKind::radar;
    const bool guided = weapon.flight == Flight::homing || weapon.flight == Flight::cruise;
    const float far = weapon.range > 0                     ? 0.7F * weapon.range
                      : weapon.flight == Flight::ballistic ? 3000
                                                           : 600;
    for (Mark mark : at_aircraft ? std::vector{drone()} : surface_marks(weapon)) {
      // An arc is not led, so only a crawling target is still there.
      if (!guided) mark.speed = 0.1F;
      all.push_back({.name = "a raid of " + weapon.name,
                     .attacker = weapon.flight == Flight::ballistic ? Domain::air : Domain::ground,
                     .mark = mark,
                     .near = far / 3,
                     .far = far,
                     .reach = 1e6,
                     .attacker_toml = [&weapon](const Staging& staging) {
                       const bool anywhere = weapon.flight == Flight::ballistic;
                       return unit_at("it", anywhere ? "drone" : "truck", staging) +
                              fmt::format(
                                  "[[raid]]\nweapon = '{}'\ncount = 4\nshooter = 'it'\ntarget = 'mark'\n",
                                  weapon.name);
                     }});
    }
  }
  return all;
}

std::vector<std::string> threats_of(Prey prey, const scenario::InterceptorSpec& interceptor) {
  if (prey == Prey::ram) return {"shell", "mortar", "rocket"};
  if (prey == Prey::cm) return {"cruise_air"};
  if (prey == Prey::radar_hunter) return {"radar_hunter"};
  if (interceptor.least_peak > 0) return {"ballistic_medium"};
  return {"ballistic_short", "ballistic_weaver"};
}

Matchup defence_against(const scenario::UnitType& type, const scenario::InterceptorSpec& interceptor,
                        const std::string& threat) {
  const bool raid = !threat.empty();
  const bool needs_post = !type.command_post && type.autonomy == scenario::Autonomy::none;
  return {.name = fmt::format("{} against {}", type.name, raid ? threat : "aircraft"),
          .attacker = type.domain,
          .mark = raid ? Mark{"beacon", Domain::ground, 1} : drone(),
          .near = raid ? 30 : 0.35F * interceptor.reach,
          .far = (raid ? 0.2F : 0.7F) * std::min(interceptor.reach, 900.0F),
          .reach = raid ? 0 : 0.8F * interceptor.reach,
          .attacker_toml =
              [=, &type](const Staging& staging) {
                std::string toml = unit_at("it", type.name, staging);
                if (needs_post) toml += unit_at("post", "command_radar", staging);
                if (!raid) return toml;
                const float range = threat.starts_with("ballistic") ? 3000 : threat == "mortar" ? 500 : 1100;
                const Vec3 from = staging.mark + along_heading(staging.heading) * range;
                return toml +
                       fmt::format(
                           "[[raid]]\nweapon = '{}'\ncount = 3\ninterval = 6\nfrom = [{:.0f}, {:.0f}{}]\n"
                           "target = 'mark'\n",
                           threat, from.x, from.y, threat == "radar_hunter" ? ", 250" : "");
              },
          .defends = raid};
}

std::vector<Matchup> defence_matchups() {
  std::vector<Matchup> all;
  for (const scenario::UnitType& type : catalogue().types) {
    std::set<std::string> tried;
    for (const scenario::LauncherSpec& launcher : type.launchers) {
      const scenario::InterceptorSpec& interceptor = *catalogue().weapons[launcher.weapon.index].interceptor;
      for (const Prey prey : interceptor.against) {
        for (const std::string& threat :
             prey == Prey::air ? std::vector<std::string>{""} : threats_of(prey, interceptor)) {
          if (tried.insert(threat).second) all.push_back(defence_against(type, interceptor, threat));
        }
      }
    }
    if (!type.artillery) continue;
    all.push_back({.name = type.name,
                   .mark = {"truck", Domain::ground, 0.1F},
                   .near = 0.1F * type.artillery->range,
                   .far = 0.6F * type.artillery->range,
                   .reach = 1e6,
                   .attacker_toml = [&type](const Staging& staging) {
                     return unit_at("it", type.name, staging) +
                            fmt::format("[[command]]\naction = 'fire_support'\nto = [{:.1f}, {:.1f}]\n",
                                        staging.mark.x, staging.mark.y);
                   }});
  }
  return all;
}

void expect_sense(Land land, const std::vector<Matchup>& matchups) {
  const char* asked = std::getenv("VOLLEY_FIGHT_ROUNDS");  // NOLINT(concurrency-mt-unsafe): one thread runs.
  const int rounds = asked != nullptr ? std::stoi(asked) : 1;
  Arena arena(land);
  int fights = 0;
  for (const Matchup& matchup : matchups) {
    const Findings findings = arena.fight(matchup, rounds);
    SCOPED_TRACE(fmt::format("{}, at a {}: {} fights, {} with shots, {} with hits", matchup.name,
                             matchup.mark.type, findings.fights, findings.fights_with_shots,
                             findings.fights_with_hits));
    for (const std::string& nonsense : findings.nonsense) ADD_FAILURE() << nonsense;
    // On open ground nothing excuses a unit from fighting.
    const int owed = land == Land::flat ? findings.fights : findings.fights_with_shots;
    EXPECT_GE(2 * findings.fights_with_hits, owed - 1);
    fights += findings.fights;
  }
  EXPECT_GT(fights, 50);
}

class StockFights : public testing::TestWithParam<Land> {};

TEST_P(StockFights, BySlots) { expect_sense(GetParam(), slot_matchups()); }
TEST_P(StockFights, ByRaids) { expect_sense(GetParam(), raid_matchups()); }
TEST_P(StockFights, ByLaunchersAndArtillery) { expect_sense(GetParam(), defence_matchups()); }

INSTANTIATE_TEST_SUITE_P(On, StockFights, testing::ValuesIn(all_lands),
                         [](const auto& named) { return name_of(named.param); });

}  // namespace
}  // namespace volley::test
