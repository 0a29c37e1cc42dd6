// Spawning units, and changing them.
#include "host/units/forces.hpp"

#include <algorithm>

namespace volley::units {

Unit Forces::last_named(const std::string& name) const {
  const auto found = rows_by_name_.find(name);
  return found == rows_by_name_.end() ? Unit{} : unit(found->second);
}

Unit Forces::find(const std::string& name) const {
  const Unit last = last_named(name);
  return last && !removed(last.row) ? last : Unit{};
}

kernels::Body Forces::body_of(const Unit& unit) const {
  return kernels::Body{.previous = unit.position(),
                       .position = unit.position(),
                       .velocity = unit.velocity(),
                       .radius = unit.radius(),
                       .id = unit.id(),
                       .decoy_tick = unit.decoy_tick(),
                       .team = unit.team(),
                       .sort = unit.sort(),
                       .kind = unit.working() ? unit.rules->kind : disabled_kind,
                       .alive = unit.alive(),
                       .emitting = unit.emitting(),
                       .echo_steps = static_cast<std::uint16_t>(unit.echo() * kernels::Body::steps_per_echo)};
}

bool Forces::has_landed(const Unit& unit) const {
  constexpr float greatest_height = 0.25F;
  return unit.domain() == Domain::air &&
         unit.position().z <= ground().surface(unit.position()) + greatest_height;
}

void Forces::stir(Row row) {
  if ((flags_[row] & listed) != 0) return;
  flags_[row] |= listed;
  stirred_.push_back(row);
}

MutableUnit Forces::edit(Row row) {
  stir(row);
  return edit_unlisted(row);
}

void Forces::deploy() {
  for (const scenario::UnitSpec& spec : model().unit) {
    Vec3 position = locate(spec.position);
    const auto& craft = model().types[spec.type.index].aircraft;
    if (craft && !spec.piloted && !spec.position.z && !spec.route.empty()) position.z += craft->cruise_height;
    const MutableUnit added = edit(
        spawn(spec.type.index, static_cast<std::uint8_t>(spec.team.index), position, spec.heading, spec.name)
            .row);
    added.entry() = static_cast<int>(added.row);
    added.health() = spec.health;
    added.points() = added.points_of(spec.health);
    added.hold_fire() = spec.hold_fire;
    added.joined() = spec.joined;
    added.radar_on() = spec.radar_on;
    added.speed() = model().speed_of(spec);
    set_route(added.row, spec.route, spec.loop);
  }
}

Unit Forces::spawn(int type, std::uint8_t team, const Vec3& position, float heading, std::string_view name) {
  const Row row = rows();
  if (row >= scenario::max_units) return {};
  const scenario::UnitType& spec = setting_of(team).model.types[static_cast<std::size_t>(type)];
  const Id id = tables_.clock.next_id++;
  tables_.units.resize(row + 1);
  tables_.units.set_row(row, {.id = id,
                              .type = static_cast<std::uint16_t>(type),
                              .team = team,
                              .position = position,
                              .heading = heading,
                              .speed = spec.speed,
                              .points = spec.hit_points,
                              .shield = spec.shield ? spec.shield->strength : 0});
  std::string unique(name);
  while (unique.empty() || find(unique))
    unique = (unique.empty() ? spec.name : unique) + "_" + std::to_string(id);
  rows_by_name_.insert_or_assign(unique, row);
  tables_.names.push_back(std::move(unique));
  tables_.units.landed[row] = has_landed(unit(row));
  bodies_.push_back(body_of(unit(row)));
  flags_.push_back(0);
  unburied_.push_back(row);
  stir(row);
  log_.add(event_about(unit(row), EventKind::spawn, ""));
  return unit(row);
}

void Forces::note_casualty(Row row) {
  const MutableUnit changed = edit(row);
  kernels::Body& body = bodies_[row];
  if (!changed.active()) changed.emitting() = false;
  if (!changed.alive()) changed.stunned() = false;
  const kernels::Body now = body_of(changed);
  body.kind = now.kind;
  body.alive = now.alive;
  body.emitting = now.emitting;
  if (changed.working()) {
    index_.note_change(body);
  } else {
    index_.note_loss(body);
  }
  casualties.push_back(row);
  if (casualty_copy_ != nullptr) casualty_copy_->push_back(row);
}

void Forces::despawn(Row row, const char* reason) {
  if (!unit(row).alive()) return;
  edit(row).present() = false;
  note_casualty(row);
  log_.add(event_about(unit(row), EventKind::despawn, reason));
}

void Forces::damage(Row row, float amount, Id cause, const char* reason,
                    const std::optional<state::Blame>& blame) {
  const MutableUnit hurt = edit_unlisted(row);
  if (!hurt.alive() || !(amount > 0)) return;
  const bool was_working = hurt.working();
  const float lost = std::min(amount, hurt.points());
  hurt.points() -= lost;
  hurt.health() = hurt.percent_of(hurt.points());
  tables_.tally.unit_hurt(model(), hurt.team(), lost, blame);
  if (!hurt.alive()) tables_.tally.unit_destroyed(*hurt.rules->model, hurt.team(), hurt.type(), blame);
  const auto report = [&](EventKind kind, float value) {
    Event event = event_about(hurt, kind, reason, cause, value);
    if (blame) {
      event.weapon = blame->weapon;
      event.unit = blame->shooter;
    }
    log_.add(event);
  };
  if (log_.listing) report(EventKind::damage, hurt.percent_of(lost));
  if (hurt.alive() && hurt.working() == was_working) return;
  note_casualty(row);
  report(hurt.alive() ? EventKind::disable : EventKind::destroy, 0);
}

void Forces::repair(Row row, float points) {
  const MutableUnit mended = edit_unlisted(row);
  if (!mended.alive()) return;
  const bool was_working = mended.working();
  mended.points() = std::min(mended.spec().hit_points, mended.points() + points);
  mended.health() = mended.percent_of(mended.points());
  if (mended.working() == was_working) return;
  revived = true;
  note_casualty(row);
}

void Forces::refit(Row row, const scenario::UnitType& before) {
  const MutableUnit changed = edit(row);
  const scenario::UnitType& now = changed.spec();
  if (now.hit_points != before.hit_points) changed.points() = changed.points_of(changed.health());
  if (changed.speed() == before.speed) changed.speed() = now.speed;
  if (now.max_slope != before.max_slope) changed.way() = state::Way::unchecked;
  const float strength = now.shield ? now.shield->strength : 0;
  changed.shield() = before.shield ? lesser(changed.shield(), strength) : strength;
  if (!now.shield) changed.shield_down() = false;
  if (changed.working() || changed.health() <= before.disabled_at) return;
  note_casualty(row);
  log_.add(event_about(changed, EventKind::disable, "command"));
}

void Forces::stun(Row row, std::uint32_t ticks, Id cause) {
  const MutableUnit dazed = edit_unlisted(row);
  if (!dazed.alive() || ticks == 0) return;
  dazed.recovers_at() = std::max(dazed.recovers_at(), tick() + ticks);
  log_.add(
      event_about(dazed, EventKind::stun, "stunned", cause,
                  static_cast<float>(dazed.recovers_at() - tick()) / static_cast<float>(model().tick_rate)));
  if (std::exchange(dazed.stunned(), true)) return;
  stunned_.push_back(row);
  note_casualty(row);
}

void Forces::recover() {
  const auto over = std::ranges::partition(
      stunned_, [&](Row row) { return unit(row).stunned() && unit(row).recovers_at() > tick(); });
  std::ranges::sort(over);
  for (const Row row : over) {
    if (!unit(row).stunned()) continue;
    edit(row).stunned() = false;
    note_casualty(row);
    log_.add(event_about(unit(row), EventKind::stun, "recovered"));
  }
  stunned_.erase(over.begin(), over.end());
}

void Forces::set_cover(Row row, float cover) {
  if (std::exchange(edit_unlisted(row).cover(), cover) == cover) return;
  bodies_[row].echo_steps = body_of(unit(row)).echo_steps;
  bodies_changed_ = true;
}

void Forces::drop_decoys(Row row) {
  const MutableUnit dropper = edit_unlisted(row);
  if (!dropper.alive() || dropper.decoy_tick() == tick()) return;
  bodies_[row].decoy_tick = dropper.decoy_tick() = tick();
  bodies_changed_ = true;
  log_.add(event_about(dropper, EventKind::decoy, ""));
}

void Forces::set_emitting(Row row, bool emitting) {
  if (unit(row).emitting() == emitting) return;
  bodies_[row].emitting = edit_unlisted(row).emitting() = emitting;
  bodies_changed_ = true;
}

void Forces::place(Row row, const Vec3& position) {
  kernels::Body& body = bodies_[row];
  if ((flags_[row] & placed) == 0) body.previous = body.position;
  flags_[row] |= placed;
  body.position = edit(row).position() = position;
  tables_.units.way[row] = state::Way::unchecked;
  if (row >= indexed_rows_) {
    tables_.units.landed[row] = has_landed(unit(row));
    body.sort = unit(row).sort();
    return;
  }
  index_.note_change(body);
  any_placed_ = true;
}

void Forces::index_placed(kernels::Tasks& tasks) {
  if (std::exchange(any_placed_, false)) index_.update(bodies_, tasks);
}

void Forces::set_route(Row row, std::span<const Vec3> waypoints, bool loop) {
  const MutableUnit sent = edit(row);
  // A unit that is told again to go where it is going keeps the way that it has found.
  if (waypoints.empty() || !sent.on_route() || !(waypoints.front() == sent.goal()))
    sent.way() = state::Way::unchecked;
  sent.legs() = static_cast<std::uint32_t>(waypoints.size());
  sent.leg() = 0;
  sent.loop() = loop;
  sent.told_no_way() = false;
  if (!waypoints.empty()) sent.goal() = waypoints.front();
  if (waypoints.size() < 2) return;
  if (sent.legs() > sent.waypoint_room()) {
    // Room that is outgrown is not used again. Doubling keeps all of that less than what is in use.
    sent.waypoint_room() = std::max(sent.legs(), 2 * sent.waypoint_room());
    sent.first_waypoint() = static_cast<std::uint32_t>(tables_.waypoints.size());
    tables_.waypoints.resize(tables_.waypoints.size() + sent.waypoint_room());
  }
  std::ranges::copy(waypoints, tables_.waypoints.begin() + sent.first_waypoint());
}

void Forces::set_route(Row row, std::span<const Place> places, bool loop) {
  const Unit sent = unit(row);
  float height = sent.domain() == Domain::air ? sent.position().z - ground().surface(sent.position()) : 0;
  std::vector<Vec3> waypoints;
  waypoints.reserve(places.size());
  for (const Place& place : places) {
    const float surface = ground().surface(place.x, place.y);
    if (place.z) height = *place.z - surface;
    waypoints.push_back({place.x, place.y, place.z.value_or(surface + height)});
  }
  set_route(row, waypoints, loop);
}

void Forces::next_leg(const MutableUnit& unit, bool may_loop) const {
  if (++unit.leg() == unit.legs() && unit.loop() && may_loop) unit.leg() = 0;
  unit.way() = state::Way::unchecked;
  if (unit.on_route()) unit.goal() = waypoint(unit, unit.leg());
}

}  // namespace volley::units
