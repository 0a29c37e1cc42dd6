// What happened to each threat and unit, in sentences.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/report/movers.hpp"

namespace volley::analysis {

struct StoryLine {
  Id subject = 0;
  std::int32_t millisecond = 0;
  std::string text;
  bool background = false;  ///< It bears on every threat then in flight.
};

struct Stories {
  std::vector<StoryLine> lines;  ///< In the order of their events.
  std::vector<StoryLine> log;    ///< The battle's turning points: losses, commands, the network's changes.
  std::vector<std::string> thinning;
};

/// Tells the stories of the threats and units that are shown. One that is too long loses its middle.
Stories gather_stories(const record::Recording& recording, const Movers& movers, const ReplayLimits& limits);

}  // namespace volley::analysis
