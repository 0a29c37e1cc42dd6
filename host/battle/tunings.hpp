#pragma once

#include "host/battle/networks.hpp"

namespace volley::battle {

inline constexpr std::size_t max_tunings = 1000;

/// Gives each team's units, shots and network the weapons and types that its `tune` commands have made.
class Tunings {
 public:
  Tunings(Core& core, Networks& networks) : core_(core), networks_(networks) {}

  /// The rules that a team would have after some more changes. Throws InputError if those are not valid.
  [[nodiscard]] const Rules& after(std::uint8_t team, const std::vector<std::string>& changes) const;
  /// Makes them. The team's units are then still to be refitted.
  void add(std::uint8_t team, const std::vector<std::string>& changes);
  /// After the state has been filled in from outside, and before anything else reads it. Throws state::Fault
  /// or InputError if it is not sound.
  void rebuild();

 private:
  /// All that a team's tunings have changed, among the first so many.
  [[nodiscard]] std::vector<std::string> changes_of(std::uint8_t team, std::size_t tunings) const;
  [[nodiscard]] const Rules& edition(std::size_t number) const;
  void use(std::uint8_t team, std::size_t number);

  Core& core_;
  Networks& networks_;
};

}  // namespace volley::battle
