#pragma once

#include <span>
#include <vector>

#include "kernels/messages.hpp"

namespace volley::kernels {

struct Glimpse {
  Slot slot = 0;
  Reading reading;
};

/// The readings that came back from a device before the host asked for them.
class Glimpses {
 public:
  std::vector<Glimpse> list;

  /// Call it after adding to the list.
  void index() {
    for (std::uint32_t place = 0; place < list.size(); ++place) {
      const Slot slot = list[place].slot;
      if (slot >= places_.size()) places_.resize(std::size_t{slot} + 1);
      places_[slot] = place;
    }
  }

  /// Replaces `readings` with one for each slot, or returns false if it lacks any.
  bool answer(std::span<const Slot> slots, std::vector<Reading>& readings) const {
    readings.clear();
    for (const Slot slot : slots) {
      if (slot >= places_.size() || places_[slot] >= list.size() || list[places_[slot]].slot != slot)
        return false;
      readings.push_back(list[places_[slot]].reading);
    }
    return true;
  }

 private:
  std::vector<std::uint32_t> places_;  ///< By slot. It is never cleared, so each is checked against the list.
};

}  // namespace volley::kernels
