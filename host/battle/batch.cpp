#include "host/battle/engine.hpp"

namespace volley {

Batch::Batch(std::span<const Run> runs, const EngineOptions& options) : Batch(runs, options, false) {}

Batch::Batch(std::span<const Run> runs, const EngineOptions& options, bool list_events) {
  EngineOptions chosen = options;
  chosen.events = list_events;
  engine_ = std::make_unique<battle::Engine>(runs, chosen);
}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

battle::Engine& Batch::engine() const {
  if (!engine_) throw InputError("this Batch has been moved from");
  return *engine_;
}

battle::Engine& Batch::engine(std::size_t run) const {
  if (run >= size()) throw InputError("the batch has no run " + std::to_string(run));
  return engine();
}

void Batch::step() { engine().step(); }
bool Batch::done() const { return engine().done(); }
std::size_t Batch::size() const { return engine().size(); }
void Batch::reset(std::size_t run, std::uint64_t seed) {
  engine(run).reset(static_cast<std::uint32_t>(run), seed);
}

void Batch::command(std::size_t run, const Command& command) {
  engine(run).world(run).reception().queue(command);
}
Id Batch::spawn(std::size_t run, Command command) {
  command.action = Action::spawn;
  return engine(run).world(run).reception().promise(std::move(command));
}
Id Batch::fire(std::size_t run, Command command) {
  command.action = Action::fire;
  return engine(run).world(run).reception().promise(std::move(command));
}
void Batch::place(std::size_t run, std::span<const Placement> placements) {
  engine(run).world(run).reception().place(placements);
}

bool Batch::done(std::size_t run) const { return engine(run).world(run).done(); }
std::uint32_t Batch::tick(std::size_t run) const { return engine(run).world(run).tick(); }
const Scenario& Batch::scenario(std::size_t run) const { return engine(run).scenario(run); }
std::span<const Event> Batch::events(std::size_t run) const {
  return tick(run) == 0 ? std::span<const Event>() : engine().world(run).core.log.events;
}
std::span<const UnitView> Batch::units(std::size_t run) const { return engine(run).unit_views(run); }
Score Batch::score(std::size_t run) const { return engine(run).world(run).score(); }
std::uint64_t Batch::state_hash(std::size_t run) const { return engine(run).hash(run); }
Summary Batch::summary(std::size_t run) const { return engine(run).summary(run); }

}  // namespace volley
