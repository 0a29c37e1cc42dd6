// The engine's results as the data classes of host/python/volley/results.py.
#pragma once

#include "host/python/native/bind.hpp"
#include "volley/battle.hpp"

namespace volley::python {

py::object result_of(const Vec3& vector);
py::object result_of(const ThreatCounts& threats);
py::object result_of(const InterceptorCounts& interceptors);
py::object result_of(const Score& score);
py::object result_of(const Summary& summary);
py::object result_of(const Costs& costs);
py::object result_of(const NetworkView& network);
py::object result_of(const RayHit& hit);
py::object result_of(const std::vector<Ammunition>& stores);
py::object result_of(const std::vector<Difference>& differences);

}  // namespace volley::python
