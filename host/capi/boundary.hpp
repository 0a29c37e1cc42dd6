// What every function of the C API does at the boundary: check its arguments, and turn exceptions into codes.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "host/battle/arithmetic.hpp"
#include "volley/vec3.hpp"
#include "volley/volley.h"

// Each definition repeats VOLLEY_API: inside a namespace, g++ for Windows forgets the declaration's.

namespace volley::capi {

/// A failure with a code of its own.
class Fault : public std::runtime_error {
 public:
  Fault(volley_status code, const std::string& cause) : std::runtime_error(cause), status(code) {}
  volley_status status;
};

/// Keeps the message of the exception being handled, for volley_last_error(), and returns its code.
volley_status report_exception() noexcept;

template <class Work>
volley_status guarded(const Work& work) noexcept {
  const battle::DefaultArithmetic arithmetic;
  try {
    work();
    return VOLLEY_OK;
  } catch (...) {
    return report_exception();
  }
}

template <class T>
T& need(T* pointer, const char* name) {
  if (pointer == nullptr) throw Fault(VOLLEY_BAD_ARGUMENT, std::string("`") + name + "` is null");
  return *pointer;
}

/// Fills `copy` from a caller's definition, which may come from an earlier or a later header than this
/// library's. `first_size` is that of the first release that had it.
void copy_definition(const void* given, void* copy, std::size_t first_size, std::size_t known_size);

template <class Def>
inline constexpr std::size_t first_size_of = sizeof(Def);
template <>
inline constexpr std::size_t first_size_of<volley_scenario_def> = offsetof(volley_scenario_def, heights);
template <>
inline constexpr std::size_t first_size_of<volley_battle_def> = offsetof(volley_battle_def, scheduler);
template <>
inline constexpr std::size_t first_size_of<volley_spawn_def> = offsetof(volley_spawn_def, tag);

template <class Def>
Def definition(const Def* given) {
  Def copy{};
  copy_definition(&need(given, "def"), &copy, first_size_of<Def>, sizeof copy);
  return copy;
}

inline Vec3 from_c(const volley_vec3& v) { return {v.x, v.y, v.z}; }
inline volley_vec3 to_c(const Vec3& v) { return {v.x, v.y, v.z}; }

}  // namespace volley::capi
