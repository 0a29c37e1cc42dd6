// The changes to defence networks that bear on other teams' threats.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/story/scenario_facts.hpp"

namespace volley::story {

/// The event changes what a team's network can do.
bool changes_network(const Event& event);

/// The enemy networks as one attacking team has met them so far.
class NetworkNews {
 public:
  /// Give it each event of the team's enemies for which changes_network() holds, in order.
  void add(const Event& event);

  [[nodiscard]] std::span<const Event> all() const { return news_; }
  /// The latest events that have weakened a network and have not been undone: a hold, a stop, a radar off or
  /// a unit gone. They explain a threat that is launched now.
  [[nodiscard]] std::vector<Event> setbacks(std::size_t most) const;

 private:
  std::vector<Event> news_;
  /// The place in `news_` of each setback that stands, by its reason and its team or unit.
  std::map<std::pair<std::string_view, Id>, std::size_t> places_;
  std::set<std::size_t> standing_;
};

}  // namespace volley::story
