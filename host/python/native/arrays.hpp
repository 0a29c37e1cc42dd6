// Copies to and from NumPy arrays. Every array owns its memory, so none can dangle. NumPy is reached only
// through Python calls and the buffer protocol, so the module is not tied to one release's binary interface.
#pragma once

#include "host/python/native/bind.hpp"
#include "host/python/native/rows.hpp"

namespace volley::python {

/// Makes the dtypes, before any other function here is used.
void bind_arrays(py::module_& module);

py::object array_of(std::span<const UnitRow> rows);
py::object array_of(std::span<const ProjectileRow> rows);
py::object array_of(std::span<const EventRow> rows);
py::object array_of(std::span<const std::uint32_t> numbers);
py::object flags_of(std::span<const std::uint8_t> flags);
py::object heights_of(const Terrain& terrain);

Terrain terrain_from(const py::object& heights);
std::vector<Placement> placements_from(const py::object& ids, const py::object& positions,
                                       const py::object& velocities, const py::object& headings);

}  // namespace volley::python
