#include "volley/battle.hpp"

#include <algorithm>

#include "host/battle/engine.hpp"
#include "host/scenario/suggest.hpp"

namespace volley {

Battle::Battle(const Scenario& scenario, const EngineOptions& options, std::optional<std::uint64_t> seed) {
  const Run run{scenario, seed.value_or(scenario.seed())};
  engine_ = std::make_unique<battle::Engine>(std::span(&run, 1), options);
}
Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;
Battle::~Battle() = default;

void Battle::command(const Command& command) { engine_->world(0).queue(command); }
void Battle::step() { engine_->step(); }
bool Battle::done() const { return engine_->done(); }
std::uint32_t Battle::tick() const { return engine_->world(0).state.tick; }
double Battle::time() const { return static_cast<double>(tick()) / scenario().tick_rate(); }
std::uint64_t Battle::seed() const { return engine_->world(0).state.seed; }
const Scenario& Battle::scenario() const { return engine_->scenario(0); }

std::span<const Event> Battle::events() const {
  return tick() == 0 ? std::span<const Event>() : engine_->world(0).state.events;
}
std::span<const Command> Battle::commands() const { return engine_->world(0).obeyed(); }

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

const ThreatCounts& Battle::threats() const { return engine_->world(0).state.threats; }
const InterceptorCounts& Battle::interceptors() const { return engine_->world(0).state.interceptors; }
std::uint64_t Battle::state_hash() const { return engine_->hash(0); }
Summary Battle::summary() const { return engine_->summary(0); }
Costs Battle::costs() const { return engine_->costs(); }

Snapshot Battle::snapshot() const {
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<battle::Saved>(engine_->save());
  return snapshot;
}

void Battle::restore(const Snapshot& snapshot) {
  if (!snapshot.saved_) throw InputError("the snapshot is empty");
  engine_->restore(*snapshot.saved_);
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
