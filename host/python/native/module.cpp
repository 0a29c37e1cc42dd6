#include "host/python/native/arguments.hpp"
#include "host/python/native/arrays.hpp"
#include "host/python/native/bind.hpp"
#include "volley/error.hpp"

namespace volley::python {
namespace {

/// Without a __reduce__, pickle's two oldest protocols abort the process on a pybind11 class.
py::tuple reduced(py::handle self) {
  if (!py::hasattr(self, "__setstate__"))
    throw py::type_error("a Batch or a Snapshot cannot be pickled or copied");
  return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"), py::make_tuple(py::type::of(self)),
                        self.attr("__getstate__")());
}

}  // namespace
}  // namespace volley::python

PYBIND11_MODULE(_core, module) {
  using namespace volley::python;
  module.attr("__version__") =
      py::str("{}.{}.{}").format(VOLLEY_VERSION_MAJOR, VOLLEY_VERSION_MINOR, VOLLEY_VERSION_PATCH);
  module.attr("NO_WEAPON") = volley::no_weapon;

  static const py::handle input_error =
      py::object(py::module_::import("volley.errors").attr("InputError")).release();
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const volley::InputError& error) {
      // A message may quote input that is not UTF-8.
      const std::string message = error.what();
      const auto text = py::reinterpret_steal<py::object>(
          PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "backslashreplace"));
      if (text) PyErr_SetObject(input_error.ptr(), text.ptr());
    }
  });

  bind_arrays(module);
  bind_scenario(module);
  bind_command(module);
  bind_battle(module);
  bind_batch(module);
  for (const char* name : {"Scenario", "Command", "Snapshot", "Battle", "Batch"}) {
    const py::object type = module.attr(name);
    type.attr("__reduce__") = py::cpp_function(&reduced, py::name("__reduce__"), py::is_method(type));
  }
}
