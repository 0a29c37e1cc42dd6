#include "host/units/field.hpp"

#include <algorithm>

namespace volley::units {

Setting::Setting(const scenario::Model& source, bool tuned)
    : model(source),
      ground(source),
      ways(source, ground),
      types(make_type_rules(source, tuned)),
      dt(1.0F / static_cast<float>(source.tick_rate)) {
  for (const TypeRules& type : types) {
    if (type.domain == Domain::air) greatest_echo = std::max(greatest_echo, type.echo);
    greatest_radius = std::max(greatest_radius, type.radius);
  }
}

void Field::use_setting(std::uint8_t team, const Setting& setting) {
  by_team_.at(team) = &setting;
  tuned_ = std::ranges::any_of(by_team_, [&](const Setting* one) { return one != &setting_; });
  greatest_echo_ = greatest_radius_ = 0;
  for (const Setting* one : by_team_) {
    greatest_echo_ = std::max(greatest_echo_, one->greatest_echo);
    greatest_radius_ = std::max(greatest_radius_, one->greatest_radius);
  }
}

std::optional<Vec3> Field::footing_near(std::size_t type, const Vec3& place) const {
  const std::optional<Vec3> footing = ways(type).nearest_footing(place);
  return footing ? std::optional(locate({footing->x, footing->y})) : std::nullopt;
}

Unit Field::find_spawned(Id id) const {
  const state::UnitTable& table = tables_.units;
  if (id == 0 || rows() == 0 || id > table.id[rows() - 1]) return {};
  Row low = 0;
  for (Row high = rows() - 1; low < high;) {
    const Row middle = (low + high) / 2;
    if (table.id[middle] < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return table.id[low] == id ? unit(low) : Unit{};
}

const scenario::UnitSpec& Field::entry_of(const Unit& unit) const {
  static const scenario::UnitSpec spawned;
  return unit.entry() >= 0 ? model().unit[unit.entry()] : spawned;
}

}  // namespace volley::units
