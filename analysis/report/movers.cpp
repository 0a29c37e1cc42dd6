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

/// Every recorded event, after a launch for each projectile that was in flight before the first of them.
void each_block_with_earlier_launches(const record::Recording& recording,
                                      const std::function<void(std::span<const Event>)>& visit) {
  visit(recording.earlier_launches());
  recording.each_event_block(visit);
}

Census take_census(const record::Recording& recording) {
  Census census;
  for (const record::RecordedUnit& unit : recording.info().units) ++census.units[unit.type];
  each_block_with_earlier_launches(recording, [&](std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.kind != EventKind::launch) continue;
      ++(launches_interceptor(event) ? census.interceptors : census.threats)[event.weapon];
    }
  });
  return census;
}

/// Keeps a number from a damaged file within what the page's columns hold.
float drawable(float value) { return std::isnan(value) ? 0 : std::clamp(value, -3e7F, 3e7F); }

PathPoint path_point(double time, Vec3 position, float heading = 0) {
  return {millisecond_of(time), {drawable(position.x), drawable(position.y), drawable(position.z), heading}};
}

class MoverGatherer {
 public:
  MoverGatherer(const record::RecordingInfo& info, const Census& census, const ReplayLimits& limits)
      : limits_(limits),
        movers_{.paths = PathSet(limits.path_points)},
        threats_(limits.threats, census.threats),
        interceptors_(limits.interceptors, census.interceptors) {
    Sampler units(limits.units, census.units);
    for (const record::RecordedUnit& unit : info.units) {
      if (units.take(unit.type)) start({unit.id, Role::unit, unit.team, unit.type});
    }
    units.confess("units", movers_.thinning);
    looks_.resize(movers_.list.size());
  }

  /// Events give each flight its exact ends. All of them come before the first frame.
  void add(const Event& event) {
    if (event.kind == EventKind::launch) launch(event);
    const Fate fate = fate_of(event.kind);
    if (fate == Fate::none) return;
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
      movers_.thinning.emplace_back("Late changes to units' health and radars are left out.");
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
    const bool interceptor = launches_interceptor(event);
    if (!(interceptor ? interceptors_ : threats_).take(event.weapon)) return;
    const Mover mover{event.id, interceptor ? Role::interceptor : Role::threat, event.team, event.weapon};
    movers_.paths.add(start(mover), path_point(event.time, event.position));
  }

  void add_unit(std::size_t mover, double time, const record::UnitState& unit) {
    // The heading is unwound, so that a turn through north interpolates the short way.
    const std::vector<PathPoint>& points = movers_.paths.paths()[mover].points();
    const float last = points.empty() ? 0 : points.back().values[3] * degrees_per_heading_step;
    const float heading = last + std::remainder(drawable(unit.heading) - last, 360.0F);
    movers_.paths.add(mover, path_point(time, unit.position, heading / degrees_per_heading_step));

    const auto whole = [](float value) { return static_cast<std::int32_t>(std::ceil(drawable(value))); };
    const UnitLook look{whole(unit.health), unit.radar_on ? whole(unit.radar_range) : 0,
                        whole(unit.radar_arc)};
    std::optional<UnitLook>& shown = looks_[mover];
    if (shown == look) return;
    const bool essential = !shown || (shown->health > 0 && look.health <= 0);
    if (!essential && movers_.changes.size() >= limits_.unit_changes) {
      dropped_changes_ = true;
      return;
    }
    shown = look;
    movers_.changes.push_back({static_cast<std::int32_t>(mover), millisecond_of(time), look});
  }

  const ReplayLimits& limits_;
  Movers movers_;
  Sampler threats_;
  Sampler interceptors_;
  std::vector<std::optional<PathPoint>> ends_;  ///< One for each mover.
  std::vector<std::optional<UnitLook>> looks_;  ///< One for each unit.
  bool dropped_changes_ = false;
};

}  // namespace

bool launches_interceptor(const Event& launch) { return std::string_view(launch.reason) == "interceptor"; }

Fate fate_of(EventKind kind) {
  switch (kind) {
    case EventKind::impact:
      return Fate::impact;
    case EventKind::intercept:
      return Fate::intercept;
    case EventKind::burst:
      return Fate::burst;
    case EventKind::self_destruct:
    case EventKind::expire:
      return Fate::expiry;
    case EventKind::launch:
    case EventKind::seeker:
    case EventKind::refuse:
    case EventKind::spawn:
    case EventKind::despawn:
    case EventKind::damage:
    case EventKind::disable:
    case EventKind::destroy:
    case EventKind::command:
    case EventKind::decoy:
    case EventKind::network:
    case EventKind::track:
    case EventKind::engagement:
    case EventKind::link:
    case EventKind::launcher:
    case EventKind::counterfire:
    case EventKind::fire_support:
    case EventKind::pilot:
    case EventKind::warning:
    case EventKind::landing:
    case EventKind::director:
    case EventKind::effect:
    case EventKind::shield:
    case EventKind::stun:
    case EventKind::trigger:
    case EventKind::victory:
      break;
  }
  return Fate::none;
}

std::int32_t millisecond_of(double seconds) {
  return seconds > 0 ? static_cast<std::int32_t>(std::lround(1000 * std::min(seconds, 1e6))) : 0;
}

const Mover* Movers::find(Id id) const {
  const auto found = index.find(id);
  return found == index.end() ? nullptr : &list[found->second];
}

Movers gather_movers(const record::Recording& recording, const ReplayLimits& limits) {
  MoverGatherer gatherer(recording.info(), take_census(recording), limits);
  each_block_with_earlier_launches(recording, [&](std::span<const Event> events) {
    for (const Event& event : events) gatherer.add(event);
  });
  for (std::size_t frame = 0; frame < recording.frames().size(); ++frame)
    gatherer.add(recording.frame(frame));
  return std::move(gatherer).finish();
}

}  // namespace volley::analysis
