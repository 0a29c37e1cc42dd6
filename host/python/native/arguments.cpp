#include "host/python/native/arguments.hpp"

namespace volley::python {

Vec3 vector_from(py::handle value, const char* name) {
  const auto [x, y, z] = value_from<std::array<float, 3>>(value, name, "three numbers");
  return {x, y, z};
}

Place place_from(py::handle value, const char* name) {
  const char* expected = "two or three numbers";
  if (py::len_hint(value) == 2) {
    const auto [x, y] = value_from<std::array<float, 2>>(value, name, expected);
    return {x, y, {}};
  }
  const auto [x, y, z] = value_from<std::array<float, 3>>(value, name, expected);
  return {x, y, z};
}

std::uint64_t seed_from(py::handle value) {
  return value_from<std::uint64_t>(value, "seed", "a whole number from 0 to 2**64 - 1");
}

std::uint64_t ticks_from(std::int64_t ticks) {
  if (ticks < 0) throw InputError("`ticks` must not be negative");
  return static_cast<std::uint64_t>(ticks);
}

EngineOptions options_from(const std::string& backend, int threads, bool events, bool timed) {
  if (threads < 0) throw InputError("`threads` must not be negative");
  return {.backend = backend, .threads = threads, .events = events, .timed = timed};
}

Memory::Memory(py::handle owner, int flags) {
  if (PyObject_GetBuffer(owner.ptr(), &view_, flags) != 0) throw py::error_already_set();
}

}  // namespace volley::python
