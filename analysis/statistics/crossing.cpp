// A bisection with few runs a step first finds roughly where the crossing is, and promises nothing. Then each
// bound walks in from its end of the range, and stops at the first value whose fresh runs do not put it
// surely on that bound's side. A bound can pass the crossing only if one such test errs, the first that is
// made beyond it, so the number of steps costs no confidence. A bound whose long stride fails walks once
// more, in short ones, with a margin so wide that it adds almost nothing to the chance of error.
#include "analysis/statistics/crossing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace volley::analysis {
namespace {

/// A test looks at its runs up to three times. Its early looks ask for a wider margin, so that they add
/// almost nothing to its chance of error.
constexpr double early_margin = 1.5;
constexpr std::uint32_t first_look = 16;
/// A real key is found to this share of its range.
constexpr double finest_share = 1e-3;

enum class Side : std::int8_t { below = -1, unsure = 0, above = 1 };

Side opposite(Side side) { return static_cast<Side>(-static_cast<int>(side)); }

/// A stretch of values over which the fitted curve is level.
struct Level {
  double value = 0;
  double measure = 0;
  double weight = 0;
};

class CrossingSearch {
 public:
  CrossingSearch(const CrossingQuestion& question, const Trial& trial)
      : question_(question),
        trial_(trial),
        step_(question.whole ? 1 : finest_share * (question.to - question.from)) {}

  Crossing run() {
    Bound low{question_.from, test(question_.from).side};
    Bound high{question_.to, test(question_.to).side};
    if (straddles(low, high) || look_between(low, high)) close_in(low, high);
    for (const auto& [value, tried] : all_)
      result_.tried.push_back({value, tried.runs, tried.sample.estimate()});
    result_.turns = result_.turns || turns();
    return result_;
  }

 private:
  struct Tried {
    Sample sample;
    std::uint64_t runs = 0;
    std::uint64_t above = 0;  ///< Runs that reached the target.
  };
  struct Verdict {
    Side side = Side::unsure;
    bool at_once = false;
  };
  struct Bound {
    double value = 0;
    Side side = Side::unsure;
    bool easy = true;  ///< Its last test passed at the first look.
    bool stopped = false;
    bool cautious = false;  ///< It is on its second walk.
  };

  [[nodiscard]] double mean_at(double value) const { return all_.at(value).sample.estimate().mean; }
  [[nodiscard]] Side lean_at(double value) const {
    if (std::isnan(mean_at(value))) return Side::unsure;
    return mean_at(value) >= question_.target ? Side::above : Side::below;
  }
  [[nodiscard]] bool straddles(const Bound& low, const Bound& high) const {
    return lean_at(low.value) != Side::unsure && lean_at(low.value) == opposite(lean_at(high.value));
  }

  /// The nearest value that the key can take, with no more digits than the search can use.
  [[nodiscard]] double rounded(double value) const {
    if (question_.whole) return std::floor(value + 0.5);
    const double scale = std::pow(10, 1 - std::floor(std::log10(step_)));
    return std::round(value * scale) / scale;
  }

  [[nodiscard]] Side side_of(const Sample& sample, double margin) const {
    Estimate found = sample.estimate();
    if (std::isnan(found.low)) {
      // Enough runs of an amount have no interval only if they all agree. Once chance is known to play a
      // part, a few that agree may only have missed a rare outcome.
      const std::uint32_t enough = varies_ ? std::min(3 * first_look, question_.most_runs) : first_look;
      if (sample.count() < enough) return Side::unsure;
      found.low = found.high = found.mean;
    }
    if (found.mean + margin * (found.high - found.mean) < question_.target) return Side::below;
    return found.mean - margin * (found.mean - found.low) >= question_.target ? Side::above : Side::unsure;
  }

  void fight(double value, std::uint32_t runs, Sample* fresh = nullptr) {
    Tried& tried = all_.try_emplace(value, Tried{Sample(question_.scale)}).first->second;
    tried.runs += runs;
    result_.runs += runs;
    for (const Observation& seen : trial_(value, runs)) {
      tried.sample.add(seen);
      tried.above += seen.top >= question_.target * seen.bottom ? 1 : 0;
      if (fresh != nullptr) fresh->add(seen);
    }
    varies_ = varies_ || !std::isnan(tried.sample.estimate().low);
  }

  Verdict test(double value, bool cautious = false) {
    Sample fresh(question_.scale);
    std::uint32_t done = 0;
    for (const std::uint32_t runs : {first_look, question_.most_runs / 4, question_.most_runs}) {
      if (runs <= done) continue;
      fight(value, runs - done, &fresh);
      done = runs;
      const Side side = side_of(fresh, cautious || runs < question_.most_runs ? early_margin : 1);
      if (side != Side::unsure) return {side, runs == first_look};
    }
    return {};
  }

  /// For ends that do not lie on both sides of the target. One may have no measure, or the curve may have a
  /// hump. Narrows the ends to the first crossing that it finds.
  bool look_between(Bound& low, Bound& high) {
    constexpr int parts = 8;
    std::vector<Bound> points{low};
    for (int part = 1; part < parts; ++part) {
      const double value = rounded(low.value + (high.value - low.value) * part / parts);
      if (value > points.back().value && value < high.value) points.push_back({value, test(value).side});
    }
    points.push_back(high);
    std::erase_if(points, [&](const Bound& point) { return lean_at(point.value) == Side::unsure; });
    const std::size_t measured = points.size();
    std::erase_if(points, [](const Bound& point) { return point.side == Side::unsure; });
    const auto turn = std::ranges::adjacent_find(points, std::not_equal_to(), &Bound::side);
    if (turn == points.end()) {
      result_.certain = measured > 0 && points.size() == measured;
      return false;
    }
    result_.turns = points.front().side == points.back().side;
    low = turn[0];
    high = turn[1];
    return true;
  }

  void bisect(double low, double high) {
    const Side start = lean_at(low);
    while (high - low > step_) {
      const double middle = rounded((low + high) / 2);
      fight(middle, first_look);
      (lean_at(middle) == start ? low : high) = middle;
    }
  }

  /// Where the best curve that never turns back, joined by straight lines, meets the target.
  [[nodiscard]] double fitted_crossing(double low, double high) const {
    const double sign = result_.rising ? 1 : -1;
    std::vector<Level> levels;
    for (auto at = all_.lower_bound(low); at != all_.upper_bound(high); ++at) {
      if (std::isnan(mean_at(at->first))) continue;
      Level level{at->first, sign * (mean_at(at->first) - question_.target),
                  static_cast<double>(at->second.sample.count())};
      for (; !levels.empty() && levels.back().measure > level.measure; levels.pop_back()) {
        const Level& last = levels.back();
        const double share = last.weight / (last.weight + level.weight);
        level = {std::lerp(level.value, last.value, share), std::lerp(level.measure, last.measure, share),
                 last.weight + level.weight};
      }
      levels.push_back(level);
    }
    // A measure that equals the target counts as above it.
    const auto past = std::ranges::find_if(
        levels, [&](const Level& level) { return result_.rising ? level.measure >= 0 : level.measure > 0; });
    if (past == levels.begin() || past == levels.end()) return past == levels.begin() ? low : high;
    return std::lerp(past[-1].value, past->value, past[-1].measure / (past[-1].measure - past->measure));
  }

  /// The next value for a bound to try: part of the way to the crossing, or further if every earlier run
  /// there was on its side. Empty if there is none between them.
  [[nodiscard]] std::optional<double> next_value(const Bound& bound, double crossing,
                                                 double other_bound) const {
    const double way = other_bound > bound.value ? 1 : -1;
    double next = rounded(std::lerp(bound.value, crossing, bound.easy ? 0.5 : 0.3));
    if (way * (next - bound.value) < step_) next = rounded(bound.value + way * step_);
    for (const auto& [value, tried] : all_) {
      const bool further = way * (value - next) > 0 && way * (crossing - value) >= 0;
      const bool agreed = tried.above == (bound.side == Side::above ? tried.sample.count() : 0);
      if (further && agreed && !bound.cautious && side_of(tried.sample, early_margin) == bound.side)
        next = value;
    }
    if (way * (other_bound - next) <= 0 || way * (next - crossing) >= step_) return {};
    return next;
  }

  void stride(Bound& bound, double next) {
    const Verdict verdict = test(next, bound.cautious);
    if (verdict.side == bound.side) {
      bound.value = next;
      bound.easy = verdict.at_once && !bound.cautious;
      return;
    }
    bound.stopped = !bound.easy || std::abs(next - bound.value) <= step_;
    bound.cautious = true;
    bound.easy = false;
  }

  void close_in(Bound low, Bound high) {
    const double from = low.value;
    const double to = high.value;
    result_.rising = lean_at(from) == Side::below;
    low.stopped = low.side == Side::unsure;
    high.stopped = high.side == Side::unsure;
    bisect(from, to);
    for (bool moved = true; moved;) {
      moved = false;
      for (const auto& [bound, other] : {std::pair(&low, &high), std::pair(&high, &low)}) {
        if (bound->stopped) continue;
        const std::optional<double> next = next_value(*bound, fitted_crossing(from, to), other->value);
        if (!next) continue;
        stride(*bound, *next);
        moved = true;
      }
    }
    result_.value = {std::clamp(rounded(fitted_crossing(from, to)), low.value, high.value),
                     low.side == Side::unsure ? unknown : low.value,
                     high.side == Side::unsure ? unknown : high.value};
  }

  /// Whether the values tried surely change sides more than once.
  [[nodiscard]] bool turns() const {
    int changes = 0;
    Side last = Side::unsure;
    for (const auto& [value, tried] : all_) {
      const Side side = side_of(tried.sample, early_margin);
      if (side == Side::unsure) continue;
      changes += side == opposite(last) ? 1 : 0;
      last = side;
    }
    return changes > 1;
  }

  const CrossingQuestion& question_;
  const Trial& trial_;
  double step_;  ///< The least gap between two values worth trying.
  std::map<double, Tried> all_;
  bool varies_ = false;  ///< The runs at some value have differed.
  Crossing result_;
};

}  // namespace

Crossing find_crossing(const CrossingQuestion& question, const Trial& trial) {
  return CrossingSearch(question, trial).run();
}

}  // namespace volley::analysis
