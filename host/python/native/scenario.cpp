#include "host/python/native/arrays.hpp"
#include "host/python/native/unlocked.hpp"

namespace volley::python {
namespace {

std::vector<std::string> overrides_from(const py::object& overrides) {
  return py::module_::import("volley._overrides")
      .attr("assignments")(overrides)
      .cast<std::vector<std::string>>();
}

std::string path_from(const py::object& path) {
  auto text = py::module_::import("os").attr("fsencode")(path).cast<std::string>();
  if (text.find('\0') != std::string::npos) throw InputError("a path cannot hold a null character");
  return text;
}

Scenario load_scenario(const py::object& path, const py::object& overrides) {
  const std::string file = path_from(path);
  const std::vector<std::string> changes = overrides_from(overrides);
  return unlocked([&] { return Scenario::load(file, changes); });
}

Scenario parse_scenario(const std::string& text, const py::object& overrides, const py::object& path) {
  const std::string file = path_from(path);
  const std::vector<std::string> changes = overrides_from(overrides);
  return unlocked([&] { return Scenario::parse(text, changes, file); });
}

Scenario restore_scenario(const std::string& resolved, const py::object& heights,
                          const py::object& overrides) {
  Terrain terrain = terrain_from(heights);
  const std::vector<std::string> changes = overrides_from(overrides);
  return unlocked([&] { return Scenario::restore(resolved, std::move(terrain), changes); });
}

Scenario with_heights(const Scenario& scenario, const py::object& heights) {
  Terrain terrain = terrain_from(heights);
  return unlocked([&] { return scenario.with_terrain(std::move(terrain)); });
}

}  // namespace

void bind_scenario(py::module_& module) {
  using py::literals::operator""_a;
  const py::arg_v overrides = "overrides"_a = py::tuple();
  py::class_<Scenario>(module, "Scenario", py::is_final(), "A checked, immutable description of a battle.")
      .def_static("load", &load_scenario, "path"_a, overrides, "Reads a TOML file.")
      .def_static("parse", &parse_scenario, "text"_a, overrides, "path"_a = "scenario.toml",
                  "Reads TOML text. Files that it mentions are looked for beside `path`.")
      .def_static("restore", &restore_scenario, "resolved"_a, "heights"_a, overrides,
                  "Makes a scenario again from its resolved() and terrain().")
      .def("with_terrain", &with_heights, "heights"_a, "The same scenario on other ground.")
      .def("resolved", &Scenario::resolved, "The whole scenario as one TOML text.")
      .def(
          "terrain", [](const Scenario& self) { return heights_of(self.terrain()); },
          "Heights, in rows from the south. Flat ground has none.")
      .def_property_readonly("rules_hash", &Scenario::rules_hash)
      .def_property_readonly("name", &Scenario::name)
      .def_property_readonly("seed", &Scenario::seed)
      .def_property_readonly("duration", &Scenario::duration)
      .def_property_readonly("tick_rate", &Scenario::tick_rate)
      .def_property_readonly("ticks", &Scenario::ticks)
      .def_property_readonly("width", &Scenario::width)
      .def_property_readonly("depth", &Scenario::depth)
      .def_property_readonly("sea_level", &Scenario::sea_level)
      .def_property_readonly("player", &Scenario::player)
      .def_property_readonly("teams", &Scenario::teams)
      .def_property_readonly("weapons", &Scenario::weapons)
      .def_property_readonly("types", &Scenario::types)
      .def("__repr__",
           [](const Scenario& self) { return py::str("<volley.Scenario {!r}>").format(self.name()); })
      .def(py::pickle(
          [](const Scenario& self) { return py::make_tuple(self.resolved(), heights_of(self.terrain())); },
          [](const py::tuple& state) {
            return restore_scenario(state[0].cast<std::string>(), state[1], py::tuple());
          }));
}

}  // namespace volley::python
