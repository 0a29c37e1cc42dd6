#include "tests/fights/arena.hpp"

#include <fmt/core.h>

#include <map>

#include "host/scenario/model.hpp"

namespace volley::test {
namespace {

constexpr int points_a_side = 76;
constexpr float cell = 20;

float shape_of(Land land, float x, float y) {
  const float rolling =
      22 * sin_degrees(x * 0.8F) * cos_degrees(y * 0.7F) + 6 * sin_degrees(x * 2 + y * 1.5F);
  if (land == Land::hilly) return 30 + rolling;
  if (land == Land::cliff) return x > 750 ? 100 : 0;
  return land == Land::coastal ? (750 - x) / 8 + rolling / 2 : 0;
}

/// Follows one fight, tick by tick.
class Umpire {
 public:
  Umpire(const Arena& arena, const Matchup& matchup, const Scenario& scenario, bool has_sea)
      : arena_(arena), matchup_(matchup), model_(scenario.model()), has_sea_(has_sea) {}

  void watch_units(const Battle& battle, double seconds) {
    const UnitView* attacker = nullptr;
    for (const UnitView& unit : battle.units()) {
      if (unit.name == "it") attacker = &unit;
      if (unit.name == "mark") mark_ = unit;
      const float land = arena_.land_height(unit.position);
      const bool buried = unit.position.z < land - 0.1F;
      const bool stranded =
          has_sea_ &&
          (unit.domain == Domain::ground ? land < -0.1F : unit.domain == Domain::sea && land > 0.1F);
      if (buried || stranded) object(fmt::format("{} is where it cannot be", unit.name), unit.position);
    }
    const bool in_reach = attacker != nullptr &&
                          distance(attacker->position, mark_.position) < matchup_.reach &&
                          arena_.in_sight(attacker->position, mark_.position);
    in_reach_for_ = in_reach ? in_reach_for_ + seconds : 0;
    had_its_chance_ = had_its_chance_ || in_reach_for_ > 8;
  }

  void watch(const Event& event) {
    const bool blue = event.team == 0;
    if (event.kind == EventKind::launch && blue) {
      launches_[event.id] = {event.position, mark_.position};
    } else if (event.kind == EventKind::refuse && blue) {
      excused_ = true;
    } else if (event.kind == EventKind::pilot && event.reason == std::string_view("no_approach")) {
      if (!sheltered()) object("the pilot found no way in", event.position);
      excused_ = true;
    } else if (event.kind == EventKind::damage && event.reason == std::string_view("ground")) {
      object("an aircraft flew into the ground", event.position);
    } else if (event.kind == EventKind::intercept || (event.kind == EventKind::damage && !blue)) {
      hit = true;
    } else if (event.kind == EventKind::impact && blue && event.other == 0 && !matchup_.defends) {
      judge_impact(event);
    }
  }

  void finish() {
    if (had_its_chance_ && !fired() && !excused_ && !(matchup_.attacker == Domain::air && sheltered()))
      object("it never fired", mark_.position);
  }

  [[nodiscard]] bool fired() const { return !launches_.empty(); }

  bool hit = false;
  std::string nonsense;

 private:
  struct Launch {
    Vec3 from;
    Vec3 mark;
  };

  /// A jet may spend the whole fight looking for a way at a target at the foot of a wall, or give up.
  [[nodiscard]] bool sheltered() const {
    return arena_.land_height(mark_.position + Vec3{60, 0, 0}) > mark_.position.z + 90;
  }

  void object(const std::string& what, const Vec3& at) {
    if (nonsense.empty()) nonsense = fmt::format("{}, at [{:.0f}, {:.0f}, {:.0f}]", what, at.x, at.y, at.z);
  }

  /// A miss may fall a little short, or anywhere beyond.
  void judge_impact(const Event& impact) {
    const scenario::Weapon& weapon = model_.weapons[impact.weapon];
    const Launch& launch = launches_.at(impact.id);
    const float range =
        std::min(level_distance(launch.from, launch.mark), level_distance(launch.from, mark_.position));
    const float allowed = 15 + 2 * weapon.scatter + weapon.blast_radius + 0.25F * range;
    const bool flew_by =
        weapon.flight == scenario::Flight::cruise && level_distance(impact.position, mark_.position) > 40;
    if (mark_.health > 0 && (flew_by || level_distance(launch.from, impact.position) < range - allowed))
      object(fmt::format("{} {} went into the ground", weapon.name, impact.id), impact.position);
  }

  const Arena& arena_;
  const Matchup& matchup_;
  const scenario::Model& model_;
  bool has_sea_;
  UnitView mark_;
  std::map<Id, Launch> launches_;
  double in_reach_for_ = 0;
  bool had_its_chance_ = false;
  bool excused_ = false;
};

}  // namespace

const char* name_of(Land land) {
  return std::array{"flat", "hilly", "cliff", "coastal"}.at(static_cast<std::size_t>(land));
}

Arena::Arena(Land land)
    : land_(land), terrain_{points_a_side, points_a_side, {}}, random_(static_cast<unsigned>(land)) {
  std::string grid =
      fmt::format("ncols {0}\nnrows {0}\nxllcenter 0\nyllcenter 0\ncellsize {1}\n", points_a_side, cell);
  for (int row = 0; row < points_a_side; ++row) {
    for (int column = 0; column < points_a_side; ++column) {
      terrain_.heights.push_back(
          shape_of(land, static_cast<float>(column) * cell, static_cast<float>(row) * cell));
      grid += fmt::format("{:.2f} ", shape_of(land, static_cast<float>(column) * cell,
                                              static_cast<float>(points_a_side - 1 - row) * cell));
    }
  }
  scratch_.write("ground.asc", grid);
}

float Arena::land_height(const Vec3& at) const {
  const float u = std::clamp(at.x / cell, 0.0F, points_a_side - 1.001F);
  const float v = std::clamp(at.y / cell, 0.0F, points_a_side - 1.001F);
  const float* south =
      &terrain_.heights[static_cast<std::size_t>(v) * points_a_side + static_cast<std::size_t>(u)];
  const float east = u - std::floor(u);
  return std::lerp(std::lerp(south[0], south[1], east),
                   std::lerp(south[points_a_side], south[points_a_side + 1], east), v - std::floor(v));
}

bool Arena::in_sight(const Vec3& from, const Vec3& to) const {
  for (int step = 1; step < 40; ++step) {
    const Vec3 point = between(from, to, static_cast<float>(step) / 40);
    if (point.z < land_height(point) - 0.1F) return false;
  }
  return true;
}

// The standard distributions differ between libraries.
float Arena::draw(float low, float high) {
  return std::lerp(low, high, static_cast<float>(random_() % 10000) / 10000);
}

bool Arena::suits(Domain domain, const Vec3& at) const {
  if (domain == Domain::air) return true;
  if (land_ == Land::cliff && at.x > 735 && at.x < 765) return false;
  return land_ != Land::coastal || (domain == Domain::sea ? land_height(at) < -2 : land_height(at) > 2);
}

Vec3 Arena::place_near(const Vec3& centre, float range, Domain domain) {
  // Where nothing at that range suits, it looks a little further each time.
  for (;; range += 0.5F) {
    const Vec3 at = level(centre) + along_heading(draw(0, 360)) * range;
    if (suits(domain, at)) return {at.x, at.y, std::max(land_height(at), 0.0F)};
  }
}

std::string Arena::stage(const Matchup& matchup, bool far, bool moving) {
  const Mark& mark = matchup.mark;
  Staging staging{.far = far, .moving = moving};
  staging.mark = place_near({750, 750, 0}, draw(20, 150), mark.domain);
  staging.attacker =
      place_near(staging.mark, (far ? matchup.far : matchup.near) * draw(0.9F, 1), matchup.attacker);
  staging.heading = heading_of(staging.mark - staging.attacker);
  std::string toml =
      fmt::format("duration = 120\n{}\n", land_ == Land::flat ? "" : "world.heightmap = 'ground.asc'");
  toml += R"(type.truck = { radius = 2, speed = 4 }
type.barge = { domain = 'sea', radius = 6, speed = 4 }
type.drone = { domain = 'air', radius = 2, speed = 12 }
type.beacon = { speed = 4, autonomy = 'alone', radar = { range = 1, arc = 360 } }
)";
  toml += fmt::format(
      "[[unit]]\nname = 'mark'\ntype = '{}'\nteam = '{}'\nposition = [{:.1f}, {:.1f}{}]\n", mark.type,
      matchup.defends ? "blue" : "red", staging.mark.x, staging.mark.y,
      mark.height > 0 ? fmt::format(", {:.1f}", (land_ == Land::flat ? 0 : 100) + mark.height) : "");
  if (moving) {
    const Vec3 goal = place_near(staging.mark, 25 * mark.speed, mark.domain);
    toml += fmt::format("speed = {}\nloop = true\nroute = [[{:.1f}, {:.1f}], [{:.1f}, {:.1f}]]\n", mark.speed,
                        goal.x, goal.y, staging.mark.x, staging.mark.y);
  }
  return toml + matchup.attacker_toml(staging);
}

Findings Arena::fight(const Matchup& matchup, int rounds) {
  constexpr std::uint32_t ticks_between_looks = 10;
  Findings findings;
  const bool needs_sea = matchup.attacker == Domain::sea || matchup.mark.domain == Domain::sea;
  if (needs_sea && (land_ == Land::hilly || land_ == Land::cliff)) return findings;
  for (int bout = 0; bout < 4 * rounds; ++bout) {
    const std::string toml = stage(matchup, bout % 2 == 1, bout % 4 >= 2);
    const Scenario scenario = Scenario::parse(toml, {}, scratch_.path("fight.toml"));
    Battle battle(scenario, on("simd"));
    Umpire umpire(*this, matchup, scenario, land_ == Land::coastal);
    while (!battle.done() && !(umpire.hit && battle.threats().in_flight == 0)) {
      if (battle.tick() % ticks_between_looks == 0) umpire.watch_units(battle, ticks_between_looks / 30.0);
      battle.step();
      for (const Event& event : battle.events()) umpire.watch(event);
    }
    umpire.finish();
    ++findings.fights;
    findings.fights_with_shots += umpire.fired() ? 1 : 0;
    findings.fights_with_hits += umpire.hit ? 1 : 0;
    if (!umpire.nonsense.empty()) findings.nonsense.push_back(umpire.nonsense + "\n" + toml);
  }
  return findings;
}

}  // namespace volley::test
