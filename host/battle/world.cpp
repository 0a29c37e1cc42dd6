#include "host/battle/world.hpp"

#include <algorithm>

#include "host/director/troops.hpp"
#include "host/shots/effects.hpp"
#include "host/shots/marks.hpp"
#include "host/shots/raids.hpp"

namespace volley::battle {
namespace {

/// Copies every field but the units' columns and names, which Forces looks after.
void copy_all_but_units(const WorldState& from, WorldState& to) {
  WorldState::fields([&]<class Field>(const char* /*name*/, Field WorldState::* member) {
    if constexpr (!std::is_same_v<Field, state::UnitTable> && !std::is_same_v<Field, state::UnitNames>)
      to.*member = from.*member;
  });
}

}  // namespace

World::World(const Rules& rules, std::uint64_t seed, bool list_events)
    : core(rules, seed, list_events),
      crews_(core),
      networks_(core),
      tunings_(core, networks_),
      auras_(core, crews_, networks_),
      groups_(core),
      raids_(core, networks_.errands),
      script_(core, groups_),
      commands_(core, crews_, networks_, groups_, raids_, script_, tunings_),
      scan_(core.shots),
      resolver_(core.shots, core.forces, core.shields) {
  const scenario::Model& model = rules.model;
  core.forces.deploy();
  // The scenario's own units are there from the start, and have no spawn events.
  core.log.events.clear();
  for (units::Row row = 0; row < model.unit.size(); ++row) crews_.enlist(row, model.unit[row].skill);
  crews_.pilots.number_wingmen();
  if (model.director) opposition_.emplace(core, crews_, *model.director).begin();
  networks_.report_units();
  for (std::size_t raid = 0; raid < model.raid.size(); ++raid) {
    if (!model.raid[raid].on_call) raids_.begin(raid, model.raid[raid].start);
  }
  core.forces.index_unburied();
  core.shields.rebuild();
}

std::size_t World::weight() const {
  constexpr std::size_t of_pilot = 8;
  return core.forces.moving() + crews_.gunners.size() / 2 + of_pilot * crews_.pilots.size();
}

Reception World::reception() {
  rest_until_ = 0;
  return {core, groups_, tunings_, commands_.inbox};
}

void World::forget_last_tick() {
  core.log.events.clear();
  commands_.inbox.obeyed.clear();
}

std::uint64_t World::tag_of(Id id) const {
  const units::Unit unit = core.forces.find(id);
  return unit ? unit.tag() : core.shots.tag_of(id);
}

/// What stuns, auras and the last tick's effects do. It comes before anyone can act.
void World::keep_up() {
  units::Forces& forces = core.forces;
  if (forces.any_stunned()) forces.recover();
  auras_.act();
  units::Row row = forces.rows();
  if (!core.state.shooting.occasions.empty()) shots::carry_out_effects(core.shots, forces, core.shields);
  for (; row < forces.rows(); ++row) {
    crews_.enlist(row, scenario::Skill::regular);
    core.state.reports_stale = true;
  }
  if (!forces.casualties.empty()) crews_.count_casualties();
}

void World::obey_commands(kernels::Tasks& tasks) {
  keep_up();
  commands_.obey_due();
  raids_.repeat_due();
  reshaped_ = std::exchange(commands_.reshaped, false);
  if (reshaped_) {
    core.forces.index_afresh();
    core.shields.rebuild();
    auras_.rebuild();
    script_.rebuild();
    crews_.gunners.rouse_all();
  }
  core.forces.index_placed(tasks);
}

void World::add_probes(std::uint32_t number, kernels::Sweep& sweep) {
  scan_.ask(number, tick() / core.rules.scan_ticks, core.beat() == 0, sweep);
}

void World::finish_scan(const kernels::Sweep& sweep, kernels::Buckets<kernels::Reading>& readings,
                        kernels::Tasks& tasks) {
  scan_.answer(sweep, readings, tasks);
  networks_.receive(scan_, tasks);
}

void World::decide(kernels::Tasks& tasks) {
  shots::launch_raids(core.shots);
  networks_.decide(tasks);
  if (opposition_) opposition_->decide(tasks);
  crews_.decide(tasks);
  crews_.count_casualties();
  shots::follow_marks(core.shots);
}

void World::move(kernels::Tasks& tasks) {
  crews_.fly(tasks);
  director::lower_paratroops(core.forces, core.state.director);
  moved = core.forces.move(tasks);
  const units::Forces::Moved domes = core.shields.follow(tasks);
  moved = {moved.changed || domes.changed || reshaped_, moved.surprise || domes.surprise || reshaped_};
  rest_until_ = next_work();
}

/// The next tick with anything for the host to do, if no news comes from the columns.
std::uint32_t World::next_work() const {
  const shots::Shooting& shooting = core.state.shooting;
  if (core.forces.moving() > 0 || !crews_.empty() || opposition_ || !shooting.designations.empty()) return 0;
  if (core.shields.in_use() || core.forces.any_stunned() || auras_.in_use()) return 0;
  const std::uint32_t next_scan = (tick() / core.rules.scan_ticks + 1) * core.rules.scan_ticks;
  return std::min(
      {commands_.next_tick(), next_scan, shooting.next_raid_tick, raids_.next_tick(), networks_.next_work()});
}

void World::settle(std::span<const kernels::Note> notes, kernels::Tasks& tasks) {
  const std::vector<state::Outcome>& outcomes = core.state.shooting.outcomes;
  std::vector<kernels::Note>& detonations = core.shots.detonations;
  if (!detonations.empty()) {
    detonations.insert(detonations.end(), notes.begin(), notes.end());
    notes = detonations;
  }
  if (!notes.empty() || !core.shots.doomed.empty() || !outcomes.empty() || !core.shots.bursts.empty()) {
    networks_.judge(notes, verdicts_);
    resolver_.resolve(notes, verdicts_, tasks);
    if (!outcomes.empty() || !core.state.shooting.occasions.empty()) rest_until_ = 0;
  }
  detonations.clear();
  if (!core.forces.casualties.empty()) crews_.count_casualties();
  if (!core.state.blown_up.empty()) rest_until_ = 0;
  if (script_.in_use()) script_.judge();
  if (core.state.tagged) {
    for (Event& event : core.log.events) {
      event.tag = tag_of(event.id);
      event.other_tag = tag_of(event.other);
    }
    core.shots.forget_old_tags();
  }
  ++core.state.clock.tick;
  if (script_.in_use() && resting() && !script_.due().empty()) rest_until_ = 0;
}

Score World::score() const {
  Score score = core.state.tally.score(core.rules.model);
  if (core.state.winner) score.winner = core.rules.model.teams[*core.state.winner];
  return score;
}

WorldImage World::image() const {
  WorldImage image{.units = core.forces.pack(), .inbox = commands_.inbox, .events = core.log.events};
  copy_all_but_units(core.state, image.state);
  image.state.unit_names = core.state.unit_names;
  return image;
}

void World::restore(const WorldImage& image) {
  copy_all_but_units(image.state, core.state);
  tunings_.rebuild();
  core.forces.unpack(image.units, image.state.unit_names);
  commands_.inbox = image.inbox;
  core.log.events = image.events;
  rebuild();
}

void World::adopt(WorldState state) {
  state::require(state.networks.size() == core.state.networks.size(), "its networks do not match its teams");
  // Copying keeps each network's state where it is, which is where the Network that runs it looks.
  copy_all_but_units(state, core.state);
  core.state.units = std::move(state.units);
  core.state.unit_names = std::move(state.unit_names);
  units::check_units(core.rules.setting, core.tables());
  core.state.removed.each([&](units::Row row) {
    state::require(row < core.forces.rows(), "it has removed a unit that it never had");
  });
  tunings_.rebuild();
  core.forces.rebuild();
  core.shots.check();
  core.state.tally.check(core.rules.model);
  networks_.check();
  groups_.check();
  raids_.check();
  script_.check();
  if (opposition_) opposition_->check();
  state::require(opposition_ || core.state.director.paratroops.empty(), "it has paratroops but no director");
  // What happens as a world is set up belongs to its first tick.
  if (tick() > 0) core.log.events.clear();
  rebuild();
}

void World::rebuild() {
  core.forces.note_removed(core.state.removed);
  core.shields.rebuild();
  auras_.rebuild();
  crews_.rebuild();
  groups_.rebuild();
  script_.rebuild();
  core.shots.routes.rebuild();
  rest_until_ = 0;
}

}  // namespace volley::battle
