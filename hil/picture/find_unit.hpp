#pragma once

#include <algorithm>
#include <span>

#include "volley/battle.hpp"

namespace volley::hil {

/// The unit with this id, or null. `units` are in order of id, as Battle::units() gives them.
inline const UnitView* find_unit(std::span<const UnitView> units, Id id) {
  const auto found = std::ranges::lower_bound(units, id, {}, &UnitView::id);
  return found != units.end() && found->id == id ? &*found : nullptr;
}

}  // namespace volley::hil
