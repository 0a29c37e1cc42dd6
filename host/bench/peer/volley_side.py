"""Fights a battle in Volley.

It is charged the user and system time of a run to the end of the timed ticks, less that of a run to their
start.
"""

from __future__ import annotations

import csv
import json
import math
import resource
import statistics
import subprocess
from pathlib import Path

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
    SORTS,
    Battle,
    PeerError,
    Result,
    salvo,
)

# Each hit takes 0.01 of a unit's health, so that the counts hold.
VOLLEY_CATALOGUE = f"""
[weapon.lob]
speed = {SHELL_SPEED}
arc = "high"
drag = 0.0001
potency = 1

[weapon.chaser]
flight = "homing"
speed = {MISSILE_SPEED}
drag = 0.0002
sustain_thrust = {0.0002 * MISSILE_SPEED**2}
sustain_time = 60
steer_limit = 100
lift = 1
least_elevation = 0
potency = 1

[weapon.pellet]
threat_class = "none"
speed = {GUN_SPEED}
drag = 0.0001
life = 1
radius = 0
potency = 1

[type.crawler]
radius = {RADIUS}
mitigation = 0.99
speed = {CRAWLER_SPEED}
slots = [{{ weapon = "pellet", against = "ground", ammo = 100000, range = {GUN_RANGE}, pause = {GUN_PAUSE} }}]

[type.drone]
domain = "air"
radius = {RADIUS}
mitigation = 0.99
speed = {JET_SPEED}

[type.jet]
extends = "drone"
aircraft = {{ role = "fighter", cruise_height = {JET_HEIGHT} }}

[[type.jet.slots]]
weapon = "pellet"
against = "air"
ammo = 100000
range = {JET_RANGE}
cone = 15
pause = {JET_PAUSE}
"""


def volley_scenario(battle: Battle) -> str:
    parts = [
        f"duration = {battle.end / RATE}\ntick_rate = {RATE}",
        f"world = {{ size = {battle.size}, gravity = {GRAVITY}, visibility = {JET_SIGHT} }}",
        VOLLEY_CATALOGUE,
    ]
    for i, unit in enumerate(battle.units):
        height = [] if unit.kind == "crawler" else [JET_HEIGHT]
        start, goal = [unit.x, unit.y, *height], [unit.x, unit.y + unit.advance, *height]
        parts.append(f'[[unit]]\nname = "u{i}"\ntype = "{unit.kind}"\nteam = "{("blue", "red")[unit.team]}"')
        parts.append(f"position = {start}\nheading = {180 if unit.advance < 0 else 0}\nskill = 'ace'")
        if unit.kind == "jet":
            parts.append(f"route = {[goal, start]}\nloop = true")
        elif unit.advance:
            parts.append(f"route = {[goal]}")
        if battle.name == "homing":
            parts.append(f'[[raid]]\nweapon = "chaser"\ncount = {salvo(battle, i)}\ntarget = "u{i}"')
            parts.append(f"from = {[unit.x - MISSILE_LEAD, unit.y, JET_HEIGHT]}\nspread = {MISSILE_DISC}")
    if battle.name == "shells":
        middle = [battle.size / 2] * 2
        parts.append(
            f'[[raid]]\nweapon = "lob"\ncount = {battle.count}\n'
            f"from = {[*middle, SHELL_HEIGHT]}\nat = {middle}"
        )
        parts.append(f"spread = {SHELL_DISC}\nscatter = {SHELL_DISC}")
    return "\n".join(parts) + "\n"


def run(command: list[str]) -> float:
    """Runs a command, and gives its user and system time in seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        raise PeerError(f"{' '.join(command)} failed:\n{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure_volley(volley: str, battle: Battle, folder: Path) -> Result:
    scenario, recording, table, log = (folder / name for name in ("s.toml", "r.h5", "r.csv", "events.jsonl"))
    scenario.write_text(volley_scenario(battle))

    def fight(ticks: int, *options: str) -> float:
        duration = f"duration={ticks / RATE}"
        return run([volley, "run", str(scenario), "--threads", "1", "--json", "--set", duration, *options])

    samples: list[float] = []
    spent = 0.0
    while len(samples) < 3 or (spent < 6 and len(samples) < 25):
        short, long = fight(battle.first), fight(battle.last)
        samples.append(1000 * (long - short) / (battle.last - battle.first))
        spent += short + long

    # Counting has a run of its own, so that recording is not timed.
    fight(battle.end, "--out", str(recording), "--frame-rate", str(RATE / battle.first), "--events", str(log))
    run([volley, "export", str(recording), "--format", "csv", "--out", str(table)])
    spread = {"runs": len(samples), "least": min(samples), "most": max(samples)}
    return Result(statistics.median(samples), count_volley(battle, table, log), spread)


def count_volley(battle: Battle, table: Path, log: Path) -> dict[str, int]:
    moments = {battle.first: "first", battle.last: "last"}
    places: dict[str, dict[str, list[float]]] = {
        f"{sort}_{when}": {} for sort in SORTS for when in moments.values()
    }
    with table.open() as rows:
        for row in csv.DictReader(rows):
            when = moments.get(round(float(row["t"]) * RATE))
            if when and float(row["health"] or 100) > 50:  # At 50 a unit is disabled.
                sort = "units" if row["kind"] == "unit" else "projectiles"
                places[f"{sort}_{when}"][row["id"]] = [float(row[axis]) for axis in "xyz"]
    before, after = places[f"{battle.subject}_first"], places[f"{battle.subject}_last"]
    counts = {key: len(found) for key, found in places.items()}
    counts["moved"] = sum(math.dist(at, after.get(key, at)) > 1 for key, at in before.items())
    counts.update(ground_shots=0, air_shots=0, hits=0)
    with log.open() as lines:
        for event in map(json.loads, lines):
            if event["tick"] >= battle.first and event["kind"] == "launch":
                counts["air_shots" if battle.units[event["unit"] - 1].kind == "jet" else "ground_shots"] += 1
            elif event["tick"] >= battle.first and event["kind"] == "damage" and event["other"]:
                counts["hits"] += 1
    return counts
