-- Sets a battle up in Spring, marks the timed frames, and counts the work that was done.
local B = VFS.Include("LuaRules/battle.lua")
local BANK = 1e6  -- A ground shot costs one metal and an air shot one energy, so the engine counts them without Lua.
local xs, ys, zs, spentBefore, weaponIds = {}, {}, {}, {}, {}
for id, def in pairs(WeaponDefs) do weaponIds[def.name] = id end

local function disc(radius)
  local r, angle = radius * math.sqrt(math.random()), 2 * math.pi * math.random()
  return r * math.cos(angle), r * math.sin(angle)
end

local shot = { pos = {}, speed = {}, team = 1, ttl = 100000, gravity = -B.gravity }
local function launch(weapon, x, y, z, vx, vy, vz)
  local p, v = shot.pos, shot.speed
  p[1], p[2], p[3], v[1], v[2], v[3] = x, y, z, vx, vy, vz
  return Spring.SpawnProjectile(weaponIds[weapon], shot)
end

local function launchShell()
  local x, z = disc(B.shell_disc)
  local aimX, aimZ = disc(B.shell_disc)
  local range = math.max(1, math.sqrt((aimX - x) ^ 2 + (aimZ - z) ^ 2))
  local angle = (math.pi - math.asin(range * B.gravity / B.shell_speed ^ 2)) / 2
  local level = B.shell_speed * math.cos(angle) / range
  launch("lob", B.middle + x, B.ground + B.shell_height, B.middle + z,
    (aimX - x) * level, B.shell_speed * math.sin(angle), (aimZ - z) * level)
end

local function deploy(kind, team, x, z, advance, missiles)
  local y = B.ground + (kind == "crawler" and 0 or B.height)
  local id = Spring.CreateUnit(kind, x, y, z, advance < 0 and "north" or "south", team)
  if kind ~= "crawler" then
    Spring.SetUnitPosition(id, x, y, z)
    Spring.SetUnitVelocity(id, 0, 0, advance < 0 and -B.jet_speed or B.jet_speed)
  end
  if advance ~= 0 then
    Spring.GiveOrderToUnit(id, kind == "jet" and CMD.PATROL or CMD.MOVE, { x, B.ground, z + advance }, 0)
  end
  for _ = 1, missiles do
    local dx, dz = disc(B.missile_disc)
    local missile = launch("chaser", x - B.missile_lead + dx, y, z + dz, B.missile_speed, 0, 0)
    Spring.SetProjectileTarget(missile, id, string.byte("u"))
    Spring.SetProjectileIgnoreTrackingError(missile, true)
  end
end

local function report(name, value) Spring.Echo(string.format("PEER count %s %d", name, value)) end

local function census(sort, ids, position, when)
  report(sort .. "_" .. when, #ids)
  if sort ~= B.subject then return end
  local moved = 0
  for _, id in ipairs(ids) do
    local x, y, z = position(id)
    if xs[id] and (x - xs[id]) ^ 2 + (y - ys[id]) ^ 2 + (z - zs[id]) ^ 2 > B.step ^ 2 then moved = moved + 1 end
    xs[id], ys[id], zs[id] = x, y, z
  end
  report("moved", moved)
end

local function censusAll(when)
  census("units", Spring.GetAllUnits(), Spring.GetUnitPosition, when)
  census("projectiles", Spring.GetProjectilesInRectangle(-1e5, -1e5, 1e5, 1e5), Spring.GetProjectilePosition, when)
end

local function spent()
  local total = { ground_shots = 0, air_shots = 0, hits = 0 }
  for team = 0, 1 do
    total.ground_shots = total.ground_shots + BANK - Spring.GetTeamResources(team, "metal")
    total.air_shots = total.air_shots + BANK - Spring.GetTeamResources(team, "energy")
  end
  for _, id in ipairs(Spring.GetAllUnits()) do
    local health, full = Spring.GetUnitHealth(id)
    total.hits = total.hits + (full - health)
  end
  return total
end

local agenda = {
  [0] = function()
    for team = 0, 1 do
      for _, key in ipairs({ "ms", "es", "m", "e" }) do Spring.SetTeamResource(team, key, BANK) end
    end
    for _, unit in ipairs(VFS.Include("LuaRules/units.lua")) do deploy(unpack(unit)) end
    for _ = 1, B.shells do launchShell() end
  end,
  [B.first - 1] = function() censusAll("first") spentBefore = spent() end,
  [B.first] = function() SendToUnsynced("mark") end,
  [B.last] = function() SendToUnsynced("mark") end,
  [B.last + 1] = function() censusAll("last") end,
  [B.finish + 2] = function()
    for name, value in pairs(spent()) do report(name, value - spentBefore[name]) end
    SendToUnsynced("quit")
  end,
}

function GameFrame(frame)
  if agenda[frame] then agenda[frame]() end
end
