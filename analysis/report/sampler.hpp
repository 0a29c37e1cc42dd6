#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace volley::analysis {

/// How many things there are of each weapon or type.
using KindCounts = std::map<std::uint16_t, std::uint64_t>;

/// Takes up to `most` things. Scarce kinds are taken whole, and the others share what is left equally.
/// Within a kind the choice is even, but has no period that could match a raid's.
class Sampler {
 public:
  Sampler(std::size_t most, const KindCounts& counts);

  /// Call it once for each thing, in order.
  bool take(std::uint16_t kind);
  /// Adds a sentence if any were left out.
  void confess(std::string_view things, std::vector<std::string>& thinning) const;

 private:
  struct Quota {
    std::uint64_t all = 0;
    std::uint64_t allowed = 0;
    std::uint64_t seen = 0;
    std::uint64_t taken = 0;
  };
  std::map<std::uint16_t, Quota> quotas_;
};

}  // namespace volley::analysis
