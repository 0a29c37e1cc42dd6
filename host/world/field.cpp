// A world's clock, events and units.
#include "host/world/field.hpp"

#include <algorithm>

#include "host/world/field_state.hpp"
#include "host/world/movement.hpp"
#include "kernels/random.hpp"

namespace volley::world {
namespace {

Event unit_event(EventKind kind, const Unit& unit, const char* reason, Id cause = 0, float value = 0) {
  return {.kind = kind,
          .team = unit.team,
          .id = unit.id,
          .other = cause,
          .position = unit.position,
          .value = value,
          .reason = reason};
}

}  // namespace

FieldState::FieldState(Armoury& shared, std::uint64_t random_seed, bool list_events)
    : armoury(&shared), seed(random_seed), listing(false) {
  const scenario::Model& model = shared.model;
  Field field(*this);
  units.reserve(model.unit.size());
  for (const scenario::UnitSpec& spec : model.unit) {
    Unit& unit = *field.spawn(spec.type.index, static_cast<std::uint8_t>(spec.team.index),
                              field.locate(spec.position), spec.heading, spec.name);
    unit.spec = static_cast<int>(units.size()) - 1;
    unit.health = spec.health;
    unit.hold_fire = spec.hold_fire;
    unit.loop = spec.loop;
    unit.speed = model.speed_of(spec);
    const auto& craft = field.type_of(unit).aircraft;
    if (craft && !spec.piloted && !spec.position.z && !spec.route.empty())
      unit.position.z += craft->cruise_height;
    set_route(unit, spec.route, shared.ground);
  }
  listing = list_events;
  for (std::uint32_t raid = 0; raid < model.raid.size(); ++raid) {
    if (!model.raid[raid].on_call) salvos.push_back({raid, model.raid[raid].start});
  }
}

const scenario::Model& Field::model() const { return state_->armoury->model; }
const Ground& Field::ground() const { return state_->armoury->ground; }
std::uint64_t Field::seed() const { return state_->seed; }
std::uint32_t Field::tick() const { return state_->tick; }
double Field::time() const { return static_cast<double>(state_->tick) / model().tick_rate; }
float Field::dt() const { return 1.0F / static_cast<float>(model().tick_rate); }
Vec3 Field::locate(const Place& place) const { return ground().locate(place); }

float Field::random(Id entity, Purpose purpose, std::uint32_t draw) const {
  return kernels::uniform(state_->seed, entity, state_->tick, purpose, draw);
}

void Field::emit(Event event) {
  if (!state_->listing) return;
  event.tick = state_->tick;
  event.time = (static_cast<double>(state_->tick) + state_->moment) / model().tick_rate;
  state_->events.push_back(event);
}

std::span<Unit> Field::units() { return state_->units; }
std::span<const Unit> Field::units() const { return state_->units; }
const scenario::UnitType& Field::type_of(const Unit& unit) const { return model().types[unit.type]; }
std::uint32_t Field::roster_version() const { return state_->roster_version; }

Unit* Field::find(Id id) {
  std::vector<Unit>& all = state_->units;
  // The scenario's own units have the first ids.
  if (id - 1 < all.size() && all[id - 1].id == id) return &all[id - 1];
  const auto found =
      std::lower_bound(all.begin(), all.end(), id, [](const Unit& unit, Id key) { return unit.id < key; });
  return found != all.end() && found->id == id ? &*found : nullptr;
}

const Unit* Field::find(Id id) const { return Field(*state_).find(id); }

const Unit* Field::find(std::string_view name) const {
  const auto found = state_->unit_names.find(name);
  return found == state_->unit_names.end() ? nullptr : &state_->units[found->second];
}

void Field::units_near(const Vec3& point, float radius, std::vector<std::uint32_t>& found) const {
  const kernels::BodySet& set = state_->bodies;
  found.clear();
  set.grid.each_near(set.cells.data(), {point.x, point.y, radius}, [&](std::uint32_t index) {
    const kernels::Body& body = set.bodies[index];
    const Vec3 offset = level(body.position - point);
    const float reach = radius + body.radius;
    if (dot(offset, offset) <= reach * reach && state_->units[index].alive()) found.push_back(index);
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

Unit* Field::spawn(int type, std::uint8_t team, const Vec3& position, float heading, std::string_view name) {
  std::vector<Unit>& all = state_->units;
  if (all.size() >= scenario::max_units) return nullptr;
  const scenario::UnitType& spec = model().types[static_cast<std::size_t>(type)];
  Unit unit{.id = state_->shots.add({}),
            .name = std::string(name),
            .type = static_cast<std::uint16_t>(type),
            .team = team,
            .domain = spec.domain,
            .radius = spec.radius,
            .position = position,
            .previous_position = position,
            .heading = heading,
            .speed = spec.speed};
  while (unit.name.empty() || state_->unit_names.contains(unit.name)) {
    unit.name = (unit.name.empty() ? spec.name : unit.name) + "_" + std::to_string(unit.id);
  }
  state_->unit_names.emplace(unit.name, static_cast<std::uint32_t>(all.size()));
  ++state_->roster_version;
  emit(unit_event(EventKind::spawn, unit, ""));
  return &all.emplace_back(std::move(unit));
}

void Field::despawn(Unit& unit, const char* reason) {
  if (!unit.present) return;
  unit.present = false;
  unit.emitting = false;
  ++state_->roster_version;
  emit(unit_event(EventKind::despawn, unit, reason));
}

void Field::damage(Unit& unit, float amount, Id cause, const char* reason) {
  if (!unit.alive() || !(amount > 0)) return;
  const bool was_working = unit.working();
  const float lost = std::min(amount, unit.health);
  unit.health -= lost;
  emit(unit_event(EventKind::damage, unit, reason, cause, lost));
  if (unit.alive() && unit.working() == was_working) return;
  unit.emitting = false;
  ++state_->roster_version;
  emit(unit_event(unit.alive() ? EventKind::disable : EventKind::destroy, unit, reason, cause));
}

void Field::repair(Unit& unit, float amount) {
  if (!unit.alive()) return;
  const bool was_working = unit.working();
  unit.health = std::min(100.0F, unit.health + amount);
  if (unit.working() != was_working) ++state_->roster_version;
}

void Field::drop_decoys(Unit& unit) {
  if (!unit.alive() || unit.decoy_tick == state_->tick) return;
  unit.decoy_tick = state_->tick;
  emit(unit_event(EventKind::decoy, unit, ""));
}

}  // namespace volley::world
