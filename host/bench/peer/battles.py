"""The battles that both engines fight. Lengths are in world metres (wm), and times in seconds."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Callable

RATE = 30  # Spring's tick rate is fixed.
MAP_STEP = 256  # The side of a Spring map is a multiple of this.
GRAVITY = 8.75
SHELL_SPEED, SHELL_DISC, SHELL_HEIGHT = 130, 800, 10
MISSILE_SPEED, MISSILE_DISC, MISSILE_LEAD = 90, 50, 1900
CRAWLER_SPEED, GUN_SPEED, GUN_RANGE, GUN_PAUSE = 3, 260, 150, 2
JET_SPEED, JET_HEIGHT, JET_SIGHT, JET_RANGE, JET_PAUSE = 45, 60, 400, 130, 1
RADIUS = 2
SORTS = ("units", "projectiles")


class PeerError(Exception):
    """An engine failed, or did not do the work that was asked of it."""


@dataclass(frozen=True)
class Unit:
    kind: str  # crawler, jet or drone
    team: int
    x: float
    y: float
    advance: float = 0  # How far north it is sent.


@dataclass(frozen=True)
class Battle:
    name: str
    count: int
    size: int
    units: list[Unit]
    first: int  # The timed ticks run from this one
    last: int  # to this one, which is a multiple of it.
    end: int  # Shots and hits are counted up to this one.

    @property
    def subject(self) -> str:
        """What there are `count` of."""
        return "units" if self.name == "armies" else "projectiles"


@dataclass
class Result:
    ms_per_tick: float
    counts: dict[str, int]
    detail: dict[str, float] = field(default_factory=dict)


def shells(count: int) -> Battle:
    units = [Unit("crawler", 0, 484 + 120 * (i % 10), 484 + 120 * (i // 10)) for i in range(100)]
    return Battle("shells", count, 2048, units, 4 * RATE, 16 * RATE, 16 * RATE)


def homing(count: int) -> Battle:
    units = [
        Unit("drone", 0, 100 + MISSILE_LEAD + 100 * (i % 10), 100 + 100 * (i // 10), 2000) for i in range(100)
    ]
    return Battle("homing", count, 3072, units, 2 * RATE, 10 * RATE, 35 * RATE)


def armies(count: int) -> Battle:
    """Lines five deep face each other. The front is cut into bands, so that every gun has a target."""
    rows, spacing, gap, pitch, margin = 5, 16, 106, 480, 128
    jets = count // 20
    crawlers = count // 2 - jets
    bands = max(1, round(math.sqrt(crawlers / rows * spacing / pitch)))
    columns = math.ceil(crawlers / rows / bands)

    def place(column: float) -> tuple[float, float]:
        return margin + column % columns * spacing, margin + (column // columns + 0.5) * pitch

    units = []
    for team, ahead in enumerate((1, -1)):
        for i in range(crawlers):
            x, y = place(i // rows)
            units.append(Unit("crawler", team, x, y - ahead * (gap / 2 + i % rows * spacing), ahead * gap))
        for i in range(jets):
            x, y = place((i + team / 2) * crawlers / rows / jets)
            units.append(Unit("jet", team, x, y - ahead * 220, ahead * 440))
    size = MAP_STEP * math.ceil((max(columns * spacing, bands * pitch) + 2 * margin) / MAP_STEP)
    return Battle("armies", len(units), size, units, 4 * RATE, 12 * RATE, 12 * RATE)


BATTLES: dict[str, Callable[[int], Battle]] = {"shells": shells, "homing": homing, "armies": armies}


def salvo(battle: Battle, index: int) -> int:
    """The number of missiles that chase one of the units."""
    return len(range(index, battle.count, len(battle.units)))
