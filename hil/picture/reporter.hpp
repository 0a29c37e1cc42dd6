#pragma once

#include <deque>
#include <span>
#include <unordered_map>

#include "hil/picture/journal.hpp"
#include "hil/picture/lookout.hpp"

namespace volley::hil {

/// Tells the player what came of things: all that befalls the team, and what it sees befall the enemy.
class Reporter {
 public:
  Reporter(const Battle& battle, std::uint8_t team, Lookout& lookout)
      : battle_(battle), team_(team), weapons_(battle.scenario().weapons()), lookout_(lookout) {}

  /// Call it after every step.
  void read_events();
  void sighted(const Sighting& enemy);
  std::shared_ptr<const Messages> messages() { return journal_.messages(); }

 private:
  /// The hits that follow one that was told, which are told together a second later.
  struct Pelting {
    bool own = false;
    bool scraping = false;
    int hits = 0;
    float damage = 0;
  };

  void read_own(const Event& event);
  void read_enemy(const Event& event);
  void read_defence(const Event& event);
  void read_fire_support(const Event& event);
  void read_landing(const Event& event);
  void hit(const Event& event);
  void tell_hits(Id unit, double time);
  /// Writes "NAME rest".
  void tell(const MessageKind& kind, const Event& event, Id unit, std::string_view rest);
  std::string name(Id unit);
  std::string cause(const Event& event);

  const Battle& battle_;
  std::uint8_t team_;
  std::vector<std::string> weapons_;
  Lookout& lookout_;
  Journal journal_;
  std::span<const UnitView> units_;  ///< Fetched when a name is first needed after a step.
  std::unordered_map<Id, Pelting> pelted_;
  std::deque<std::pair<double, Id>> peltings_due_;
};

}  // namespace volley::hil
