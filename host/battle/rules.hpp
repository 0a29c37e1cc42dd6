#pragma once

#include <map>
#include <memory>

#include "host/defence/cycle.hpp"
#include "host/shots/armoury.hpp"
#include "host/units/field.hpp"

namespace volley::battle {

/// All that is worked out from a scenario alone. Its worlds in a batch share one.
struct Rules {
  /// Adds the weapons' profiles to the scene.
  /// With a `base`, the model is one that tuning has made from that one's.
  Rules(const scenario::Model& source, kernels::Scene& scene, const Rules* base = nullptr);

  /// The rules of a team that has made these changes. They last as long as this. Throws InputError if the
  /// changes are not valid. Any thread may ask during the commands stage, or between ticks.
  [[nodiscard]] const Rules& tuned(const std::vector<std::string>& changes) const;

  struct KeepOut {
    float distance = 0;
    float height = 0;
  };
  /// Empty unless the unit, on the ground or at sea, is a defended asset.
  [[nodiscard]] const std::optional<KeepOut>& keep_out_of(const units::Unit& unit) const {
    return keep_outs[unit.entry() + 1];
  }

  const scenario::Model& model;
  units::Setting setting;
  shots::Armoury armoury;
  defence::Rules defence;
  std::uint32_t scan_ticks;
  std::uint32_t end_tick;
  /// For a spawned unit, and then for each [[unit]] entry. The entries themselves are too large to read at
  /// each scan.
  std::vector<std::optional<KeepOut>> keep_outs;

 private:
  struct Edition {
    std::shared_ptr<const scenario::Model> model;
    std::unique_ptr<Rules> rules;
  };

  kernels::Scene& scene_;
  mutable std::map<std::vector<std::string>, Edition> editions_;
};

}  // namespace volley::battle
