#include "host/air/waves.hpp"

#include <algorithm>

namespace volley::air {
namespace {

/// Aircraft that enter at one point do so this far apart, wm.
constexpr float entry_spacing = 12;

Vec3 nearest_edge(const scenario::Extent& size, const Vec3& point) {
  const std::array<Vec3, 4> edges{
      {{0, point.y, 0}, {size.x, point.y, 0}, {point.x, 0, 0}, {point.x, size.y, 0}}};
  return *std::min_element(edges.begin(), edges.end(), [&](const Vec3& a, const Vec3& b) {
    return level_distance(a, point) < level_distance(b, point);
  });
}

}  // namespace

bool Waves::due(Field field) const {
  return sent_ < spec_->waves.count && field.tick() >= field.model().tick_at(next_at_);
}

void Waves::load_zones(Field field) {
  std::vector<Vec3> zones;
  zones.reserve(spec_->zones.at.size());
  for (const Place& place : spec_->zones.at) zones.push_back(field.locate({place.x, place.y, {}}));
  if (zones.empty()) zones = find_zones(field.ground(), field.model(), spec_->zones);
  zones_ = std::make_shared<const std::vector<Vec3>>(std::move(zones));
}

void Waves::send(Field field, Crews& crews, Troops& troops, const Vec3& group) {
  const scenario::WaveSpec& waves = spec_->waves;
  const auto varied = [&](std::uint32_t draw) {
    return 1 + waves.variation * roll_signed(field, 0, Draw::wave, draw);
  };
  next_at_ = field.time() + waves.period * varied(0);
  if (!zones_) load_zones(field);
  if (zones_->empty()) return announce(field, "no_zone", 0, group, 0);
  if (troops.strength() >= waves.troop_limit) return announce(field, "troop_limit", 0, group, 0);

  ++sent_;
  draws_ = 0;
  aircraft_ = 0;
  draw_.rank(*zones_, group, field.locate(*spec_->exit), spec_->zones);
  const int transports =
      std::max(static_cast<int>(std::round(waves.transports * varied(1))), std::min(waves.transports, 1));
  announce(field, "wave", 0, group, transports);
  for (int i = 0; i < transports; ++i) send_transport(field, crews, troops);
  for (int i = 0; i < waves.patrols; ++i) send_patrol(field, crews);
}

Waves::Drawn Waves::draw_zone(Field field) {
  const std::size_t rank = draw_.draw(roll(field, 0, Draw::zone, draws_++));
  return {(*zones_)[draw_.ranked()[rank].zone], static_cast<float>(rank + 1)};
}

/// Null if the battle has no room for another unit.
Pilot* Waves::fly_in(Field field, Crews& crews, int type, const Vec3& zone) {
  const std::optional<Place>& from = spec_->waves.from;
  const Vec3 entry = from ? field.locate(*from) : nearest_edge(field.model().world.size, zone);
  const float heading = heading_of(zone - entry);
  // They line up abreast, on alternate sides.
  const int place = from ? (aircraft_ + 1) / 2 * (aircraft_ % 2 == 0 ? -1 : 1) : 0;
  ++aircraft_;
  const Vec3 start = entry + right_of(heading) * (entry_spacing * place);
  const Unit* craft = field.spawn(type, spec_->team.index,
                                  field.locate({start.x, start.y, from ? from->z : std::nullopt}), heading);
  if (craft == nullptr) return nullptr;
  crews.enlist(field, spec_->skill);
  Pilot* pilot = crews.pilot_of(craft->id);
  pilot->leaves = true;
  return pilot;
}

void Waves::send_transport(Field field, Crews& crews, Troops& troops) {
  const Drawn drawn = draw_zone(field);
  Pilot* pilot = fly_in(field, crews, spec_->waves.transport.index, drawn.zone);
  if (pilot == nullptr) return;
  troops.embark(field, *pilot, drawn.zone, roll(field, pilot->id, Draw::parachute) < spec_->waves.paratroops);
  announce(field, "transport", pilot->id, drawn.zone, drawn.rank);
}

/// A patrol goes to and fro between two drawn zones, and so across the group's way.
void Waves::send_patrol(Field field, Crews& crews) {
  const Drawn first = draw_zone(field);
  const Drawn second = draw_zone(field);
  const int type = spec_->waves.patrol.index;
  Unit* patrol = nullptr;
  if (!field.model().types[type].aircraft) {
    patrol = field.spawn(type, spec_->team.index, first.zone, heading_of(second.zone - first.zone));
    crews.enlist(field, spec_->skill);
  } else if (const Pilot* pilot = fly_in(field, crews, type, first.zone)) {
    patrol = &pilot->self(field);
  }
  if (patrol == nullptr) return;
  send_to(*patrol, first.zone);
  if (!(second.zone == first.zone)) {
    patrol->route.push_back(second.zone);
    patrol->loop = true;
  }
  announce(field, "patrol", patrol->id, first.zone, first.rank);
}

void Waves::announce(Field field, const char* reason, Id unit, const Vec3& position, float value) const {
  field.emit({.kind = EventKind::director,
              .team = static_cast<std::uint8_t>(spec_->team.index),
              .id = unit,
              .position = position,
              .value = value,
              .reason = reason});
}

}  // namespace volley::air
