// Picks the few racks worth weighing against a track, at a cost that does not grow with the network.
#include <algorithm>

#include "host/defence/processes.hpp"

namespace volley::defence {
namespace {

constexpr std::size_t racks_per_weapon = 3;

class RackSearch {
 public:
  RackSearch(const Cycle& cycle, const Track& track, Readiness readiness)
      : cycle_(cycle),
        found_(cycle.work.candidates),
        track_(track),
        readiness_(readiness),
        from_(level(track.forecast.at(0))),
        path_(level(track.forecast.at(cycle.until(track.last_meeting()))) - from_),
        per_length_(1 / greater(dot(path_, path_), 1e-3F)),
        // The last shot is fired from near the path's end, and the soonest from near the track itself.
        focus_(readiness == Readiness::any || track.habits.falls ? from_ + path_ : from_) {}

  /// Looks through ever wider squares round the focus until it has enough racks.
  void add_nearest(const SpotIndex& index, float reach) {
    if (index.empty()) return;
    first_ = found_.size();
    const float widest = lesser(length(path_) + reach, index.margin_for_all(focus_));
    float searched = -1;
    while (searched < widest && !full()) {
      const float margin = greater(2 * searched, index.cell_size() / 2);
      index.each_near(focus_, focus_, margin, [&](Index number) {
        const Vec3 off = level(cycle_.site_of(number).report.position) - focus_;
        if (greater(magnitude(off.x), magnitude(off.y)) > searched) consider(number, dot(off, off), reach);
      });
      searched = margin;
    }
  }

 private:
  [[nodiscard]] bool full() const { return found_.size() == first_ + racks_per_weapon; }

  void consider(Index number, float range_squared, float reach) {
    const Rack& rack = cycle_.net.racks[number];
    const Site& site = cycle_.net.sites[rack.site];
    const Weighed candidate{range_squared, number};
    if (full() && found_.back() < candidate) return;
    if (readiness_ == Readiness::ready && !cycle_.reached(rack.ready)) return;
    if (readiness_ == Readiness::in_turn && !cycle_.reached(turn_of(cycle_.net, rack))) return;
    const Vec3 offset = level(site.report.position) - from_;
    const Vec3 gap = offset - path_ * bounded(dot(offset, path_) * per_length_, 0.0F, 1.0F);
    if (dot(gap, gap) > reach * reach || (site.local && site.hold_on(track_.target) == nullptr)) return;
    if (!full()) found_.emplace_back();
    std::size_t place = found_.size() - 1;
    for (; place > first_ && candidate < found_[place - 1]; --place) found_[place] = found_[place - 1];
    found_[place] = candidate;
  }

  const Cycle& cycle_;
  std::vector<Weighed>& found_;
  std::size_t first_ = 0;  ///< Where the present weapon's racks begin.
  const Track& track_;
  Readiness readiness_;
  Vec3 from_;
  Vec3 path_;
  float per_length_;
  Vec3 focus_;
};

}  // namespace

std::span<const Weighed> find_racks(const Cycle& cycle, const Track& track, Layer layer,
                                    Readiness readiness) {
  State& net = cycle.net;
  cycle.work.candidates.clear();
  if (!track.chances[layer].weapon || track.last_meeting() <= cycle.now) return {};
  RackSearch search(cycle, track, readiness);
  for (const Arm& arm : net.arms) {
    const RackIndices& racks = cycle.racks_of(arm);
    if (!suits(cycle, cycle.interceptor_of(arm), track, layer)) continue;
    const float reach = cycle.interceptor_of(arm).reach(track.habits);
    search.add_nearest(readiness == Readiness::any ? racks.loaded : racks.ready, reach);
    // Racks that cannot fire still say what a track's time to last launch is.
    if (readiness == Readiness::any) search.add_nearest(racks.idle, reach);
  }
  return cycle.work.candidates;
}

}  // namespace volley::defence
