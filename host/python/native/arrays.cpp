#include "host/python/native/arrays.hpp"

#include <cstring>
#include <limits>
#include <utility>

#include "host/python/native/arguments.hpp"

namespace volley::python {
namespace {

/// These are never released, because the interpreter is gone by the time that statics are destroyed.
struct {
  py::handle empty, unit, projectile, event, number, flag;
} numpy;

template <class Value>
std::string format_of() {
  if constexpr (std::is_arithmetic_v<Value>) {
    if (std::is_same_v<Value, bool>) return "?";
    const char* kind = std::is_floating_point_v<Value> ? "f" : std::is_signed_v<Value> ? "i" : "u";
    return kind + std::to_string(sizeof(Value));
  } else {
    return "U" + std::to_string(std::tuple_size_v<Value>);
  }
}

struct RowField {
  const char* name;
  std::string format;
};

/// With `align`, NumPy lays the fields out as the compiler does.
py::handle add_dtype(py::module_& module, const char* name, std::size_t size,
                     const std::vector<RowField>& fields) {
  py::list pairs;
  for (const RowField& field : fields) pairs.append(py::make_tuple(field.name, field.format));
  py::object dtype = py::module_::import("numpy").attr("dtype")(pairs, py::arg("align") = true);
  if (dtype.attr("itemsize").cast<std::size_t>() != size)
    throw std::logic_error(std::string(name) + " does not fit its rows");
  module.attr(name) = dtype;
  return dtype.release();
}

py::object copied(py::handle dtype, std::size_t count, std::span<const std::byte> bytes) {
  py::object array = numpy.empty(count, dtype);
  if (count > 0) std::memcpy(Memory(array, PyBUF_WRITABLE).bytes().data(), bytes.data(), bytes.size());
  return array;
}

using Shape = std::vector<std::size_t>;

template <class Value>
struct Numbers {
  /// Takes anything that NumPy can read as an array, but does not round reals to whole numbers.
  explicit Numbers(const py::object& source) {
    const py::object array = py::module_::import("numpy").attr("asarray")(source);
    shape = array.attr("shape").cast<Shape>();
    values.resize(array.attr("size").cast<std::size_t>());
    if (values.empty()) return;
    const py::object plain = array.attr("astype")(format_of<Value>(), "C", "same_kind");
    std::memcpy(values.data(), Memory(plain).bytes().data(), values.size() * sizeof(Value));
  }
  Shape shape;
  std::vector<Value> values;
};

std::vector<float> values_or_zeros(const py::object& source, const Shape& shape, const char* complaint) {
  if (source.is_none()) return std::vector<float>(shape.size() == 1 ? shape[0] : shape[0] * shape[1]);
  Numbers<float> numbers(source);
  if (numbers.shape != shape) throw InputError(complaint);
  return std::move(numbers.values);
}

}  // namespace

void bind_arrays(py::module_& module) {
#define VOLLEY_ROW_FIELD(type, name, value) {#name, format_of<type>()},
  numpy.empty = py::object(py::module_::import("numpy").attr("empty")).release();
  numpy.unit = add_dtype(module, "UNIT_DTYPE", sizeof(UnitRow), {VOLLEY_UNIT_ROW(VOLLEY_ROW_FIELD)});
  numpy.projectile =
      add_dtype(module, "PROJECTILE_DTYPE", sizeof(ProjectileRow), {VOLLEY_PROJECTILE_ROW(VOLLEY_ROW_FIELD)});
  numpy.event = add_dtype(module, "EVENT_DTYPE", sizeof(EventRow), {VOLLEY_EVENT_ROW(VOLLEY_ROW_FIELD)});
#undef VOLLEY_ROW_FIELD
  numpy.number = py::module_::import("numpy").attr("dtype")("u4").release();
  numpy.flag = py::module_::import("numpy").attr("dtype")("?").release();
}

py::object array_of(std::span<const UnitRow> rows) {
  return copied(numpy.unit, rows.size(), std::as_bytes(rows));
}
py::object array_of(std::span<const ProjectileRow> rows) {
  return copied(numpy.projectile, rows.size(), std::as_bytes(rows));
}
py::object array_of(std::span<const EventRow> rows) {
  return copied(numpy.event, rows.size(), std::as_bytes(rows));
}
py::object array_of(std::span<const std::uint32_t> numbers) {
  return copied(numpy.number, numbers.size(), std::as_bytes(numbers));
}
py::object flags_of(std::span<const std::uint8_t> flags) {
  return copied(numpy.flag, flags.size(), std::as_bytes(flags));
}

py::object heights_of(const Terrain& terrain) {
  const py::object flat =
      copied(py::str("f4"), terrain.heights.size(), std::as_bytes(std::span(terrain.heights)));
  return flat.attr("reshape")(terrain.rows, terrain.columns);
}

Terrain terrain_from(const py::object& heights) {
  Numbers<float> numbers(heights);
  if (numbers.shape.size() != 2) throw InputError("`heights` must have the shape (rows, columns)");
  if (numbers.values.size() > std::numeric_limits<int>::max()) throw InputError("`heights` is too large");
  return {.columns = static_cast<int>(numbers.shape[1]),
          .rows = static_cast<int>(numbers.shape[0]),
          .heights = std::move(numbers.values)};
}

std::vector<Placement> placements_from(const py::object& ids, const py::object& positions,
                                       const py::object& velocities, const py::object& headings) {
  const Numbers<std::int64_t> units(ids);
  const Numbers<float> places(positions);
  const std::size_t count = units.values.size();
  if (units.shape.size() != 1) throw InputError("`ids` must have the shape (n,)");
  if (count == 0 && places.values.empty()) return {};
  const bool on_ground = places.shape == Shape{count, 2};
  if (!on_ground && places.shape != Shape{count, 3})
    throw InputError("for n ids, `positions` must have the shape (n, 2) or (n, 3)");
  const auto motion =
      values_or_zeros(velocities, {count, 3}, "for n ids, `velocities` must have the shape (n, 3)");
  const auto facing = values_or_zeros(headings, {count}, "for n ids, `headings` must have the shape (n,)");

  std::vector<Placement> placements(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t id = units.values[i];
    if (!std::in_range<Id>(id)) throw InputError("no unit has the id " + std::to_string(id));
    const float* at = &places.values[i * places.shape[1]];
    placements[i] = {.id = static_cast<Id>(id),
                     .position = {at[0], at[1], on_ground ? 0 : at[2]},
                     .velocity = {motion[3 * i], motion[3 * i + 1], motion[3 * i + 2]},
                     .heading = facing[i],
                     .on_ground = on_ground};
  }
  return placements;
}

}  // namespace volley::python
