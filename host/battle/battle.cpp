#include "volley/battle.hpp"

#include <algorithm>

#include "host/battle/queries.hpp"
#include "host/battle/saves.hpp"
#include "host/scenario/suggest.hpp"

namespace volley {

namespace {

std::uint8_t number_of_team(const Scenario& scenario, std::string_view team) {
  const std::vector<std::string>& teams = scenario.teams();
  const auto found = std::ranges::find(teams, team);
  if (found == teams.end()) throw InputError("there is no team " + scenario::in_quotes(team));
  return static_cast<std::uint8_t>(found - teams.begin());
}

Vec3 checked_point(const Vec3& point) {
  if (!(magnitude(point.x) + magnitude(point.y) + magnitude(point.z) <= 1e9F))
    throw InputError("a place must be finite, and within 1e9 wm of the map");
  return point;
}

units::Unit unit_with(const battle::World& world, Id id) {
  const units::Unit found = world.core.forces.find(id);
  if (!found) throw InputError("no unit has the id " + std::to_string(id));
  return found;
}

std::vector<units::Unit> units_with(const battle::World& world, std::span<const Id> ids) {
  std::vector<units::Unit> found(ids.size());
  std::ranges::transform(ids, found.begin(), [&](Id id) { return unit_with(world, id); });
  return found;
}

}  // namespace

Battle::Battle(const Scenario& scenario, const EngineOptions& options, std::optional<std::uint64_t> seed) {
  const Run run{scenario, seed.value_or(scenario.seed())};
  engine_ = std::make_unique<battle::Engine>(std::span(&run, 1), options);
}
Battle::Battle(std::unique_ptr<battle::Engine> engine) : engine_(std::move(engine)) {}
Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;
Battle::~Battle() = default;

battle::Engine& Battle::engine() const {
  if (!engine_) throw InputError("this Battle has been moved from");
  return *engine_;
}

void Battle::command(const Command& command) { engine().world(0).reception().queue(command); }
Id Battle::spawn(Command command) {
  command.action = Action::spawn;
  return engine().world(0).reception().promise(std::move(command));
}
Id Battle::fire(Command command) {
  command.action = Action::fire;
  return engine().world(0).reception().promise(std::move(command));
}
void Battle::place(std::span<const Placement> placements) { engine().world(0).reception().place(placements); }
void Battle::step() { engine().step(); }
bool Battle::done() const { return engine().done(); }
std::uint32_t Battle::tick() const { return engine().world(0).tick(); }
double Battle::time() const { return static_cast<double>(tick()) / scenario().tick_rate(); }
std::uint64_t Battle::seed() const { return engine().world(0).core.state.clock.seed; }
const Scenario& Battle::scenario() const { return engine().scenario(0); }

std::span<const Event> Battle::events() const {
  return tick() == 0 ? std::span<const Event>() : engine().world(0).core.log.events;
}
std::span<const Command> Battle::commands() const { return engine().world(0).inbox().obeyed; }

ProjectileColumns Battle::projectiles() const {
  const kernels::Columns c = engine().backend().view();
  const auto column = [&](const auto* values) { return std::span(values, c.slots()); };
  return {column(c.id),
          column(c.position.x),
          column(c.position.y),
          column(c.position.z),
          column(c.velocity.x),
          column(c.velocity.y),
          column(c.velocity.z),
          column(c.acceleration.x),
          column(c.acceleration.y),
          column(c.acceleration.z),
          column(c.label)};
}

std::span<const UnitView> Battle::units() const { return engine().unit_views(0); }

std::vector<Ammunition> Battle::ammunition(Id unit) const {
  const battle::World& world = engine().world(0);
  return world.ammunition(unit_with(world, unit));
}

std::vector<Id> Battle::spotted_by(std::string_view team, std::span<const Id> units) const {
  const battle::World& world = engine().world(0);
  return battle::spotted_by(world, number_of_team(scenario(), team), units_with(world, units));
}

std::vector<UnitStatus> Battle::statuses(std::span<const Id> units) const {
  return battle::statuses_of(engine().world(0), units_with(engine().world(0), units));
}

std::optional<TriggerView> Battle::trigger(Id unit) const {
  return battle::trigger_of(engine().world(0), unit_with(engine().world(0), unit));
}

std::uint64_t Battle::tag_of(Id id) const { return engine().world(0).tag_of(id); }
std::vector<Id> Battle::seen_by(std::string_view team) const {
  return battle::seen_by(engine().world(0), number_of_team(scenario(), team));
}
float Battle::height_at(float x, float y) const {
  return engine().world(0).core.forces.ground().surface(checked_point({x, y, 0}));
}
bool Battle::in_sight(const Vec3& from, const Vec3& to) const {
  return units::clear_view(engine().world(0).core.forces, checked_point(from), checked_point(to));
}
std::optional<RayHit> Battle::cast_ray(const Vec3& from, const Vec3& to) const {
  return battle::cast_ray(engine().world(0).core.forces, checked_point(from), checked_point(to));
}

NetworkView Battle::network(std::string_view team) const {
  return engine().network(0, number_of_team(scenario(), team));
}

const ThreatCounts& Battle::threats() const { return engine().world(0).core.state.shooting.threats; }
const InterceptorCounts& Battle::interceptors() const {
  return engine().world(0).core.state.shooting.interceptors;
}
Score Battle::score() const { return engine().world(0).score(); }
std::uint64_t Battle::state_hash() const { return engine().hash(0); }
Summary Battle::summary() const { return engine().summary(0); }
Costs Battle::costs() const { return engine().costs(); }

Snapshot Battle::snapshot() const {
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<battle::Saved>(engine().snapshot());
  return snapshot;
}

void Battle::restore(const Snapshot& snapshot) {
  if (!snapshot.saved_) throw InputError("the snapshot is empty");
  engine().restore(*snapshot.saved_);
}

std::vector<std::byte> Battle::save() const {
  std::vector<std::byte> bytes = battle::write_save(battle::contents_of(engine()));
  if (bytes.size() > max_save_bytes) throw InputError("the battle is too large to save: the limit is 4 GiB");
  return bytes;
}

Battle Battle::load(std::span<const std::byte> bytes, const EngineOptions& options, const std::string& name,
                    std::optional<double> duration) {
  try {
    if (bytes.size() > max_save_bytes) throw state::Fault("it is larger than a save can be, which is 4 GiB");
    return Battle(battle::engine_from(battle::read_save(bytes), options, duration));
  } catch (const state::Fault& fault) {
    throw InputError(name + ": " + fault.what());
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

std::vector<Difference> Battle::differences(const Battle& other, std::size_t most) const {
  return battle::compare(engine(), other.engine(), most);
}

}  // namespace volley
