#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "host/scenario/ground.hpp"
#include "host/scenario/model.hpp"
#include "host/shots/firing_table.hpp"
#include "kernels/scene.hpp"

namespace volley::shots {

/// What is worked out from a scenario's weapons, and so is shared by all its worlds in a batch.
class Armoury {
 public:
  /// Adds the weapons' profiles to the scene.
  Armoury(const scenario::Model& source, const scenario::Ground& terrain, kernels::Scene& scene);

  [[nodiscard]] const kernels::Profile& profile(int weapon) const { return entries_[weapon].profile; }
  /// The profile's number in the scene.
  [[nodiscard]] std::uint32_t profile_number(int weapon) const { return entries_[weapon].number; }
  /// The launch velocity of an arc, or nothing if the point is out of reach. Any thread may ask.
  [[nodiscard]] std::optional<Vec3> aim(int weapon, bool high, const Vec3& from, const Vec3& to) const;

  const scenario::Model& model;
  const scenario::Ground& ground;

 private:
  struct Entry {
    kernels::Profile profile;
    std::uint32_t number;
    mutable FiringTable low;
    mutable FiringTable high;
  };

  std::vector<Entry> entries_;
  mutable std::mutex tables_;
};

}  // namespace volley::shots
