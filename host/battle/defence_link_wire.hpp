// The world's end of a network's orders.
#pragma once

#include "host/battle/defence_link.hpp"

namespace volley::battle {

/// The only way between ids and tokens.
struct Tokens {
  static defence::Token of(Id id) { return defence::Token(id); }
  static Id reveal(defence::Token token) { return token.id_; }
};

/// What an interceptor tells its network of its own fate.
defence::MissileNews news_of(const world::Outcome& outcome);
/// How far a unit drives after firing.
float relocation_of(world::Field field, const world::Unit& unit);
/// Sends it that far in a random direction, unless it is already on its way somewhere.
void relocate(world::Field field, world::Unit& unit);

class DefenceLink::Wire final : public defence::Orders, public defence::Map {
 public:
  Wire(DefenceLink& link, world::Field field, std::size_t team)
      : link_(link), field_(field), team_(static_cast<std::uint8_t>(team)) {}

  defence::Outside outside() { return {*this, *this, field_.time()}; }

  [[nodiscard]] float surface(const Vec3& at) const override { return field_.ground().surface(at); }
  [[nodiscard]] bool in_sight(const Vec3& from, const Vec3& to) const override {
    return field_.ground().in_sight(from, to);
  }

  Id launch(const defence::Launch& launch) override {
    return field_.launch({.weapon = launch.weapon,
                          .team = team_,
                          .shooter = launch.unit,
                          .from = launch.from,
                          .aim = launch.aim,
                          .target = Tokens::reveal(launch.target),
                          .timeout = launch.timeout,
                          .serial = launch.serial,
                          .interceptor = launch.interceptor,
                          .followed = launch.reports});
  }
  void steer(Id missile, const Vec3& point, float timeout) override { field_.steer(missile, point, timeout); }
  void lock(Id missile, defence::Token target) override { field_.lock(missile, Tokens::reveal(target)); }
  void destroy(Id missile, const char* reason) override { field_.destroy(missile, reason); }

  std::optional<defence::MissileFix> poll(Id missile) override {
    const world::Fix* fix = field_.fix(missile);
    if (fix == nullptr) return {};
    return defence::MissileFix{fix->position, fix->velocity};
  }

  void stand_down(Id unit) override { relocate(field_, *field_.find(unit)); }

  void note(const defence::Notice& notice) override {
    const Id threat = Tokens::reveal(notice.threat);
    const bool of_missile = notice.kind == EventKind::link;
    field_.emit({.kind = notice.kind,
                 .team = team_,
                 .weapon = notice.weapon < 0 ? no_weapon : static_cast<std::uint16_t>(notice.weapon),
                 .id = of_missile    ? notice.missile
                       : threat != 0 ? threat
                                     : notice.unit,
                 .other = of_missile ? threat : notice.missile,
                 .unit = notice.unit,
                 .position = notice.position,
                 .value = notice.value,
                 .reason = notice.reason});
  }

  void file_verdict(defence::Token threat, LeakReason reason) override {
    if (reason <= LeakReason::no_firm_track || !field_.in_flight(Tokens::reveal(threat))) return;
    const LeakReason* earlier = link_.verdicts_.find(threat);
    if (earlier == nullptr || *earlier < reason) link_.verdicts_.set(threat, reason);
  }

 private:
  DefenceLink& link_;
  world::Field field_;
  std::uint8_t team_;
};

}  // namespace volley::battle
