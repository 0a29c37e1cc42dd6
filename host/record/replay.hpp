// Fights a recorded battle again and compares it with the recording, tick by tick.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "host/record/recording.hpp"
#include "volley/battle.hpp"

namespace volley::record {

/// Events are compared at every tick, and the whole state wherever its hash was kept. So the two battles
/// parted at some tick from `earliest` to `tick`, and where those are equal it is known exactly.
struct Divergence {
  std::uint32_t tick = 0;      ///< The first step seen to differ, counted from 0.
  std::uint32_t earliest = 0;  ///< The step after the last whose whole state agreed.
  std::string what;            ///< "events", "state", "command" or "length".
  std::string event;           ///< For "events", which event it is and how it differs.
};

/// Makes a stored scenario again. An InputError names the file that held it.
Scenario restore_scenario(const std::string& path, const std::string& resolved, const Terrain& terrain);

/// The battle as it stood when the recording began.
Battle starting_battle(const Recording& recording, const EngineOptions& options);

/// Steps a starting_battle() to the recording's end or to the first difference. If the recording's state
/// hashes are of another kind, only events are compared. `after_step` may throw to stop it.
std::optional<Divergence> replay(const Recording& recording, Battle& battle,
                                 const std::function<void()>& after_step = {});

}  // namespace volley::record
