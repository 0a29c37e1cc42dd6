#include "analysis/report/sampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace volley::analysis {

Sampler::Sampler(std::size_t most, const KindCounts& counts) {
  std::set<std::pair<std::uint64_t, std::uint16_t>> scarcest_first;
  for (const auto& [kind, all] : counts) scarcest_first.emplace(all, kind);
  for (const auto& [all, kind] : scarcest_first) {
    const std::uint64_t allowed = std::min<std::uint64_t>(all, most / (counts.size() - quotas_.size()));
    quotas_[kind] = {all, allowed};
    most -= allowed;
  }
}

bool Sampler::take(std::uint16_t kind) {
  Quota& quota = quotas_[kind];
  const double place = std::fmod(static_cast<double>(quota.seen++) * std::numbers::phi, 1.0);
  const bool taken = quota.taken < quota.allowed && place * quota.all < quota.allowed;
  quota.taken += taken ? 1 : 0;
  return taken;
}

void Sampler::confess(std::string_view things, std::vector<std::string>& thinning) const {
  std::uint64_t all = 0;
  std::uint64_t taken = 0;
  for (const auto& [kind, quota] : quotas_) {
    all += quota.all;
    taken += quota.taken;
  }
  if (taken < all) thinning.push_back(fmt::format("{} of {} {} are shown.", taken, all, things));
}

}  // namespace volley::analysis
