#include "volley/battle.hpp"

#include <algorithm>

#include "host/battle/saves.hpp"
#include "host/scenario/suggest.hpp"

namespace volley {

Battle::Battle(const Scenario& scenario, const EngineOptions& options, std::optional<std::uint64_t> seed) {
  const Run run{scenario, seed.value_or(scenario.seed())};
  engine_ = std::make_unique<battle::Engine>(std::span(&run, 1), options);
}
Battle::Battle(std::unique_ptr<battle::Engine> engine) : engine_(std::move(engine)) {}
Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;
Battle::~Battle() = default;

void Battle::command(const Command& command) { engine_->world(0).queue(command); }
void Battle::step() { engine_->step(); }
bool Battle::done() const { return engine_->done(); }
std::uint32_t Battle::tick() const { return engine_->world(0).tick(); }
double Battle::time() const { return static_cast<double>(tick()) / scenario().tick_rate(); }
std::uint64_t Battle::seed() const { return engine_->world(0).core.state.clock.seed; }
const Scenario& Battle::scenario() const { return engine_->scenario(0); }

std::span<const Event> Battle::events() const {
  return tick() == 0 ? std::span<const Event>() : engine_->world(0).core.log.events;
}
std::span<const Command> Battle::commands() const { return engine_->world(0).inbox().obeyed; }

ProjectileColumns Battle::projectiles() const {
  const kernels::Columns c = engine_->backend().view();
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

std::span<const UnitView> Battle::units() const { return engine_->unit_views(0); }

NetworkView Battle::network(std::string_view team) const {
  const std::vector<std::string>& teams = scenario().teams();
  const auto found = std::find(teams.begin(), teams.end(), team);
  if (found == teams.end()) throw InputError("there is no team " + scenario::in_quotes(team));
  return engine_->network(0, static_cast<std::uint8_t>(found - teams.begin()));
}

const ThreatCounts& Battle::threats() const { return engine_->world(0).core.state.shooting.threats; }
const InterceptorCounts& Battle::interceptors() const {
  return engine_->world(0).core.state.shooting.interceptors;
}
Score Battle::score() const { return engine_->world(0).score(); }
std::uint64_t Battle::state_hash() const { return engine_->hash(0); }
Summary Battle::summary() const { return engine_->summary(0); }
Costs Battle::costs() const { return engine_->costs(); }

Snapshot Battle::snapshot() const {
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<battle::Saved>(engine_->snapshot());
  return snapshot;
}

void Battle::restore(const Snapshot& snapshot) {
  if (!snapshot.saved_) throw InputError("the snapshot is empty");
  engine_->restore(*snapshot.saved_);
}

std::vector<std::byte> Battle::save() const {
  std::vector<std::byte> bytes = battle::write_save(battle::contents_of(*engine_));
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
  return battle::compare(*engine_, *other.engine_, most);
}

Batch::Batch(std::span<const Run> runs, const EngineOptions& options) {
  EngineOptions unlisted = options;
  unlisted.events = false;
  engine_ = std::make_unique<battle::Engine>(runs, unlisted);
}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

void Batch::step() { engine_->step(); }
bool Batch::done() const { return engine_->done(); }
Summary Batch::summary(std::size_t run) const { return engine_->summary(run); }

}  // namespace volley
