// Left to itself, pybind11 passes None to a member function as a null `this`, and an object that came from
// __new__ alone as raw memory. These casters raise TypeError for both.
#pragma once

#include <pybind11/pybind11.h>

#include "volley/battle.hpp"

namespace volley::python {
template <class Value>
class Guarded;
}  // namespace volley::python

namespace pybind11::detail {

template <class Value>
struct made_caster : type_caster_base<Value> {
  bool load(handle source, bool convert) {
    // The classes are final.
    if (Py_TYPE(source.ptr()) != this->typeinfo->type) return false;
    if (!reinterpret_cast<instance*>(source.ptr())->get_value_and_holder().holder_constructed())
      throw type_error("the object is empty, because its __init__ never ran");
    return type_caster_base<Value>::load(source, convert);
  }
};

template <>
struct type_caster<volley::Scenario> : made_caster<volley::Scenario> {};
template <>
struct type_caster<volley::Command> : made_caster<volley::Command> {};
template <>
struct type_caster<volley::Snapshot> : made_caster<volley::Snapshot> {};
template <class Value>
struct type_caster<volley::python::Guarded<Value>> : made_caster<volley::python::Guarded<Value>> {};

}  // namespace pybind11::detail
