#pragma once

#include "kernels/atmosphere.hpp"
#include "kernels/columns.hpp"
#include "kernels/ground.hpp"
#include "kernels/messages.hpp"
#include "kernels/profile.hpp"

namespace volley::kernels {

/// Everything that a kernel reads and writes, as pointers into the memory that it runs on.
struct Frame {
  Columns columns;
  const AirTable* air = nullptr;
  const Profile* profiles = nullptr;
  const GroundView* grounds = nullptr;
  const WorldFrame* worlds = nullptr;
  std::uint32_t tick = 0;

  [[nodiscard]] VOLLEY_HD const Profile& profile(Slot slot) const {
    return profiles[columns.blocks[slot / block_size].profile];
  }
};

/// One projectile and its surroundings, for the kernels that take projectiles one at a time.
struct Shot {
  const Frame& frame;
  const Columns& c;
  const Profile& profile;
  const WorldFrame& world;
  const GroundView& ground;
  Slot slot;

  VOLLEY_HD Shot(const Frame& in, Slot at)
      : frame(in),
        c(in.columns),
        profile(in.profile(at)),
        world(in.worlds[in.columns.world[at]]),
        ground(in.grounds[world.ground]),
        slot(at) {}

  /// By its own world's clock.
  [[nodiscard]] VOLLEY_HD std::uint32_t tick() const { return frame.tick - world.first_tick; }
  [[nodiscard]] VOLLEY_HD const Body& body(std::uint32_t index) const { return world.bodies[index]; }
  [[nodiscard]] VOLLEY_HD bool targets_unit() const { return (c.state[slot] & target_is_unit) != 0; }
  [[nodiscard]] VOLLEY_HD bool targets_projectile() const { return c.target[slot] != 0 && !targets_unit(); }
  /// Slots are shared between worlds and reused, so both the id and the world must match.
  [[nodiscard]] VOLLEY_HD bool target_exists() const {
    const std::uint32_t index = c.target_index[slot];
    if (index == nothing) return false;
    if (targets_unit()) return body(index).alive;
    return c.id[index] == c.target[slot] && c.world[index] == c.world[slot];
  }

  VOLLEY_HD void set_target(const Target& target) const {
    c.target[slot] = target.id;
    c.target_index[slot] = target.index;
    c.state[slot] = (c.state[slot] & ~target_is_unit) | (target.is_unit ? target_is_unit : 0U);
  }

  [[nodiscard]] VOLLEY_HD Note note(Happening what, Id other = 0, float fraction = 1) const {
    const Vec3 at = fraction < 1 ? between(c.previous[slot], c.position[slot], fraction) : c.position[slot];
    Note made{c.world[slot], fraction, c.id[slot], other, at, {}, what, (c.state[slot] & was_seen) != 0};
    if (profile.cue_count > 0) {
      made.stride = c.position[slot] - c.previous[slot];
      made.aim = goal();
    }
    return made;
  }

  /// The point where its flight is meant to end.
  [[nodiscard]] VOLLEY_HD Vec3 goal() const {
    return profile.motion == Motion::cruise ? c.extra[slot] : c.aim[slot];
  }
};

}  // namespace volley::kernels
