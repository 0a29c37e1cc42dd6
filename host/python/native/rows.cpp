#include "host/python/native/rows.hpp"

#include <algorithm>

namespace volley::python {
namespace {

template <class Text>
Text widened(std::string_view word) {
  Text text{};
  if (word.size() > text.size())
    throw std::logic_error("an event's row is too narrow for " + std::string(word));
  std::copy(word.begin(), word.end(), text.begin());
  return text;
}

}  // namespace

#define VOLLEY_ROW_VALUE(type, name, value) value,

void add_rows(std::vector<UnitRow>& rows, std::span<const UnitView> units, std::uint32_t run) {
  for (const UnitView& unit : units) rows.push_back({VOLLEY_UNIT_ROW(VOLLEY_ROW_VALUE)});
}

void add_rows(std::vector<EventRow>& rows, std::span<const Event> events, std::uint32_t run) {
  for (const Event& event : events) rows.push_back({VOLLEY_EVENT_ROW(VOLLEY_ROW_VALUE)});
}

std::vector<ProjectileRow> rows_of(const ProjectileColumns& shots) {
  std::vector<ProjectileRow> rows;
  rows.reserve(shots.id.size());
  for (std::size_t i = 0; i < shots.id.size(); ++i) {
    if (shots.id[i] != 0) rows.push_back({VOLLEY_PROJECTILE_ROW(VOLLEY_ROW_VALUE)});
  }
  return rows;
}

#undef VOLLEY_ROW_VALUE

UnitNames names_of(std::span<const UnitView> units) {
  UnitNames names;
  for (const UnitView& unit : units) names.emplace_hint(names.end(), unit.id, unit.name);
  return names;
}

}  // namespace volley::python
