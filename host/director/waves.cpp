#include "host/director/waves.hpp"

#include <algorithm>

#include "host/director/course.hpp"
#include "host/director/troops.hpp"

namespace volley::director {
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

/// A zone is judged against at most this many members, spread through the group.
constexpr std::size_t most_members_judged = 16;

std::vector<Vec3> zones_for(const Turn& turn) {
  const scenario::ZoneSpec& spec = turn.spec.zones;
  const int troop = turn.spec.waves.troop.index;
  std::vector<Vec3> zones;
  if (spec.at.empty()) {
    zones = find_zones(turn.field.ground(), turn.field.model(), spec);
    std::erase_if(
        zones, [&](const Vec3& zone) { return turn.field.ways(troop).bar_at(zone) != scenario::Bar::none; });
  }
  for (const Place& place : spec.at) {
    if (const auto zone = turn.field.footing_near(troop, {place.x, place.y, 0})) zones.push_back(*zone);
  }
  return zones;
}

Vec3 entry_for(const Turn& turn, const Vec3& zone) {
  const std::optional<Place>& from = turn.spec.waves.from;
  return from ? turn.field.locate(*from) : nearest_edge(turn.field.model().world.size, zone);
}

/// About how long it would be until a transport that is sent now has put its troops down at a zone.
float seconds_to_land(const Turn& turn, const Vec3& zone) {
  const scenario::UnitType& type = turn.field.model().types[turn.spec.waves.transport.index];
  return level_distance(entry_for(turn, zone), zone) / greater(type.speed, 1.0F) +
         seconds_to_unload(turn.spec.waves, type.aircraft->cruise_height);
}

/// What troops that land at a zone could do about a member of the group, from worst to best.
enum class Prospect : std::uint8_t { cut_off, too_late, fight };

Prospect prospect_of(const Turn& turn, const Vec3& zone, const Course& course) {
  const int troop = turn.spec.waves.troop.index;
  const units::TypeRules& rules = turn.field.setting().types[troop];
  const scenario::Wayfinder& finder = turn.field.ways(troop);
  const float range = fighting_range(rules);
  const Course::Meeting meeting = course.meet(zone, rules.spec->speed, range, seconds_to_land(turn, zone));
  if (!finder.has_way(zone, meeting.place) &&
      level_distance(finder.nearest_approach(zone, meeting.place), meeting.place) > range)
    return Prospect::cut_off;
  const bool escapes =
      level_distance(meeting.place, turn.field.locate(*turn.spec.exit)) <= turn.spec.exit_radius;
  return escapes ? Prospect::too_late : Prospect::fight;
}

void announce(const Turn& turn, const char* reason, Id unit, const Vec3& position, float value) {
  turn.orders.add(Event{.kind = EventKind::director,
                        .team = turn.team(),
                        .id = unit,
                        .position = position,
                        .value = value,
                        .reason = reason});
}

}  // namespace

bool Waves::due(const Turn& turn) {
  return turn.memory.waves_sent < turn.spec.waves.count &&
         turn.field.tick() >= turn.field.model().tick_at(turn.memory.next_wave);
}

void Waves::send(const Turn& turn, const Vec3& group) {
  const scenario::WaveSpec& waves = turn.spec.waves;
  const auto varied = [&](std::uint32_t draw) {
    return 1 + waves.variation * units::roll_signed(turn.field, 0, Draw::wave, draw);
  };
  turn.memory.next_wave = turn.field.time() + waves.period * varied(0);
  if (!zones_) zones_ = zones_for(turn);
  if (zones_->empty()) return announce(turn, "no_zone", 0, group, 0);
  if (troop_strength(turn.memory) >= waves.troop_limit) return announce(turn, "troop_limit", 0, group, 0);

  ++turn.memory.waves_sent;
  draws_ = 0;
  aircraft_ = 0;
  rank_zones(turn, group);
  const int transports =
      std::max(static_cast<int>(std::round(waves.transports * varied(1))), std::min(waves.transports, 1));
  announce(turn, "wave", 0, group, transports);
  for (int i = 0; i < transports; ++i) send_transport(turn);
  for (int i = 0; i < waves.patrols; ++i) send_patrol(turn);
}

/// Ranks the zones with the best prospect, by where the group will be when troops can be down.
void Waves::rank_zones(const Turn& turn, const Vec3& group) {
  const std::vector<Row>& members = turn.memory.group;
  const auto exit = turn.spec.march ? std::optional(turn.field.locate(*turn.spec.exit)) : std::nullopt;
  std::vector<Course> courses;
  for (std::size_t i = 0; i < members.size(); i += (members.size() - 1) / most_members_judged + 1)
    courses.emplace_back(turn.field, turn.field.unit(members[i]), exit);

  Prospect best = Prospect::cut_off;
  useful_.clear();
  for (const Vec3& zone : *zones_) {
    Prospect prospect = Prospect::cut_off;
    for (std::size_t i = 0; i < courses.size() && prospect != Prospect::fight; ++i)
      prospect = std::max(prospect, prospect_of(turn, zone, courses[i]));
    if (prospect > best) useful_.clear();
    best = std::max(best, prospect);
    if (prospect == best) useful_.push_back(zone);
  }

  const float seconds = seconds_to_land(turn, group);
  Vec3 advance;
  for (const Course& course : courses) advance = advance + (course.at(seconds) - course.at(0));
  draw_.rank(useful_, group + advance * (1.0F / static_cast<float>(courses.size())),
             turn.field.locate(*turn.spec.exit), turn.spec.zones);
}

Waves::Drawn Waves::draw_zone(const Turn& turn) {
  const std::size_t rank = draw_.draw(roll(turn.field, 0, Draw::zone, draws_++));
  return {useful_[draw_.ranked()[rank].zone], static_cast<float>(rank + 1)};
}

std::optional<Orders::NewUnit> Waves::fly_in(const Turn& turn, int type, const Vec3& zone) {
  const std::optional<Place>& from = turn.spec.waves.from;
  const Vec3 entry = entry_for(turn, zone);
  const float heading = heading_of(zone - entry);
  // They line up abreast, on alternate sides.
  const int place = from ? (aircraft_ + 1) / 2 * (aircraft_ % 2 == 0 ? -1 : 1) : 0;
  ++aircraft_;
  const Vec3 start = entry + units::right_of(heading) * (entry_spacing * place);
  return turn.orders.deploy({.type = type,
                             .position = turn.field.locate({start.x, start.y, from ? from->z : std::nullopt}),
                             .heading = heading,
                             .leaves = true});
}

void Waves::send_transport(const Turn& turn) {
  const scenario::WaveSpec& waves = turn.spec.waves;
  const Drawn drawn = draw_zone(turn);
  const auto transport = fly_in(turn, waves.transport.index, drawn.zone);
  if (!transport) return;
  const bool jet =
      turn.field.model().types[waves.transport.index].aircraft->airframe == scenario::Airframe::jet;
  const bool parachute = jet || roll(turn.field, transport->id, Draw::parachute) < waves.paratroops;
  turn.orders.add(FlyTo{transport->row, drawn.zone, !parachute});
  turn.memory.loads.push_back({transport->row, drawn.zone, waves.troops, parachute});
  announce(turn, "transport", transport->id, drawn.zone, drawn.rank);
}

/// A patrol goes to and fro between two drawn zones, and so across the group's way.
void Waves::send_patrol(const Turn& turn) {
  Drawn first = draw_zone(turn);
  Drawn second = draw_zone(turn);
  const int type = turn.spec.waves.patrol.index;
  // Zones suit the troops, who may climb what a patrol cannot.
  for (Vec3* zone : {&first.zone, &second.zone}) *zone = turn.field.footing_near(type, *zone).value_or(*zone);
  const auto patrol = turn.field.model().types[type].aircraft
                          ? fly_in(turn, type, first.zone)
                          : turn.orders.deploy({type, first.zone, heading_of(second.zone - first.zone)});
  if (!patrol) return;
  turn.orders.add(March{patrol->row, {first.zone, second.zone}, second.zone == first.zone ? 1U : 2U});
  announce(turn, "patrol", patrol->id, first.zone, first.rank);
}

}  // namespace volley::director
