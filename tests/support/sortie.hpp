// Builds small air battles, and keeps what every unit did in them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/support/battles.hpp"

namespace volley::test {

/// A [[unit]] entry. `position` is the inside of its list, and `more` is further lines of TOML.
std::string blue(const std::string& name, const std::string& type, const std::string& position,
                 const std::string& more = "");
std::string red(const std::string& name, const std::string& type, const std::string& position,
                const std::string& more = "");
/// A [[command]] entry.
std::string order(double time, const std::string& unit, const std::string& action,
                  const std::string& more = "");

/// Types for targets that neither shoot nor dodge: `drone` follows its route, `balloon` hangs still, and
/// `bunker` stands on the ground. Also `gunfighter`, a fighter with only a cannon.
std::string practice_types();

/// A scenario on a 1,500 wm map whose ground is sampled from a function every 5 wm.
Scenario on_ground(const std::string& toml, const std::function<float(float x, float y)>& height,
                   const std::vector<std::string>& overrides = {});

/// A battle fought to its end.
class Sortie : public Fought {
 public:
  explicit Sortie(const Scenario& scenario, std::uint64_t seed = 1);
  explicit Sortie(const std::string& toml, const std::vector<std::string>& overrides = {},
                  std::uint64_t seed = 1)
      : Sortie(Scenario::parse(toml, overrides), seed) {}

  [[nodiscard]] Id id(const std::string& name) const;
  /// A unit after each tick of its life. The views have no names.
  [[nodiscard]] const std::vector<UnitView>& track(Id unit) const { return tracks_.at(index_.at(unit)); }
  [[nodiscard]] const std::vector<UnitView>& track(const std::string& name) const { return track(id(name)); }
  /// For a unit that was there from the start.
  [[nodiscard]] const UnitView& at(const std::string& name, double time) const;
  [[nodiscard]] float least_height(const std::string& name) const;

  /// The events of one kind about a unit, and of one reason if it is given.
  [[nodiscard]] std::vector<Event> about(const std::string& name, EventKind kind,
                                         std::string_view reason = {}) const;
  [[nodiscard]] std::vector<Event> pilot(const std::string& name, std::string_view reason = {}) const {
    return about(name, EventKind::pilot, reason);
  }
  /// The reasons of a pilot's events, with a space after each.
  [[nodiscard]] std::string story(const std::string& name) const;
  /// The first enemy that a pilot went for, or 0.
  [[nodiscard]] Id first_target(const std::string& name) const;
  /// What a unit launched, of one weapon if it is given.
  [[nodiscard]] std::vector<Event> shots(const std::string& name, const std::string& weapon = "") const;

 private:
  Scenario scenario_;
  std::vector<std::vector<UnitView>> tracks_;
  std::map<Id, std::size_t> index_;
};

inline float height_of(const UnitView& unit) { return unit.position.z - unit.ground_height; }

}  // namespace volley::test
