#include "tests/support/sortie.hpp"

#include <fmt/core.h>

#include "tests/support/scratch.hpp"

namespace volley::test {
namespace {

std::string unit_entry(const char* team, const std::string& name, const std::string& type,
                       const std::string& position, const std::string& more) {
  return fmt::format("[[unit]]\nname = '{}'\ntype = '{}'\nteam = '{}'\nposition = [{}]\n{}\n", name, type,
                     team, position, more);
}

}  // namespace

std::string blue(const std::string& name, const std::string& type, const std::string& position,
                 const std::string& more) {
  return unit_entry("blue", name, type, position, more);
}

std::string red(const std::string& name, const std::string& type, const std::string& position,
                const std::string& more) {
  return unit_entry("red", name, type, position, more);
}

std::string order(double time, const std::string& unit, const std::string& action, const std::string& more) {
  return fmt::format("[[command]]\ntime = {}\nunit = '{}'\naction = '{}'\n{}\n", time, unit, action, more);
}

std::string practice_types() {
  return R"(
    [type.drone]
    domain = "air"
    speed = 35
    [type.balloon]
    domain = "air"
    [type.bunker]
    radius = 5
    [type.gunfighter]
    extends = "fighter"
    slots = [{ weapon = "cannon", ammo = 400, range = 130, cone = 10, burst = 6, pause = 1 }]
  )";
}

Scenario on_ground(const std::string& toml, const std::function<float(float x, float y)>& height,
                   const std::vector<std::string>& overrides) {
  constexpr int side = 301;
  std::vector<std::string> settings = overrides;
  settings.emplace_back("world.heightmap=flat.asc");
  const Scratch scratch;
  scratch.write("flat.asc", "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 1500\n0 0 0 0\n");
  const Scenario flat = Scenario::parse(toml, settings, scratch.path("scenario.toml"));
  Terrain terrain{side, side, {}};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      terrain.heights.push_back(height(column * 5.0F, row * 5.0F));
  }
  return Scenario::restore(flat.resolved(), terrain);
}

Sortie::Sortie(const Scenario& scenario, std::uint64_t seed) : scenario_(scenario) {
  Battle battle(scenario, on("simd"), seed);
  while (!battle.done()) {
    battle.step();
    for (const Event& event : battle.events()) events.push_back(event);
    const std::span<const UnitView> units = battle.units();
    while (tracks_.size() < units.size()) {
      index_[units[tracks_.size()].id] = tracks_.size();
      tracks_.emplace_back();
    }
    for (std::size_t i = 0; i < units.size(); ++i) tracks_[i].emplace_back(units[i]).name = {};
  }
  summary = battle.summary();
}

Id Sortie::id(const std::string& name) const {
  for (std::size_t i = 0; i < summary.units.size(); ++i) {
    if (summary.units[i].name == name) return tracks_[i][0].id;
  }
  throw std::invalid_argument("no unit is named " + name);
}

const UnitView& Sortie::at(const std::string& name, double time) const {
  return track(name).at(static_cast<std::size_t>(time * scenario_.tick_rate()));
}

float Sortie::least_height(const std::string& name) const {
  float least = 1e9F;
  for (const UnitView& unit : track(name)) least = lesser(least, height_of(unit));
  return least;
}

std::vector<Event> Sortie::about(const std::string& name, EventKind kind, std::string_view reason) const {
  std::vector<Event> found = of(kind, reason);
  std::erase_if(found, [unit = id(name)](const Event& event) { return event.id != unit; });
  return found;
}

std::string Sortie::story(const std::string& name) const {
  std::string text;
  for (const Event& event : pilot(name)) text += std::string(event.reason) + " ";
  return text;
}

Id Sortie::first_target(const std::string& name) const {
  for (const Event& event : pilot(name)) {
    if (event.other != 0) return event.other;
  }
  return 0;
}

std::vector<Event> Sortie::shots(const std::string& name, const std::string& weapon) const {
  const std::vector<std::string> weapons = scenario_.weapons();
  std::vector<Event> found = of(EventKind::launch);
  std::erase_if(found, [&, unit = id(name)](const Event& event) {
    return event.unit != unit || (!weapon.empty() && weapons[event.weapon] != weapon);
  });
  return found;
}

}  // namespace volley::test
