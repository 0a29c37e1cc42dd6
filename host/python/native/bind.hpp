// The parts of the module volley._core. host/python/volley/_core.pyi has their types.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "host/python/native/casters.hpp"

namespace volley::python {

namespace py = pybind11;

void bind_scenario(py::module_& module);
void bind_command(py::module_& module);
void bind_battle(py::module_& module);
void bind_batch(py::module_& module);

}  // namespace volley::python
