// What became of the threats to each team.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "analysis/story/cast.hpp"

namespace volley::story {

/// A count of shots, with the first few ids.
struct Listed {
  static constexpr std::size_t most_ids = 10;
  std::uint64_t count = 0;
  std::vector<Id> first;

  void add(Id id) {
    if (++count <= most_ids) first.push_back(id);
  }
};

/// Shots that came down.
struct Leakers {
  std::array<Listed, leak_reason_count> by_reason;
  std::map<std::pair<LeakReason, LeakCause>, Listed> by_cause;

  void add(const Shot& shot);
};

struct Incoming {
  /// With what came before the recording began, which `leakers` cannot list.
  IncomingCounts counts;
  IncomingCounts earlier;
  /// Of the threats of `earlier`, those that were still flying.
  std::uint64_t earlier_in_flight = 0;
  std::uint64_t in_flight = 0;
  Leakers leakers;
};

/// One for each team.
std::vector<Incoming> incoming_by_team(const Cast& cast);

}  // namespace volley::story
