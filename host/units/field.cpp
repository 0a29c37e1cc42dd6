#include "host/units/field.hpp"

#include <algorithm>

namespace volley::units {

Setting::Setting(const scenario::Model& source)
    : model(source),
      ground(source),
      ways(source, ground),
      types(make_type_rules(source)),
      dt(1.0F / static_cast<float>(source.tick_rate)) {
  for (const TypeRules& type : types) {
    if (type.domain == Domain::air) greatest_echo = std::max(greatest_echo, type.echo);
    greatest_radius = std::max(greatest_radius, type.radius);
    for (const scenario::AuraSpec& aura : type.spec->auras)
      repairs = repairs || aura.kind == scenario::AuraKind::repair;
  }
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
