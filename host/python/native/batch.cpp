#include "host/python/native/arguments.hpp"
#include "host/python/native/arrays.hpp"
#include "host/python/native/results.hpp"
#include "host/python/native/unlocked.hpp"

namespace volley::python {
namespace {

/// For each run, what happened in all the ticks of one call of step(). Empty if events are not listed.
using EventsByRun = std::vector<std::vector<Event>>;

struct BatchState {
  Batch batch;
  EventsByRun events;
  std::size_t last_unit_count = 0;  ///< Saves growing the next array of units row by row.

  /// Unlike a list's index, a run's number does not count from the end when it is negative.
  [[nodiscard]] std::size_t checked(std::int64_t run) const {
    if (run < 0 || static_cast<std::size_t>(run) >= batch.size())
      throw py::index_error("there is no run " + std::to_string(run) + " in a batch of " +
                            std::to_string(batch.size()));
    return static_cast<std::size_t>(run);
  }

  /// Visits one run, or else all.
  template <class Visit>
  void each(std::optional<std::int64_t> run, const Visit& visit) const {
    if (run) return visit(checked(*run));
    for (std::size_t i = 0; i < batch.size(); ++i) visit(i);
  }
};
using SharedBatch = Guarded<BatchState>;

std::vector<Run> runs_from(const py::iterable& items) {
  std::vector<Run> runs;
  for (const py::handle item : items) {
    const auto parts =
        py::isinstance<py::tuple>(item) ? py::reinterpret_borrow<py::tuple>(item) : py::tuple();
    if (py::isinstance<Scenario>(item)) {
      const auto scenario = item.cast<Scenario>();
      runs.push_back({scenario, scenario.seed()});
    } else if (parts.size() == 2 && py::isinstance<Scenario>(parts[0])) {
      runs.push_back({parts[0].cast<Scenario>(), seed_from(parts[1])});
    } else {
      throw py::type_error("each of `runs` must be a Scenario, or a tuple of one and a seed");
    }
  }
  if (runs.empty()) throw InputError("a batch needs at least one run");
  return runs;
}

std::unique_ptr<SharedBatch> start_batch(const py::iterable& items, const std::string& backend, int threads,
                                         bool events) {
  const std::vector<Run> runs = runs_from(items);
  return unlocked([&] {
    return std::make_unique<SharedBatch>(BatchState{
        Batch(runs, options_from(backend, threads, events), events), EventsByRun(events ? runs.size() : 0)});
  });
}

void step_batch(SharedBatch& self, std::int64_t ticks) {
  std::uint64_t left = ticks_from(ticks);
  EventsByRun seen;
  const auto step = [&](BatchState& s) {
    seen.resize(s.events.size());
    if (left == 0 || s.batch.done()) return false;
    s.batch.step();
    for (std::size_t run = 0; run < seen.size(); ++run) {
      const std::span<const Event> events = s.batch.events(run);
      seen[run].insert(seen[run].end(), events.begin(), events.end());
    }
    return --left > 0;
  };
  self.repeat(step, [&](BatchState& s) { s.events = std::move(seen); });
}

void reset_run(SharedBatch& self, std::int64_t run, const py::object& seed) {
  const std::uint64_t number = seed_from(seed);
  self.slowly([&](BatchState& s) {
    s.batch.reset(s.checked(run), number);
    if (!s.events.empty()) s.events[s.checked(run)].clear();
  });
}

void command_each(SharedBatch& self, const py::iterable& runs, const py::object& commands) {
  // An array gives its numbers much faster as a list than one by one.
  const py::list listed(py::hasattr(runs, "tolist") ? runs.attr("tolist")() : py::object(runs));
  std::vector<std::int64_t> numbers;
  numbers.reserve(listed.size());
  for (const py::handle run : listed) {
    if (PyBool_Check(run.ptr())) throw py::type_error("`runs` must be numbers, not a mask");
    numbers.push_back(value_from<std::int64_t>(run, "runs", "whole numbers"));
  }
  // The tuple keeps the commands alive, whatever another thread does to the caller's list.
  const bool one_for_all = py::isinstance<Command>(commands);
  const py::tuple kept = one_for_all ? py::make_tuple(commands) : py::tuple(commands);
  if (!one_for_all && kept.size() != numbers.size())
    throw InputError("give one command, or one for each of `runs`");
  std::vector<const Command*> orders;
  orders.reserve(kept.size());
  for (const py::handle command : kept)
    orders.push_back(value_from<const Command*>(command, "commands", "Commands"));

  self.quickly([&](BatchState& s) {
    for (std::size_t i = 0; i < numbers.size(); ++i)
      s.batch.command(s.checked(numbers[i]), *orders[one_for_all ? 0 : i]);
  });
}

/// A function of Batch that reads one run, as one of SharedBatch.
template <class Result>
auto of_run(Result (Batch::*function)(std::size_t) const) {
  return [function](SharedBatch& self, std::int64_t run) {
    return self.quickly([&](BatchState& s) { return (s.batch.*function)(s.checked(run)); });
  };
}

template <class Value, class Result>
std::vector<Value> of_all_runs(SharedBatch& self, Result (Batch::*function)(std::size_t) const) {
  std::vector<Value> values;
  self.quickly([&](BatchState& s) {
    values.reserve(s.batch.size());
    s.each({}, [&](std::size_t i) { values.push_back((s.batch.*function)(i)); });
  });
  return values;
}

using BatchClass = py::class_<SharedBatch>;
using py::literals::operator""_a;

void bind_run_orders(BatchClass& type) {
  type.def(
      "command_each", &command_each, "runs"_a, "commands"_a,
      "Queues one command for all these runs, or one for each. It stops at the first that is not valid.");
  type.def(
      "command",
      [](SharedBatch& self, std::int64_t run, const Command& command) {
        self.quickly([&](BatchState& s) { s.batch.command(s.checked(run), command); });
      },
      "run"_a, "command"_a, "Queues a command for one run's next tick.");
  type.def(
      "spawn",
      [](SharedBatch& self, std::int64_t run, const Command& command) {
        return self.quickly([&](BatchState& s) { return s.batch.spawn(s.checked(run), command); });
      },
      "run"_a, "command"_a, "Queues a spawn, and returns the id that the unit will have.");
  type.def(
      "fire",
      [](SharedBatch& self, std::int64_t run, const Command& command) {
        return self.quickly([&](BatchState& s) { return s.batch.fire(s.checked(run), command); });
      },
      "run"_a, "command"_a, "Queues a shot, and returns the id that it will have.");
  type.def(
      "place",
      [](SharedBatch& self, std::int64_t run, const py::object& ids, const py::object& positions,
         const py::object& velocities, const py::object& headings) {
        const std::vector<Placement> placements = placements_from(ids, positions, velocities, headings);
        self.quickly([&](BatchState& s) { s.batch.place(s.checked(run), placements); });
      },
      "run"_a, "ids"_a, "positions"_a, "velocities"_a = py::none(), "headings"_a = py::none(),
      "Queues a `place` for each unit, or for none if one is not valid.");
}

void bind_run_views(BatchClass& type) {
  type.def(
      "units",
      [](SharedBatch& self, std::optional<std::int64_t> run) {
        std::vector<UnitRow> rows;
        self.quickly([&](BatchState& s) {
          rows.reserve(s.last_unit_count);
          s.each(run, [&](std::size_t i) { add_rows(rows, s.batch.units(i), i); });
          s.last_unit_count = rows.size();
        });
        return array_of(rows);
      },
      "run"_a = py::none(), "The units of one run, or of all, in order of run and id.");
  type.def(
      "events",
      [](SharedBatch& self, std::optional<std::int64_t> run) {
        std::vector<EventRow> rows;
        self.quickly([&](BatchState& s) {
          if (s.events.empty()) throw InputError("a batch lists events only if it is made with events=True");
          s.each(run, [&](std::size_t i) { add_rows(rows, s.events[i], i); });
        });
        return array_of(rows);
      },
      "run"_a = py::none(), "What happened in one run, or in all, in the last step() or run().");
  type.def(
      "unit_names",
      [](SharedBatch& self, std::int64_t run) {
        return self.quickly([&](BatchState& s) { return names_of(s.batch.units(s.checked(run))); });
      },
      "run"_a, "Each unit's name, by id.");
  type.def("scenario", of_run(&Batch::scenario), "run"_a);
  type.def("state_hash", of_run(&Batch::state_hash), "run"_a);
  type.def(
      "score",
      [](SharedBatch& self, std::int64_t run) { return result_of(of_run(&Batch::score)(self, run)); },
      "run"_a);
  type.def(
      "summary",
      [](SharedBatch& self, std::int64_t run) { return result_of(of_run(&Batch::summary)(self, run)); },
      "run"_a);
}

}  // namespace

void bind_batch(py::module_& module) {
  BatchClass type(module, "Batch", py::is_final(), "Many battles, each with the result that it has alone.");
  type.def(py::init(&start_batch), "runs"_a, py::kw_only(), "backend"_a = "auto", "threads"_a = 0,
           "events"_a = false);
  type.def("step", &step_batch, "ticks"_a = 1, "Advances every unfinished battle that many ticks.");
  type.def(
      "run",
      [](SharedBatch& self) {
        step_batch(self, INT64_MAX);
        py::list summaries;
        for (const Summary& summary : of_all_runs<Summary>(self, &Batch::summary))
          summaries.append(result_of(summary));
        return summaries;
      },
      "Fights every battle to its end, and returns their summaries.");
  type.def("reset", &reset_run, "run"_a, "seed"_a,
           "Starts one battle again, and leaves the others as they are.");
  type.def("__len__",
           [](SharedBatch& self) { return self.quickly([](BatchState& s) { return s.batch.size(); }); });
  type.def_property_readonly(
      "done", [](SharedBatch& self) { return self.quickly([](BatchState& s) { return s.batch.done(); }); });
  type.def_property_readonly("finished", [](SharedBatch& self) {
    return flags_of(of_all_runs<std::uint8_t, bool>(self, &Batch::done));
  });
  type.def_property_readonly(
      "ticks", [](SharedBatch& self) { return array_of(of_all_runs<std::uint32_t>(self, &Batch::tick)); });
  bind_run_orders(type);
  bind_run_views(type);
}

}  // namespace volley::python
