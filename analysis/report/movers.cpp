#include "analysis/report/movers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

#include "analysis/report/sampler.hpp"

namespace volley::analysis {
namespace {

struct Census {
  KindCounts units;
  KindCounts threats;
  KindCounts interceptors;
};

Census take_census(const story::Cast& cast) {
  Census census;
  for (const record::RecordedUnit& unit : cast.info.units) ++census.units[unit.type];
  for (const story::Shot& shot : cast.shots())
    ++(shot.interceptor ? census.interceptors : census.threats)[shot.weapon];
  return census;
}

/// Keeps a number from a damaged file within what the page's columns hold.
float drawable(float value) { return std::isnan(value) ? 0 : std::clamp(value, -3e7F, 3e7F); }

PathPoint path_point(double time, Vec3 position, float heading = 0) {
  return {millisecond_of(time), {drawable(position.x), drawable(position.y), drawable(position.z), heading}};
}

class MoverGatherer {
 public:
  MoverGatherer(const story::Cast& cast, const Census& census, const ReplayLimits& limits)
      : cast_(cast),
        limits_(limits),
        movers_{.paths = PathSet(limits.path_points)},
        threats_(limits.threats, census.threats),
        interceptors_(limits.interceptors, census.interceptors) {
    Sampler units(limits.units, census.units);
    for (const record::RecordedUnit& unit : cast.info.units) {
      if (units.take(unit.type)) start({unit.id, Role::unit, unit.team, unit.type});
    }
    units.confess("units", movers_.thinning);
    looks_.resize(movers_.list.size());
  }

  /// Events give each flight its exact ends. All of them come before the first frame.
  void add(const Event& event) {
    if (event.kind == EventKind::launch) launch(event);
    if (event.kind == EventKind::effect) add_pulse(event);
    const story::Fate fate = story::fate_of(event.kind);
    if (fate == story::Fate::none) return;
    const auto found = movers_.index.find(event.id);
    if (found == movers_.index.end() || found->second < looks_.size()) return;
    movers_.list[found->second].fate = fate;
    movers_.list[found->second].reason = event.reason;
    ends_[found->second] = path_point(event.time, event.position);
  }

  void add(const record::Frame& frame) {
    for (const record::UnitState& unit : frame.units) {
      const auto found = movers_.index.find(unit.id);
      if (found != movers_.index.end()) add_unit(found->second, frame.time, unit);
    }
    for (const record::ProjectileState& projectile : frame.projectiles) {
      const auto found = movers_.index.find(projectile.id);
      if (found == movers_.index.end()) continue;
      movers_.paths.add(found->second, path_point(frame.time, projectile.position));
    }
  }

  Movers finish() && {
    for (std::size_t mover = 0; mover < ends_.size(); ++mover) {
      if (!ends_[mover]) continue;
      PathPoint end = *ends_[mover];
      end.millisecond =
          std::max(end.millisecond, movers_.paths.paths()[mover].points().back().millisecond + 1);
      movers_.paths.add(mover, end);
    }
    threats_.confess("threats", movers_.thinning);
    interceptors_.confess("interceptors", movers_.thinning);
    if (movers_.paths.error() > PathSet::finest) {
      movers_.thinning.push_back(
          fmt::format("Paths are simplified by up to {:.1f} wm.", movers_.paths.error()));
    }
    if (dropped_changes_)
      movers_.thinning.emplace_back("Late changes to units' health, shields and radars are left out.");
    return std::move(movers_);
  }

 private:
  std::size_t start(const Mover& mover) {
    movers_.index.emplace(mover.id, movers_.list.size());
    movers_.list.push_back(mover);
    ends_.emplace_back();
    return movers_.paths.start();
  }

  void launch(const Event& event) {
    const story::Shot* shot = cast_.shot(event.id);
    if (shot == nullptr || movers_.index.contains(event.id)) return;
    if (!(shot->interceptor ? interceptors_ : threats_).take(shot->weapon)) return;
    const Mover mover{.id = shot->id,
                      .role = shot->interceptor ? Role::interceptor : Role::threat,
                      .team = shot->team,
                      .kind = shot->weapon,
                      .threatens = shot->threatens};
    movers_.paths.add(start(mover), path_point(event.time, event.position));
  }

  void add_pulse(const Event& effect) {
    const std::string_view deed = effect.reason;
    if ((deed != "flak" && deed != "stun") || !movers_.index.contains(effect.id)) return;
    movers_.pulses.push_back(
        {path_point(effect.time, effect.position), drawable(effect.value), deed == "stun"});
  }

  void add_unit(std::size_t mover, double time, const record::UnitState& unit) {
    // The heading is unwound, so that a turn through north interpolates the short way.
    const std::vector<PathPoint>& points = movers_.paths.paths()[mover].points();
    const float last = points.empty() ? 0 : points.back().values[3] * degrees_per_heading_step;
    const float heading = last + std::remainder(drawable(unit.heading) - last, 360.0F);
    movers_.paths.add(mover, path_point(time, unit.position, heading / degrees_per_heading_step));

    const auto whole = [](float value) { return static_cast<std::int32_t>(std::ceil(drawable(value))); };
    const UnitLook look{whole(unit.health),
                        unit.radar_on ? whole(unit.radar_range) : 0,
                        whole(unit.radar_arc),
                        unit.disabled,
                        unit.stunned,
                        whole(10 * unit.shield),
                        unit.team};
    std::optional<UnitLook>& shown = looks_[mover];
    if (shown == look) return;
    const bool essential = !shown || (shown->health > 0 && look.health <= 0) || shown->team != look.team;
    if (!essential && movers_.changes.size() >= limits_.unit_changes) {
      dropped_changes_ = true;
      return;
    }
    shown = look;
    movers_.changes.push_back({static_cast<std::int32_t>(mover), millisecond_of(time), look});
  }

  const story::Cast& cast_;
  const ReplayLimits& limits_;
  Movers movers_;
  Sampler threats_;
  Sampler interceptors_;
  std::vector<std::optional<PathPoint>> ends_;  ///< One for each mover.
  std::vector<std::optional<UnitLook>> looks_;  ///< One for each unit.
  bool dropped_changes_ = false;
};

}  // namespace

std::int32_t millisecond_of(double seconds) {
  return seconds > 0 ? static_cast<std::int32_t>(std::lround(1000 * std::min(seconds, 1e6))) : 0;
}

const Mover* Movers::find(Id id) const {
  const auto found = index.find(id);
  return found == index.end() ? nullptr : &list[found->second];
}

Movers gather_movers(const story::Cast& cast, const ReplayLimits& limits) {
  const record::Recording& recording = cast.recording;
  MoverGatherer gatherer(cast, take_census(cast), limits);
  for (const Event& launch : recording.earlier_launches()) gatherer.add(launch);
  recording.each_event_block([&](std::span<const Event> events) {
    for (const Event& event : events) gatherer.add(event);
  });
  for (std::size_t frame = 0; frame < recording.frames().size(); ++frame)
    gatherer.add(recording.frame(frame));
  return std::move(gatherer).finish();
}

}  // namespace volley::analysis
