// Everything that the director remembers.
#pragma once

#include <vector>

#include "host/director/orders.hpp"

namespace volley::director {

// clang-format off
/// The troops aboard one transport.
struct Load {
  VOLLEY_STATE(Load,
    (Row, transport),
    (Vec3, zone),
    (int, aboard),
    (bool, parachute),
    (bool, arrived),
    (double, next_out))
};

/// What it knows of an enemy that has been seen or heard.
struct Intelligence {
  VOLLEY_STATE(Intelligence,
    (Row, row),
    (Vec3, position),      ///< Where that was.
    (bool, queued),
    (double, not_before))  ///< When it may be struck if it is queued, or else when it may be queued.
};

struct Strike {
  VOLLEY_STATE(Strike,
    (Row, target),
    (int, fired))
};

struct Memory {
  VOLLEY_STATE(Memory,
    (std::vector<Row>, group),                  ///< Its members that are still working and have not escaped.
    (Row, rows_seen),                           ///< The units before this have been considered for the group.
    (std::vector<std::uint32_t>, emplacements), ///< Those still to come, the next one last.

    (int, waves_sent),
    (double, next_wave),
    (std::vector<Load>, loads),
    (std::vector<Row>, paratroops),             ///< Those still in the air.
    (std::vector<Row>, troops),                 ///< Those on foot.

    (int, strikes_started),
    (double, next_strike),
    (std::vector<Intelligence>, enemies),       ///< In order of row.
    (std::vector<Row>, strike_queue),           ///< Oldest first.
    (std::vector<Strike>, strikes))             ///< Those that are being fired.
};
// clang-format on

/// What the director's rules work with during one step.
struct Turn {
  const Field& field;
  const scenario::DirectorSpec& spec;
  Memory& memory;
  Orders& orders;

  [[nodiscard]] std::uint8_t team() const { return static_cast<std::uint8_t>(spec.team.index); }
};

}  // namespace volley::director
