#pragma once

namespace volley::test {

/// By 20 s it has something in every table of the state.
inline constexpr const char* busy_battle = R"(
duration = 40
weapon.fuzzy = { path = { base = "bezier", wobble = "helix", flight_time = 9 } }
unit = [
  { name = "depot", type = "depot", position = [750, 200] },
  { name = "battery", type = "sam_battery", position = [750, 300] },
  { name = "radar", type = "counterfire_radar", position = [700, 250] },
  { name = "guns", type = "rocket_artillery", position = [650, 200], move_after_firing = 50 },
  { name = "eyes", type = "spotter", position = [600, 500] },
  { name = "tank", type = "tank", position = [600, 300], route = [[500, 300], [500, 700]], loop = true },
  { name = "foe", type = "tank", team = "red", position = [560, 700], route = [[520, 380]] },
  { name = "lead", type = "fighter", position = [700, 400, 200] },
  { name = "wing", type = "fighter", position = [720, 380, 200], leader = "lead" },
  { name = "bandit", type = "fighter", team = "red", position = [800, 1400, 300], heading = 180 },
  { name = "chopper", type = "helicopter", position = [400, 600] }]
raid = [
  { weapon = "cruise", count = 8, interval = 3, from = [750, 1450], target = "depot" },
  { weapon = "rocket", count = 30, interval = 1, from = [500, 1300], target = "depot" },
  { weapon = "fuzzy", count = 4, interval = 6, from = [900, 1300], target = "depot" },
  { weapon = "designated", team = "blue", count = 4, interval = 6, from = [300, 100, 300], target = "foe", spotter = "eyes" }]
command = [
  { time = 1, action = "mark", unit = "eyes", target = "foe" },
  { time = 12, action = "fly", unit = "chopper", forward = 0.3, on = true },
  { time = 19, action = "destroy", unit = "bandit" }]

[director]
exit = [100, 1400]
waves = { start = 1, period = 8, transports = 2, paratroops = 0.5, patrols = 1 }
zones = { at = [[20, 700], [60, 900], [1400, 900]] }
emplacement = [{ type = "gun_turret", position = [300, 700], time = 3 }, { type = "tank", position = [200, 900], time = 30 }]
strikes = { from = [0, 1500], salvo = 9, delay = 1, interval = 5 }
)";

}  // namespace volley::test
