#include "host/scenario/formation.hpp"
#include "host/shots/effects.hpp"
#include "volley/fuzzy_path.hpp"

namespace volley::shots {

void deeds::spawn(const Effect& effect) {
  const auto& [shots, forces, shields, spec, at] = effect;
  const scenario::UnitType& type = forces.model().types[spec.type.index];
  const float heading = heading_of(level_forward(at.velocity));
  const scenario::Ranks ranks{.count = effect.count_within(scenario::max_units - std::int64_t{forces.rows()}),
                              .radius = type.radius,
                              .heading = heading};
  std::vector<Vec3> places;
  for (int i = 0; i < ranks.count; ++i) {
    Vec3 place = at.position + ranks.offset_of(i);
    const float surface = forces.ground().surface(place);
    place.z = type.domain == Domain::air ? greater(place.z, surface) : surface;
    const bool lost =
        type.domain != Domain::air && forces.ground().wet(place) != (type.domain == Domain::sea);
    if (!lost) places.push_back(place);
  }
  if (const auto lost = ranks.count - std::ssize(places); lost > 0)
    effect.report("no_footing", static_cast<float>(lost));
  if (!places.empty()) effect.report("spawn", static_cast<float>(places.size()));
  for (const Vec3& place : places) forces.spawn(spec.type.index, at.shot.team, place, heading);
}

}  // namespace volley::shots
