#include "hil/picture/lookout.hpp"

#include <algorithm>
#include <utility>

#include "host/scenario/model.hpp"

namespace volley::hil {

Lookout::Lookout(const Battle& battle, std::uint8_t team)
    : battle_(battle), friends_(battle.scenario().model().friends_of(team)) {}

std::vector<Sighting> Lookout::look(std::span<const UnitView> units, std::size_t most) {
  std::vector<const UnitView*> asked;
  std::vector<Id> ids;
  for (std::size_t passed = 0; passed < units.size() && ids.size() < most; ++passed) {
    next_row_ = (next_row_ + 1) % units.size();
    const UnitView& unit = units[next_row_];
    if ((friends_ >> unit.team & 1U) != 0) {
      // It may have changed sides.
      if (told_.erase(unit.id) > 0) known_.erase(unit.id);
    } else if (!unit.present) {
      if (in_sight(unit.id)) known_.erase(unit.id);
    } else {
      asked.push_back(&unit);
      ids.push_back(unit.id);
    }
  }
  const bool full = known_.size() >= Picture::most_units;
  std::erase_if(known_, [&](const auto& entry) {
    const Sighting& old = entry.second;
    if (full && (!old.in_sight || old.view.health <= 0)) return true;
    return !old.in_sight && length(old.view.velocity) > 0 && battle_.time() > old.time + memory;
  });

  const std::vector<Id> spotted = battle_.spotted_by(battle_.scenario().player(), ids);
  std::vector<Sighting> news;
  auto next = spotted.begin();
  for (const UnitView* enemy : asked) {
    if (next != spotted.end() && *next == enemy->id) {
      ++next;
      if (note(*enemy)) news.push_back(known_.at(enemy->id));
    } else if (const auto old = known_.find(enemy->id); old != known_.end()) {
      old->second.in_sight = false;
    }
  }
  return news;
}

bool Lookout::note(const UnitView& enemy) {
  if (known_.size() >= Picture::most_units && !known_.contains(enemy.id)) return false;
  Sighting sighting{Name(enemy.name), enemy, battle_.time()};
  sighting.view.name = {};
  known_.insert_or_assign(enemy.id, std::move(sighting));
  const bool wreck = enemy.health <= 0;
  const auto [told, first] = told_.emplace(enemy.id, wreck);
  return first || (wreck && !std::exchange(told->second, true));
}

bool Lookout::in_sight(Id id) const {
  const auto found = known_.find(id);
  return found != known_.end() && found->second.in_sight;
}

bool Lookout::witnesses(const Event& casualty) {
  if (battle_.spotted_by(battle_.scenario().player(), {&casualty.id, 1}).empty()) return false;
  told_[casualty.id] = casualty.kind == EventKind::destroy;
  return true;
}

std::vector<Sighting> Lookout::sightings() const {
  std::vector<Sighting> all;
  all.reserve(known_.size());
  for (const auto& [id, sighting] : known_) all.push_back(sighting);
  return all;
}

}  // namespace volley::hil
