// What happened to a shot or a unit, in sentences. `volley explain` and the replay page both tell it from
// here.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/story/cast.hpp"

namespace volley::story {

/// Text may hold users' names, so escape it for a page.
struct Line {
  double time = 0;
  /// Of its event; or "start" for a shot that was already in flight, or "gap" where lines are left out.
  std::string_view kind;
  const char* reason = "";  ///< Lives as long as the Recording.
  std::string text;
};

struct Story {
  std::string title;  ///< As in "Threat 4: cruise, fired by red".
  std::vector<Line> lines;
  std::string conclusion;
  bool shortened = false;
};

/// One story for each of `subjects`, which must be shots or units of the cast. A threat's story has its own
/// events, the changes to its enemies' networks while it flew, and the harm that it did. A leaker's starts
/// with the setbacks that those networks were under at its launch.
///
/// If there would be more than `most_lines` in all, the longest stories lose their middles.
std::vector<Story> tell(const Cast& cast, std::span<const Id> subjects, std::size_t most_lines = SIZE_MAX);

/// The event is one of a battle's turning points.
bool is_turning_point(const Event& event);

}  // namespace volley::story
