#include "analysis/story/setbacks.hpp"

#include <algorithm>
#include <array>

namespace volley::story {

bool changes_network(const Event& event) {
  constexpr std::array<std::string_view, 9> reasons{"joined",  "left",    "master",   "stopped",  "holding",
                                                    "resumed", "restart", "radar_on", "radar_off"};
  return event.kind == EventKind::network &&
         std::find(reasons.begin(), reasons.end(), event.reason) != reasons.end();
}

void NetworkNews::add(const Event& event) {
  struct Setback {
    std::string_view begins;
    std::string_view ends;
    bool whole_team;
  };
  constexpr auto sorts = std::to_array<Setback>({{"holding", "resumed", true},
                                                 {"holding", "stopped", true},
                                                 {"stopped", "master", true},
                                                 {"radar_off", "radar_on", false},
                                                 {"left", "joined", false}});
  for (const Setback& sort : sorts) {
    if (event.reason != sort.begins && event.reason != sort.ends) continue;
    const std::pair<std::string_view, Id> key{sort.begins, sort.whole_team ? event.team : event.id};
    if (const auto old = places_.extract(key)) standing_.erase(old.mapped());
    if (event.reason == sort.begins) standing_.insert(places_[key] = news_.size());
  }
  news_.push_back(event);
}

std::vector<Event> NetworkNews::setbacks(std::size_t most) const {
  std::vector<Event> latest;
  for (auto place = standing_.rbegin(); place != standing_.rend() && latest.size() < most; ++place) {
    latest.push_back(news_[*place]);
  }
  std::ranges::reverse(latest);
  return latest;
}

}  // namespace volley::story
