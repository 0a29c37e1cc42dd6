// Taking an engine's state out, and putting one in.
#include "host/battle/engine.hpp"

namespace volley::battle {
namespace {

/// The kernels follow a projectile's `link` without looking, so that of a save is checked first.
bool link_is_sound(const Core& core, const kernels::Profile& profile, std::uint32_t link) {
  if (link == kernels::nothing) return true;
  if (profile.motion == kernels::Motion::cruise) return link < core.shots.routes.waypoints().size();
  return profile.motion == kernels::Motion::line_of_sight && link < core.forces.rows();
}

std::vector<kernels::Projectile> rows_of(kernels::ColumnImage image, const state::ShotTable& shots) {
  const kernels::Columns columns = image.columns();
  std::vector<kernels::Projectile> rows;
  rows.reserve(shots.size());
  shots.each_entry([&](const state::ShotTable::Entry& shot) { rows.push_back(columns.row(shot.slot)); });
  return rows;
}

}  // namespace

Saved Engine::snapshot() const {
  return {runs_.front().scenario, worlds_.front()->image(), slots_, backend_->save()};
}

void Engine::restore(const Saved& saved) {
  const Scenario& own = runs_.front().scenario;
  if (&saved.scenario.model() != &own.model() && saved.scenario.rules_hash() != own.rules_hash())
    throw InputError("the snapshot is of a battle made from another scenario");
  worlds_.front()->restore(saved.world);
  if (saved.world.state.tunings.size() > 0) {
    // The blocks name their profiles by number, and each engine numbers tuned ones as it meets them.
    place_projectiles(rows_of(saved.columns, saved.world.state.shots));
  } else {
    slots_ = saved.slots;
    backend_->load(saved.columns);
  }
  resume();
}

std::vector<kernels::Projectile> Engine::projectile_rows() const {
  return rows_of(backend_->save(), worlds_.front()->core.state.shots);
}

void Engine::adopt(WorldState state, std::span<const kernels::Projectile> projectiles) {
  worlds_.front()->adopt(std::move(state));
  place_projectiles(projectiles);
  resume();
}

/// Gives each of the world's shots a slot, and fills the columns.
void Engine::place_projectiles(std::span<const kernels::Projectile> projectiles) {
  Core& core = worlds_.front()->core;
  state::require(projectiles.size() == core.state.shots.size(), "its projectiles do not match its shots");
  slots_ = {};
  Id last = 0;
  for (const kernels::Projectile& row : projectiles) {
    state::ShotTable::Entry* shot = core.state.shots.find(row.id);
    state::require(shot != nullptr && std::exchange(last, row.id) < row.id &&
                       row.label == kernels::make_label(shot->weapon, shot->team, shot->interceptor) &&
                       link_is_sound(core, core.shots.profile_of(*shot), row.link),
                   "a projectile does not match its shot");
    shot->slot = slots_.take(core.shots.profile_number_of(*shot));
  }

  kernels::ColumnImage image(slots_.block_count());
  const kernels::Columns columns = image.columns();
  std::vector<kernels::BlockEdit> blocks;
  slots_.drain_edits(blocks);
  for (const auto& [index, block] : blocks) columns.blocks[index] = block;
  std::fill_n(columns.wake, columns.slots(), kernels::nothing);
  for (const kernels::Projectile& row : projectiles) {
    const kernels::Slot slot = core.state.shots.find(row.id)->slot;
    const kernels::Target target = target_by_id(core, row.target);
    state::require(target.is_unit == ((row.state & kernels::target_is_unit) != 0),
                   "a projectile has no such target");
    columns.set_row(slot, row);
    columns.target_index[slot] = target.index;
  }
  backend_->load(image);
}

/// Brings the scene into line with the world. The projectiles slept on trees that have since been made again,
/// so they are all woken.
void Engine::resume() {
  // A tick that ran out of memory left its lists half done.
  edits_.blocks.clear();
  edits_.spawns.clear();
  edits_.orders.clear();
  notes_.clear();
  caught_.clear();
  slot_list_.clear();
  const World& world = *worlds_.front();
  scene_.tick = world.tick();
  scene_.worlds.front().seed = world.core.state.clock.seed;
  resend(0);
  sums_.clear();
  just_finished_.assign(world.done() ? 1 : 0, 0);
  running_.assign(world.done() ? 0 : 1, 0);
}

}  // namespace volley::battle
