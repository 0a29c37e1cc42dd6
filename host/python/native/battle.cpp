#include "host/python/native/arguments.hpp"
#include "host/python/native/arrays.hpp"
#include "host/python/native/results.hpp"
#include "host/python/native/unlocked.hpp"

namespace volley::python {
namespace {

/// What happened in all the ticks of one call of step().
struct Happenings {
  std::vector<Event> events;
  std::vector<Command> commands;
};

struct BattleState {
  Battle battle;
  Happenings last;
};
using SharedBattle = Guarded<BattleState>;

template <class Make>
std::unique_ptr<SharedBattle> share_battle(const Make& make) {
  return unlocked([&] { return std::make_unique<SharedBattle>(BattleState{make(), {}}); });
}

std::unique_ptr<SharedBattle> start_battle(const Scenario& scenario, const py::object& seed,
                                           const std::string& backend, int threads, bool events, bool timed) {
  const std::uint64_t number = seed.is_none() ? scenario.seed() : seed_from(seed);
  return share_battle(
      [&] { return Battle(scenario, options_from(backend, threads, events, timed), number); });
}

std::unique_ptr<SharedBattle> load_battle(const py::object& data, std::optional<double> duration,
                                          const std::string& backend, int threads, bool events, bool timed) {
  // Another thread could write to a bytearray while this one reads it.
  const Memory memory(data);
  const std::vector<std::byte> bytes(memory.bytes().begin(), memory.bytes().end());
  return share_battle([&] {
    return Battle::load(bytes, options_from(backend, threads, events, timed), "the save", duration);
  });
}

py::bytes save_battle(SharedBattle& self) {
  const auto bytes = self.slowly([](BattleState& s) { return s.battle.save(); });
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void step_battle(SharedBattle& self, std::int64_t ticks) {
  std::uint64_t left = ticks_from(ticks);
  Happenings seen;
  const auto step = [&](BattleState& s) {
    if (left == 0 || s.battle.done()) return false;
    s.battle.step();
    seen.events.insert(seen.events.end(), s.battle.events().begin(), s.battle.events().end());
    seen.commands.insert(seen.commands.end(), s.battle.commands().begin(), s.battle.commands().end());
    return --left > 0;
  };
  self.repeat(step, [&](BattleState& s) { s.last = std::move(seen); });
}

/// A function of Battle, as one of SharedBattle.
template <class Result, class... Arguments>
auto quick(Result (Battle::*function)(Arguments...) const) {
  return [function](SharedBattle& self, Arguments... arguments) {
    return self.quickly([&](BattleState& s) { return (s.battle.*function)(arguments...); });
  };
}
template <class Result, class... Arguments>
auto reported(Result (Battle::*function)(Arguments...) const) {
  return [function](SharedBattle& self, Arguments... arguments) {
    return result_of(quick(function)(self, arguments...));
  };
}

using BattleClass = py::class_<SharedBattle>;
using py::literals::operator""_a;

void bind_orders(BattleClass& type) {
  type.def(
      "command",
      [](SharedBattle& self, const Command& command) {
        self.quickly([&](BattleState& s) { s.battle.command(command); });
      },
      "command"_a, "Queues a command for the next tick.");
  type.def(
      "spawn",
      [](SharedBattle& self, const Command& command) {
        return self.quickly([&](BattleState& s) { return s.battle.spawn(command); });
      },
      "command"_a, "Queues a spawn, and returns the id that the unit will have.");
  type.def(
      "fire",
      [](SharedBattle& self, const Command& command) {
        return self.quickly([&](BattleState& s) { return s.battle.fire(command); });
      },
      "command"_a, "Queues a shot, and returns the id that it will have.");
  type.def(
      "place",
      [](SharedBattle& self, const py::object& ids, const py::object& positions, const py::object& velocities,
         const py::object& headings) {
        const std::vector<Placement> placements = placements_from(ids, positions, velocities, headings);
        self.quickly([&](BattleState& s) { s.battle.place(placements); });
      },
      "ids"_a, "positions"_a, "velocities"_a = py::none(), "headings"_a = py::none(),
      "Queues a `place` for each unit, or for none if one is not valid.");
}

void bind_views(BattleClass& type) {
  type.def(
      "units",
      [](SharedBattle& self) {
        std::vector<UnitRow> rows;
        self.quickly([&](BattleState& s) { add_rows(rows, s.battle.units()); });
        return array_of(rows);
      },
      "Every unit there has been, in order of id.");
  type.def(
      "unit_names",
      [](SharedBattle& self) {
        return self.quickly([](BattleState& s) { return names_of(s.battle.units()); });
      },
      "Each unit's name, by id.");
  type.def(
      "projectiles",
      [](SharedBattle& self) {
        return array_of(self.quickly([](BattleState& s) { return rows_of(s.battle.projectiles()); }));
      },
      "Those in flight, in no set order.");
  type.def(
      "events",
      [](SharedBattle& self) {
        std::vector<EventRow> rows;
        self.quickly([&](BattleState& s) { add_rows(rows, s.last.events); });
        return array_of(rows);
      },
      "What happened in all the ticks of the last step() or run().");
  type.def(
      "commands",
      [](SharedBattle& self) { return self.quickly([](BattleState& s) { return s.last.commands; }); },
      "The queued commands that the last step() or run() obeyed.");
  type.def(
      "seen_by",
      [](SharedBattle& self, std::string_view team) { return array_of(quick(&Battle::seen_by)(self, team)); },
      "team"_a, "The ids of the enemy units and projectiles that a team sees.");
  type.def("ammunition", reported(&Battle::ammunition), "unit"_a, "A unit's slots, launchers and artillery.");
  type.def("tag_of", quick(&Battle::tag_of), "id"_a, "Your own number for a unit or a shot in flight, or 0.");
  type.def("network", reported(&Battle::network), "team"_a, "What a team's air defence shows its operator.");
  type.def("threats", reported(&Battle::threats));
  type.def("interceptors", reported(&Battle::interceptors));
  type.def("score", reported(&Battle::score), "The results by team.");
  type.def("summary", reported(&Battle::summary), "The score, with hashes, counts and every unit.");
  type.def("costs", reported(&Battle::costs), "Time by stage, if the battle is `timed`.");
}

void bind_queries(BattleClass& type) {
  type.def("height_at", quick(&Battle::height_at), "x"_a, "y"_a, "Of the ground or the sea.");
  type.def(
      "in_sight",
      [](SharedBattle& self, const py::object& start, const py::object& end) {
        return quick(&Battle::in_sight)(self, vector_from(start, "start"), vector_from(end, "end"));
      },
      "start"_a, "end"_a, "Neither ground nor cloud stands between two points.");
  type.def(
      "cast_ray",
      [](SharedBattle& self, const py::object& start, const py::object& end) {
        const auto hit = quick(&Battle::cast_ray)(self, vector_from(start, "start"), vector_from(end, "end"));
        return hit ? result_of(*hit) : py::none();
      },
      "start"_a, "end"_a, "The first ground or live unit on a line, or None.");
}

void bind_saves(BattleClass& type) {
  type.def("save", &save_battle, "The scenario, terrain, state and queued commands, as in a .vsave file.");
  type.def_static("load", &load_battle, "data"_a, py::kw_only(), "duration"_a = py::none(),
                  "backend"_a = "auto", "threads"_a = 0, "events"_a = true, "timed"_a = false,
                  "Carries on from a save.");
  type.def(py::pickle(&save_battle,
                      [](const py::bytes& data) { return load_battle(data, {}, "auto", 0, true, false); }));
  type.def(
      "snapshot",
      [](SharedBattle& self) { return self.slowly([](BattleState& s) { return s.battle.snapshot(); }); },
      "The whole state, held in memory for restore().");
  type.def(
      "restore",
      [](SharedBattle& self, const Snapshot& snapshot) {
        self.slowly([&](BattleState& s) {
          s.battle.restore(snapshot);
          s.last = {};
        });
      },
      "snapshot"_a, "Returns to a snapshot of any battle with the same rules_hash.");
  type.def(
      "differences",
      [](SharedBattle& self, SharedBattle& other, std::size_t most) {
        return result_of(self.slowly_with(
            other, [&](BattleState& a, BattleState& b) { return a.battle.differences(b.battle, most); }));
      },
      "other"_a, "most"_a = 100, "The first fields in which two battles' states differ.");
}

}  // namespace

void bind_battle(py::module_& module) {
  // NOLINTNEXTLINE(bugprone-unused-raii): making the object registers the class.
  py::class_<Snapshot>(module, "Snapshot", py::is_final(), "A battle's whole state between two ticks.");

  BattleClass type(module, "Battle", py::is_final(), "One running battle.");
  type.def(py::init(&start_battle), "scenario"_a, "seed"_a = py::none(), py::kw_only(), "backend"_a = "auto",
           "threads"_a = 0, "events"_a = true, "timed"_a = false);
  type.def("step", &step_battle, "ticks"_a = 1, "Advances that many ticks, or until the battle is done.");
  type.def(
      "run",
      [](SharedBattle& self) {
        step_battle(self, INT64_MAX);
        return reported(&Battle::summary)(self);
      },
      "Fights to the end, and returns the summary.");
  type.def_property_readonly("done", quick(&Battle::done));
  type.def_property_readonly("tick", quick(&Battle::tick));
  type.def_property_readonly("time", quick(&Battle::time));
  type.def_property_readonly("seed", quick(&Battle::seed));
  type.def_property_readonly("scenario", quick(&Battle::scenario));
  type.def_property_readonly("state_hash", quick(&Battle::state_hash));
  bind_orders(type);
  bind_views(type);
  bind_queries(type);
  bind_saves(type);
}

}  // namespace volley::python
