// Finding a way for a ground unit or a ship round water, land and steep slopes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "host/scenario/ground.hpp"

namespace volley::scenario {

/// What keeps a unit out of a place.
enum class Bar : std::uint8_t { none, shore, slope };

/// How far a straight line can be followed.
struct Reach {
  Vec3 end;  ///< The line's own end, or else a place just short of what bars it.
  Bar bar = Bar::none;
};

/// All that decides where a type can go.
struct Mobility {
  bool floats = false;
  float steepest = 0;  ///< As rise over run.
};

/// Answers for one Mobility on one map. Heights are ignored in its questions and mean nothing in its answers.
/// It works out what it needs when first asked, and keeps it. That never changes an answer, and any number of
/// threads may ask at once.
class Wayfinder {
 public:
  /// One that nothing bars.
  Wayfinder();
  Wayfinder(const Ground& ground, const Mobility& mobility);
  Wayfinder(const Wayfinder&) = delete;
  Wayfinder& operator=(const Wayfinder&) = delete;
  ~Wayfinder();

  /// A unit that stands where it is barred is *stranded*, and goes straight on until it is out.
  [[nodiscard]] Bar bar_at(const Vec3& at) const;
  /// With `slopes` false, only a shore stops it.
  [[nodiscard]] Reach reach(const Vec3& from, const Vec3& to, bool slopes = true) const;
  [[nodiscard]] bool is_straight(const Vec3& from, const Vec3& to) const {
    return reach(from, to).bar == Bar::none;
  }
  /// Straight or round. `from` must not be barred, here and in the next two.
  [[nodiscard]] bool has_way(const Vec3& from, const Vec3& to) const;
  /// For a goal to which there is no way: the place nearest to it to which there is one.
  [[nodiscard]] Vec3 nearest_approach(const Vec3& from, const Vec3& goal) const;
  /// Where to go straight to, and there ask again. That ends at the goal. Empty if there is no way.
  [[nodiscard]] std::optional<Vec3> next_turn(const Vec3& from, const Vec3& goal) const;
  /// The place itself if it is not barred, or else the nearest that is not. Empty if the whole map is.
  [[nodiscard]] std::optional<Vec3> nearest_footing(const Vec3& at) const;

 private:
  class Charts;
  std::unique_ptr<Charts> charts_;  ///< Null if nothing bars it.
};

/// A Wayfinder for each of a scenario's types. Types that go alike share one.
class Ways {
 public:
  Ways(const Model& model, const Ground& ground);

  [[nodiscard]] const Wayfinder& of(std::size_t type) const { return *finders_[type]; }

 private:
  std::vector<std::shared_ptr<const Wayfinder>> finders_;
};

}  // namespace volley::scenario
