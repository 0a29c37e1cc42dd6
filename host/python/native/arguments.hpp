// Python's arguments as the engine's values.
#pragma once

#include <span>

#include "host/python/native/bind.hpp"
#include "volley/battle.hpp"

namespace volley::python {

/// Raises TypeError, naming the argument, if `value` is not what is `expected`.
template <class Value>
Value value_from(py::handle value, const char* name, const char* expected) {
  try {
    return value.cast<Value>();
  } catch (const py::cast_error&) {
    throw py::type_error(std::string(py::str("`{}` must be {}, not {!r}").format(name, expected, value)));
  }
}

Vec3 vector_from(py::handle value, const char* name);
Place place_from(py::handle value, const char* name);
std::uint64_t seed_from(py::handle value);
std::uint64_t ticks_from(std::int64_t ticks);
EngineOptions options_from(const std::string& backend, int threads, bool events, bool timed = false);

/// The memory of bytes, or of any contiguous array, for as long as this lives.
class Memory {
 public:
  explicit Memory(py::handle owner, int flags = PyBUF_SIMPLE);
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() { PyBuffer_Release(&view_); }
  [[nodiscard]] std::span<std::byte> bytes() const {
    return {static_cast<std::byte*>(view_.buf), static_cast<std::size_t>(view_.len)};
  }

 private:
  Py_buffer view_{};
};

}  // namespace volley::python
