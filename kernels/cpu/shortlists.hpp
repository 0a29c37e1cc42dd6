#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/sense.hpp"

namespace volley::kernels {

/// Keeps the best `limit` candidates for each probe. A list may grow to three times that before it is cut
/// back, and the worst rank left by a cut is the bar that later candidates must beat. Sight lines are costly,
/// so only those of candidates that would survive a cut are walked.
class Shortlists {
 public:
  struct Entry {
    Candidate candidate;
    bool checked = false;  ///< It is known to be in sight.
  };

  std::vector<Sieve> sieves;  ///< Room for one block's.

  void reset(const Sweep& sweep) {
    sweep_ = &sweep;
    const std::vector<Probe>& probes = sweep.probes;
    if (lists_.size() < probes.size()) lists_.resize(probes.size());
    bars_.resize(probes.size());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      lists_[probe].clear();
      bars_[probe] = probes[probe].limit > 0 ? no_bar : 0;
    }
    cell_bars_.clear();
    searched_ = 0;
  }

  [[nodiscard]] bool wants(std::uint32_t probe, std::uint64_t rank) const { return rank < bars_[probe]; }
  /// A projectile of a class whose time has more rank_steps() than this is not wanted.
  [[nodiscard]] float most_steps(std::uint32_t probe, TargetClass kind) const {
    const std::uint64_t soonest = search_rank(false, false, kind, 0, 0);
    if (sweep_->probes[probe].is_seeker) return far_future;
    // The margin covers rounding.
    return bars_[probe] < soonest ? -1 : 1.001F * static_cast<float>((bars_[probe] - soonest) >> 32U) + 1;
  }
  /// False only if none of a grid cell's probes wants it.
  [[nodiscard]] bool cell_wants(std::uint32_t cell, TargetClass kind, std::uint64_t rank) const {
    return cell_bars_.empty() || rank < cell_bars_[cell][static_cast<std::size_t>(kind)];
  }

  /// Brings the cells' bars up to date, once enough slots have been searched to pay for it.
  void count_searched(std::size_t slots) {
    searched_ += slots;
    if (searched_ < 8 * sweep_->cells.size() + 1024) return;
    searched_ = 0;
    cell_bars_.assign(sweep_->cells.size(), {});
    for (const ProbeFrame& world : sweep_->worlds) {
      const std::uint32_t* table = sweep_->cells.data() + world.first_cell;
      for (std::uint32_t cell = 0; cell < world.grid.side * world.grid.side; ++cell) {
        for (std::uint32_t i = table[cell]; i < table[cell + 1]; ++i)
          loosen(cell_bars_[world.first_cell + cell], world.first_probe + table[i]);
      }
    }
  }

  [[gnu::noinline]] void offer(const Frame& frame, const SweepView& view, const Candidate& candidate,
                               bool checked) {
    std::vector<Entry>& list = lists_[candidate.probe];
    list.push_back({candidate, checked});
    if (list.size() / 3 >= sweep_->probes[candidate.probe].limit) best(frame, view, candidate.probe);
  }

  /// Cuts a probe's list back to the best that are in sight, in no particular order.
  const std::vector<Entry>& best(const Frame& frame, const SweepView& view, std::uint32_t probe) {
    std::vector<Entry>& list = lists_[probe];
    const std::ptrdiff_t limit = sweep_->probes[probe].limit;
    const auto by_rank = [](const Entry& a, const Entry& b) { return a.candidate.rank < b.candidate.rank; };
    const auto masked = [&](const Entry& entry) {
      return !entry.checked && !is_unmasked(frame, view, entry.candidate);
    };
    auto kept = list.begin();
    auto rest = list.begin();
    // Each round checks the best of the rest. They grow, so that a list of masked ones takes few rounds.
    for (std::ptrdiff_t spare = 0; kept - list.begin() < limit && rest != list.end(); spare = 2 * spare + 2) {
      const auto end = rest + std::min(limit - (kept - list.begin()) + spare, list.end() - rest);
      std::nth_element(rest, end, list.end(), by_rank);
      for (; rest != end; ++rest) {
        if (!masked(*rest)) *kept++ = {rest->candidate, true};
      }
    }
    if (kept - list.begin() >= limit && limit > 0) {
      const auto last = list.begin() + limit - 1;
      std::nth_element(list.begin(), last, kept, by_rank);
      bars_[probe] = last->candidate.rank;
      kept = last + 1;
    }
    list.erase(kept, list.end());
    return list;
  }

 private:
  static constexpr std::uint64_t no_bar = ~std::uint64_t{0};
  using ClassBars = std::array<std::uint64_t, static_cast<std::size_t>(TargetClass::unseen)>;

  void loosen(ClassBars& bars, std::uint32_t index) const {
    const Probe& probe = sweep_->probes[index];
    // A seeker ranks by distance, which a radar's rank does not bound.
    const std::uint64_t bar = probe.is_seeker ? no_bar : bars_[index];
    for (std::size_t kind = 0; kind < bars.size(); ++kind) {
      if (looks_for(probe, static_cast<TargetClass>(kind))) bars[kind] = std::max(bars[kind], bar);
    }
  }

  const Sweep* sweep_ = nullptr;
  std::vector<std::vector<Entry>> lists_;
  std::vector<std::uint64_t> bars_;
  std::vector<ClassBars> cell_bars_;
  std::size_t searched_ = 0;
};

}  // namespace volley::kernels
