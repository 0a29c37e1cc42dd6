#pragma once

#include "hil/picture/briefing.hpp"
#include "hil/picture/own_fire.hpp"
#include "hil/picture/reporter.hpp"

namespace volley::hil {

/// Makes pictures and notices, on the thread that steps the battle.
class Observer {
 public:
  /// The trigger's aim is worked out for this many of the player's helicopters, and for any flown by hand.
  static constexpr std::size_t most_triggers = 8;

  Observer(const Battle& battle, const Briefing& briefing);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  ~Observer() = default;

  /// Call it after every step.
  std::vector<Notice> read_events();
  /// Looks round, and returns all that the team then knows.
  [[nodiscard]] Picture picture();
  [[nodiscard]] std::uint8_t team() const { return team_; }

 private:
  /// `count` is how many of `all` are the player's and in the battle.
  [[nodiscard]] std::vector<OwnUnit> own_units(std::span<const UnitView> all, std::size_t count) const;

  const Battle& battle_;
  std::uint8_t team_;
  std::vector<Name> weapons_;
  std::vector<Name> raids_;
  std::vector<Objective> objectives_;
  Lookout lookout_;
  OwnFire own_fire_;
  Reporter reporter_;
  Result result_;
};

}  // namespace volley::hil
