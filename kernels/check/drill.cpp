#include "kernels/check/drill.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "kernels/random.hpp"

namespace volley::kernels {
namespace {

constexpr std::uint32_t bodies_per_world = 6;
constexpr std::uint32_t radars_per_world = 2;
constexpr std::uint32_t scan_ticks = 15;

/// Percentages of the raid, in the order of Motion. Fuzzy paths are added on top.
constexpr std::array<std::uint32_t, 9> mix{30, 20, 10, 10, 6, 12, 6, 6, 8};

constexpr std::uint32_t beam_profile = mix.size();

constexpr std::array<Waypoint, 3> drill_route{{{300, 900, true}, {500, 600, true}, {}}};

Profile drill_profile(Motion motion) {
  Profile p{.motion = motion, .drag = 0.0003F, .life_ticks = 600, .fuse_radius = 2};
  if (motion == Motion::path) p.wobble = {.shape = WobbleShape::helix, .start_falloff = 0.2F};
  p.over_hills = motion == Motion::path;
  if (motion == Motion::powered_arc || motion == Motion::line_of_sight || motion == Motion::path) {
    p.cue_count = 3;
    p.cues[0] = {Cue::When::time, 40.5F};
    p.cues[1] = {Cue::When::near, 60};
    p.cues[2] = {Cue::When::apex};
  }
  if (motion == Motion::arc || motion == Motion::path) return p;
  p.boost_thrust = 30;
  p.boost_end_step = 130.3F;
  p.sustain_thrust = 8;
  p.sustain_end_step = 400;
  if (motion == Motion::powered_arc) return p;
  p.target_class = motion == Motion::diver ? TargetClass::tbm : TargetClass::cruise;
  p.steer_limit = 150;
  p.steer_per_density = 3;
  p.steer_floor = 0.1F;
  p.turn_drag = 0.05F;
  p.lift = motion == Motion::cruise || motion == Motion::line_of_sight ? 1 : 0;
  p.cruise_speed = 70;
  p.cruise_height = 12;
  p.climb_height = 100;
  p.weave = 30;
  p.pulse_thrust = 20;
  p.pulse_steps = 100;
  p.pulse_before = 2;
  p.seeker = motion == Motion::pursuit ? Seeker::emitter : Seeker::optical;
  p.by_echo = motion == Motion::augmented;
  if (motion == Motion::augmented) p.lined_up = 0.9F;
  p.when_lost = motion == Motion::proportional ? WhenLost::search : WhenLost::fly_on;
  p.cone_cosine = 0.3F;
  p.seeker_range = 2000;
  p.decoy_chance = 0.2F;
  p.search_ticks = 20;
  return p;
}

std::shared_ptr<const GroundStore> drill_hills() {
  constexpr int side = 49;
  auto heights = std::make_shared<std::vector<float>>();
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      heights->push_back(20 + 30 * sin_turns(static_cast<float>(row) / 23) *
                                  cos_turns(static_cast<float>(column) / 17));
    }
  }
  return std::make_shared<GroundStore>(heights, side, 1500, 1500, 0);
}

}  // namespace

Drill::Drill(Backend& backend, const Setup& setup)
    : backend_(backend),
      with_flak_(!setup.flight_only),
      slot_of_(bodies_per_world + 1, nothing),
      happenings_(static_cast<std::size_t>(Happening::expired) + 1) {
  for (std::size_t motion = 0; motion < mix.size(); ++motion)
    scene_.add_profile(drill_profile(static_cast<Motion>(motion)));
  scene_.add_profile({.gravity = 0, .life_ticks = 1, .fuse_radius = 1, .beam = true});
  const auto hills = drill_hills();
  for (std::uint32_t world = 0; world < setup.worlds; ++world)
    scene_.show_waypoints(scene_.add_world(world + 1, 30, hills), drill_route);
  move_bodies();
  launch_raid(setup);
  apply();
  backend_.wait();
}

float Drill::random(Id id, std::uint32_t draw) const {
  return uniform(7, id, scene_.tick, draw_spread, draw);
}

Spawn& Drill::add_spawn(std::uint32_t profile, std::uint32_t world, std::uint32_t team) {
  slot_of_.push_back(slots_.take(profile));
  return edits_.spawns.emplace_back(Spawn{.slot = slot_of_.back(),
                                          .id = static_cast<Id>(slot_of_.size() - 1),
                                          .label = make_label(profile, team, team == 0),
                                          .world = world});
}

void Drill::launch_raid(const Setup& setup) {
  for (std::size_t kind = 0; kind < mix.size() - (setup.flight_only ? 1 : 0); ++kind) {
    const auto motion = static_cast<Motion>(kind);
    for (std::uint32_t i = 0; i < setup.projectiles / 100 * mix.at(kind); ++i) {
      Spawn& shot = add_spawn(static_cast<std::uint32_t>(kind), i % setup.worlds, 1);
      const std::uint32_t body = i / setup.worlds % bodies_per_world;
      const float height =
          setup.flight_only ? 600 + 1500 * random(shot.id, 2) : 60 + 200 * random(shot.id, 2);
      shot.position = {1500 * random(shot.id, 0), (setup.flight_only ? 3000 : 800) + 600 * random(shot.id, 1),
                       height};
      shot.aim = bodies_[body].position;
      shot.velocity = unit(shot.aim - shot.position + Vec3{200 * random(shot.id, 3) - 100, 0, 300}) * 90;
      shot.phase = random(shot.id, 4);
      if (motion >= Motion::diver) shot.target = {body + 1, body, true};
      if (motion == Motion::cruise && i % 2 == 0) shot.link = 0;
      if (motion == Motion::path) {
        shot.velocity = bezier_path(shot.position, shot.aim, 30).control;
        shot.ticks = 100 + 200 * random(shot.id, 5);
      }
    }
  }
}

void Drill::move_bodies() {
  const auto at = [&](std::uint32_t index, std::uint32_t tick) {
    const float turns = static_cast<float>(tick) / 900 + static_cast<float>(index) / bodies_per_world;
    Vec3 point{750 + 150 * cos_turns(turns), 350 + 150 * sin_turns(turns), 0};
    point.z = scene_.grounds.front().surface(point.x, point.y) + (index % 2 == 0 ? 0.0F : 150.0F);
    return point;
  };
  const bool first = bodies_.empty();
  bodies_.resize(bodies_per_world);
  Movement movement;
  for (std::uint32_t row = 0; row < bodies_per_world; ++row) {
    const Vec3 before = at(row, scene_.tick);
    const Vec3 after = at(row, scene_.tick + 1);
    bodies_[row] = Body{.previous = before,
                        .position = after,
                        .velocity = (after - before) * 30,
                        .acceleration = level(Vec3{750, 350} - after) * 0.04F,
                        .radius = 4,
                        .id = row + 1,
                        .decoy_tick = row == 1 ? scene_.tick / 40 * 40 : nothing,
                        .sort = row % 2 == 1 ? Sort::air : Sort::ground,
                        .alive = row != 3 || scene_.tick < 100,
                        .emitting = scene_.tick % 120 < 90};
    if (first) index_.add(row, bodies_[row]);
    movement.note(bodies_[row]);
  }
  const bool surprise = index_.advance(movement, 30) || scene_.tick == 77;
  Tasks alone;
  index_.update(bodies_, alone);
  domes_.assign(bodies_.begin(), bodies_.begin() + 2);
  for (std::uint32_t row = 0; row < domes_.size(); ++row) {
    domes_[row].radius = 40;
    if (first) dome_index_.add(row, domes_[row]);
  }
  dome_index_.advance(movement, 30);
  dome_index_.update(domes_, alone);
  // The first world has no domes.
  for (std::uint32_t world = 0; world < scene_.worlds.size(); ++world)
    scene_.show_bodies(world, bodies_, index_.trees(), surprise,
                       world > 0 ? Crowd{domes_, dome_index_.trees()} : Crowd{});
}

/// Holds whatever the last scan saw, and fires at some of what this one sees.
void Drill::scan() {
  sweep_.clear(scene_.worlds.size());
  for (ProbeFrame& world : sweep_.worlds) world.scan = scene_.tick / scan_ticks;
  for (std::uint32_t probe = 0; probe < radars_per_world * scene_.worlds.size(); ++probe) {
    const Vec3 site{probe % 2 == 0 ? 500.0F : 1000.0F, 300, 60};
    sweep_.probes.push_back({site, {0, 1, 0}, 900, 0.5F, 0, 2, 20, probe / radars_per_world, 0, 0xF});
    sweep_.reach.push_back({site.x, site.y, 900});
  }
  for (const Reading& reading : readings_) {
    if (slot_of_[reading.id] != nothing && reading.id % 3 == 0)
      sweep_.revisits.push_back({reading.probe, slot_of_[reading.id]});
  }
  sweep_.index();
  readings_.clear();
  backend_.sense(scene_, sweep_, readings_);
  backend_.wait();
  const auto key = [](const Reading& reading) { return std::tie(reading.probe, reading.id); };
  std::sort(readings_.begin(), readings_.end(),
            [&](const auto& a, const auto& b) { return key(a) < key(b); });
  for (const Reading& reading : readings_) {
    history_.add(reading.probe, reading.id, reading.position, reading.velocity);
    const Probe& probe = sweep_.probes[reading.probe];
    if (reading.id % 16 == 1) {
      Spawn& beam = add_spawn(beam_profile, probe.world, 0);
      beam.position = probe.position;
      beam.velocity = {0, 0, 20'000};
      beam.target = {reading.id, slot_of_[reading.id]};
    }
    if (reading.id % 4 != 0) continue;
    Spawn& shot = add_spawn(static_cast<std::uint32_t>(Motion::augmented), probe.world, 0);
    shot.position = probe.position;
    shot.velocity = unit(reading.position - probe.position) * 120;
    edits_.orders.push_back({shot.slot, 0, Order::Kind::steer, {}, reading.position, 25});
    // The rest are left to time out.
    if (shot.id % 5 != 0)
      edits_.orders.push_back({shot.slot, 1, Order::Kind::lock, {reading.id, slot_of_[reading.id]}});
  }
}

/// Sets off flak where the last tick's cues came.
void Drill::burst() {
  if (bursts_.probes.empty()) return;
  std::ranges::stable_sort(bursts_.probes, {}, &Probe::world);
  for (const Probe& probe : bursts_.probes)
    bursts_.reach.push_back({probe.position.x, probe.position.y, probe.range});
  bursts_.index();
  std::vector<Reading> caught;
  backend_.flak(scene_, bursts_, caught);
  backend_.wait();
  std::ranges::sort(caught, {}, [](const Reading& reading) { return std::pair(reading.probe, reading.id); });
  for (const Reading& reading : caught) history_.add(reading.probe, reading.id, reading.position);
}

void Drill::apply() {
  std::sort(edits_.orders.begin(), edits_.orders.end(), [](const Order& a, const Order& b) {
    return std::tie(a.slot, a.sequence) < std::tie(b.slot, b.sequence);
  });
  slots_.drain_edits(edits_.blocks);
  edits_.block_count = slots_.block_count();
  backend_.apply(scene_, edits_, notes_);
  edits_ = {};
}

void Drill::settle() {
  const auto key = [](const Note& note) { return std::tie(note.id, note.fraction, note.what); };
  std::sort(notes_.begin(), notes_.end(), [&](const Note& a, const Note& b) { return key(a) < key(b); });
  std::vector<Slot> ended;
  const auto end = [&](Id id) {
    if (slot_of_[id] != nothing) ended.push_back(std::exchange(slot_of_[id], nothing));
  };
  bursts_.clear(scene_.worlds.size());
  for (const Note& note : notes_) {
    history_.add(note.world, note.fraction, note.id, note.other, note.position, note.other_velocity,
                 note.what, note.seen, note.stride, note.aim);
    if (with_flak_ && note.what == Happening::cued && scene_.tick % 8 == 0)
      bursts_.probes.push_back(
          {.position = note.position, .range = 30, .world = note.world, .fraction = note.fraction});
    ++happenings_[static_cast<std::size_t>(note.what)];
    if (note.what >= Happening::hit_ground) end(note.id);
    if (note.what == Happening::reached_projectile) end(note.other);
  }
  notes_.clear();
  std::vector<Reading> last_places;
  backend_.read(ended, last_places);
  for (const Reading& reading : last_places) history_.add(reading.id, reading.position, reading.velocity);
  backend_.remove(ended);
  for (const Slot slot : ended) slots_.give_back(slot);
}

void Drill::step() {
  burst();
  if (scene_.tick % scan_ticks == 0) scan();
  move_bodies();
  apply();
  backend_.fly(scene_);
  backend_.collide(scene_, notes_);
  backend_.wait();
  settle();
  ++scene_.tick;
}

std::uint64_t Drill::hash() {
  std::vector<std::uint64_t> sums(scene_.worlds.size());
  backend_.hash(sums);
  backend_.wait();
  Hasher all = history_;
  for (const std::uint64_t sum : sums) all.add(sum);
  return all.value();
}

}  // namespace volley::kernels
