"""Writes a battle as a Spring game: its map, model, scripts, units and weapons."""

from __future__ import annotations

import json
import struct
from pathlib import Path
from typing import Any

from battles import (
    RATE,
    GRAVITY,
    SHELL_SPEED,
    SHELL_DISC,
    SHELL_HEIGHT,
    MISSILE_SPEED,
    MISSILE_DISC,
    MISSILE_LEAD,
    CRAWLER_SPEED,
    GUN_SPEED,
    GUN_RANGE,
    GUN_PAUSE,
    JET_SPEED,
    JET_HEIGHT,
    JET_SIGHT,
    JET_RANGE,
    JET_PAUSE,
    RADIUS,
    Battle,
    salvo,
)

HERE = Path(__file__).parent
ELMOS = 4  # Spring's units of length in one wm.

# The speed is asked to be far higher than any machine reaches, so that frames are always waiting.
START_SCRIPT = """[GAME] {
  GameType=Peer 1; MapName=Flat 1; IsHost=1; OnlyLocal=1; HostIP=127.0.0.1; MyPlayerName=watcher;
  StartPosType=0; GameStartDelay=0; RecordDemo=0;
  [MODOPTIONS] { MinSpeed=10000000; MaxSpeed=10000000; }
  [PLAYER0] { Name=watcher; Spectator=1; }
  [TEAM0] { TeamLeader=0; AllyTeam=0; }
  [TEAM1] { TeamLeader=0; AllyTeam=1; }
  [ALLYTEAM0] { NumAllies=0; }
  [ALLYTEAM1] { NumAllies=0; }
}
"""

SETTINGS = "WorkerThreadCount = 1\nPathingThreadCount = 1\nServerSleepTime = 1\nHangTimeout = -1\nSound = 0\n"
GROUND = 100  # The map's height in elmos, clear of the water at 0.


def lua(value: Any) -> str:
    """A Lua literal. Keys are in lower case, since Spring's own scripts look for no other."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key.lower()} = {lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(lua, value)) + "}"
    return json.dumps(value)


def flat_map(size: int) -> tuple[bytes, bytes]:
    """An .smf map and its .smt file of one tile."""
    side = size * ELMOS // 8
    chunks = [
        bytes(2 * (side + 1) ** 2),  # heights
        bytes(side**2 // 4),  # terrain types
        struct.pack("<3i", 1, 1, 1) + b"flat.smt\0" + bytes(side**2 // 4),  # tiles
        bytes(699048),  # minimap
        bytes(side**2 // 4),  # metal
        bytes(8),  # features
    ]
    offsets = [80 + sum(map(len, chunks[:i])) for i in range(len(chunks))]
    header = struct.pack(
        "<16s7i2f7i", b"spring map file", 1, 1, side, side, 8, 8, 32, GROUND, GROUND + 1, *offsets, 0
    )
    return header + b"".join(chunks), struct.pack("<16s4i", b"spring tilefile", 1, 1, 32, 1) + bytes(680)


def model() -> bytes:
    """An .s3o model of one piece, which is one triangle, in a sphere of the units' radius."""
    r = RADIUS * ELMOS
    corners = b"".join(
        struct.pack("<8f", *at, 0, 1, 0, 0, 0) for at in ((-r, -r, -r), (r, -r, -r), (0, r, r))
    )
    piece, vertices, indices, name = 52, 104, 200, 212
    header = struct.pack("<12si5f4i", b"Spring unit", 0, r, 2 * r, 0, r, 0, piece, 0, 0, 0)
    body = struct.pack("<10i3f", name, 0, 0, 3, vertices, 0, 0, 3, indices, 0, 0, r, 0)
    return header + body + corners + struct.pack("<3i", 0, 1, 2) + b"base\0"


def unit_script() -> bytes:
    """A .cob script whose gun is always aimed, and fires from the model's one piece."""
    local, push, store, leave = 0x10022000, 0x10021001, 0x10023002, 0x10065000
    muzzle = [local, push, 0, store, 0, push, 0, leave]
    code = [*muzzle, *muzzle, local, local, push, 1, leave]
    names = [b"QueryWeapon1\0", b"AimFromWeapon1\0", b"AimWeapon1\0", b"base\0"]
    entries, script_names, piece_names, start = 52, 64, 76, 80
    text = start + 4 * len(code)
    words = [4, 3, 1, len(code), 0, 0, entries, script_names, piece_names, start, text, 0, 0]
    words += [0, len(muzzle), 2 * len(muzzle), *(text + sum(map(len, names[:i])) for i in range(4)), *code]
    return struct.pack(f"<{len(words)}i", *words) + b"".join(names)


def spring_defs() -> tuple[dict[str, Any], dict[str, Any]]:
    """As in Volley, shots pass through friends and dig no craters, and aircraft never collide."""
    shot = dict(
        damage=dict(default=1),
        impactOnly=True,
        impulseFactor=0,
        craterMult=0,
        explosionGenerator="custom:none",
    )
    shot.update(
        avoidFriendly=False,
        avoidFeature=False,
        avoidNeutral=False,
        collideFriendly=False,
        collideFeature=False,
    )
    gun = dict(shot, weaponType="Cannon", weaponVelocity=GUN_SPEED * ELMOS)
    speed = MISSILE_SPEED * ELMOS
    weapons = dict(
        lob=dict(shot, weaponType="Cannon", weaponVelocity=SHELL_SPEED * ELMOS, range=2 * SHELL_DISC * ELMOS),
        chaser=dict(
            shot,
            weaponType="MissileLauncher",
            weaponVelocity=speed,
            tracks=True,
            turnRate=12000,
            smokeTrail=False,
        ),
        ground_gun=dict(gun, range=GUN_RANGE * ELMOS, reloadTime=GUN_PAUSE, turret=True, metalPerShot=1),
        air_gun=dict(
            gun, range=JET_RANGE * ELMOS, reloadTime=JET_PAUSE, turret=True, energyPerShot=1, flightTime=1
        ),
    )
    unit = dict(
        objectName="unit.s3o", script="unit.cob", maxDamage=1e5, canMove=True, footprintX=1, footprintZ=1
    )
    unit.update(buildCostMetal=100, fireState=2, explodeAs="lob", selfDestructAs="lob")
    drone = dict(unit, category="AIR", canFly=True, collide=False, sightDistance=0, maxAcc=0.1)
    drone.update(
        maxVelocity=JET_SPEED * ELMOS / RATE, cruiseAlt=JET_HEIGHT * ELMOS / 1.5
    )  # Planes fly at 1.5 times this.
    crawler = dict(unit, category="GROUND", movementClass="tracks", sightDistance=(GUN_RANGE + 10) * ELMOS)
    crawler.update(maxVelocity=CRAWLER_SPEED * ELMOS / RATE, acceleration=0.1, brakeRate=0.1, turnRate=500)
    crawler.update(weapons=[dict(name="ground_gun", onlyTargetCategory="GROUND")])
    jet = dict(drone, airSightDistance=JET_SIGHT * ELMOS, noChaseCategory="GROUND")
    jet.update(weapons=[dict(name="air_gun", onlyTargetCategory="AIR", mainDir="0 0 1", maxAngleDif=30)])
    return dict(crawler=crawler, drone=drone, jet=jet), weapons


def write_spring(battle: Battle, folder: Path) -> None:
    units, weapons = spring_defs()
    lengths = dict(
        middle=battle.size / 2, height=JET_HEIGHT, step=1, shell_disc=SHELL_DISC, shell_height=SHELL_HEIGHT
    )
    lengths.update(missile_disc=MISSILE_DISC, missile_lead=MISSILE_LEAD, gravity=GRAVITY / RATE**2)
    lengths.update(
        shell_speed=SHELL_SPEED / RATE, missile_speed=MISSILE_SPEED / RATE, jet_speed=JET_SPEED / RATE
    )
    numbers: dict[str, Any] = {key: value * ELMOS for key, value in lengths.items()}
    numbers.update(ground=GROUND, first=battle.first, last=battle.last, finish=battle.end)
    numbers.update(subject=battle.subject, shells=battle.count if battle.name == "shells" else 0)
    army = [
        [
            u.kind,
            u.team,
            u.x * ELMOS,
            u.y * ELMOS,
            u.advance * ELMOS,
            salvo(battle, i) if battle.name == "homing" else 0,
        ]
        for i, u in enumerate(battle.units)
    ]
    rules = dict(
        system=dict(pathFinderSystem=0 if battle.name == "armies" else -1),  # The default one, or none.
        sensors=dict(
            los=dict(losMipLevel=3, airMipLevel=4, radarMipLevel=4)
        ),  # Coarser, so cheaper, than the default.
    )
    starts = "{[0] = {startPos = {x = 8, z = 8}}, {startPos = {x = 16, z = 16}}}"
    smf, smt = flat_map(battle.size)
    tables: dict[str, Any] = {
        "modinfo.lua": dict(
            name="Peer", version="1", modtype=1, depend=["Spring content v1", "Spring Cursors"]
        ),
        "gamedata/modrules.lua": rules,
        "gamedata/movedefs.lua": [
            dict(name="tracks", footprintX=1, footprintZ=1, maxSlope=30, maxWaterDepth=10)
        ],
        "gamedata/sidedata.lua": [dict(name="side", startUnit="crawler")],
        "gamedata/explosions.lua": dict(none=dict(useDefaultExplosions=False)),
        "units/units.lua": units,
        "weapons/weapons.lua": weapons,
        "LuaRules/battle.lua": numbers,
        "LuaRules/units.lua": army,
    }
    files: dict[str, str | bytes] = {
        f"games/peer.sdd/{name}": f"return {lua(table)}\n" for name, table in tables.items()
    }
    files |= {
        "games/peer.sdd/LuaRules/main.lua": (HERE / "gadget.lua").read_text(),
        "games/peer.sdd/LuaRules/draw.lua": (HERE / "profiler.lua").read_text(),
        "games/peer.sdd/objects3d/unit.s3o": model(),
        "games/peer.sdd/scripts/unit.cob": unit_script(),
        "maps/flat.sdd/mapinfo.lua": 'return {name = "Flat", version = "1", modtype = 3, '
        'mapfile = "maps/flat.smf", '
        f"notDeformable = true, gravity = {GRAVITY * ELMOS}, teams = {starts}}}\n",
        "maps/flat.sdd/maps/flat.smf": smf,
        "maps/flat.sdd/maps/flat.smt": smt,
        "script.txt": START_SCRIPT,
        "settings.cfg": SETTINGS,
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
