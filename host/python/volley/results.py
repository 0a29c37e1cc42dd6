"""What a battle reports. Each is a copy, which later ticks leave unchanged.

host/python/native/results.cpp fills the fields by position.
"""

from dataclasses import dataclass
from typing import Literal

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class ThreatCounts:
    """Projectiles that no defence fired at a track. launched = intercepted + leaked + expired + in_flight."""

    launched: int
    intercepted: int
    leaked: int
    expired: int
    in_flight: int
    refused: int
    leaked_by: dict[str, int]


@dataclass(frozen=True)
class InterceptorCounts:
    fired: int
    in_flight: int


@dataclass(frozen=True)
class IncomingCounts:
    """The enemy's threats, of a class that radars track."""

    launched: int
    intercepted: int
    leaked: int


@dataclass(frozen=True)
class UnitSummary:
    """Health is a percentage."""

    name: str
    team: str
    type: str
    health: float
    starting_health: float
    disabled: bool
    present: bool


@dataclass(frozen=True)
class TeamSummary:
    """`spent` and `lost` are the costs of its launches and its destroyed units. Damage is in hit points."""

    name: str
    spent: float
    lost: float
    incoming: IncomingCounts
    damage_done: float
    damage_taken: float


@dataclass(frozen=True)
class WeaponSummary:
    """What a team did to its enemies with one weapon."""

    team: str
    name: str
    launched: int
    damage: float
    kills: int


@dataclass(frozen=True)
class TypeSummary:
    """What a team's units of one type did to its enemies, and how many of them were destroyed."""

    team: str
    name: str
    destroyed: int
    damage: float
    kills: int


@dataclass(frozen=True)
class Score:
    winner: str | None
    teams: list[TeamSummary]
    weapons: list[WeaponSummary]
    types: list[TypeSummary]


@dataclass(frozen=True)
class Summary(Score):
    state_hash: int
    rules_hash: int
    seed: int
    ticks: int
    backend: str
    threats: ThreatCounts
    interceptors: InterceptorCounts
    units: list[UnitSummary]


@dataclass(frozen=True)
class Costs:
    """Totals since the battle began. `seconds` is by stage of the tick."""

    seconds: dict[str, float]
    kernel_launches: int
    bytes_to_host: int
    bytes_to_device: int


@dataclass(frozen=True)
class Ammunition:
    """The rounds in one of a unit's slots, in all its launchers of one weapon, or in its artillery."""

    holder: Literal["slot", "launcher", "artillery"]
    weapon: int
    rounds: int
    full: int
    reserve: int


@dataclass(frozen=True)
class RayHit:
    """`fraction` is of the way along the line. `unit` is 0 for the ground or the sea."""

    position: Vec3
    fraction: float
    unit: int


@dataclass(frozen=True)
class Difference:
    """One field in which two battles differ. `name` is the unit's, if the row has one."""

    table: str
    id: str
    field: str
    ours: str
    theirs: str
    name: str


@dataclass(frozen=True)
class Track:
    id: int
    track_class: str
    position: Vec3
    velocity: Vec3
    firm: bool
    self_defence: bool
    missiles: int
    time_to_last_launch: float | None
    time_of_fall: float | None


@dataclass(frozen=True)
class Missile:
    id: int
    track: int
    position: Vec3
    phase: str
    time_to_go: float


@dataclass(frozen=True)
class Stock:
    weapon: int
    loaded: int
    reserve: int


@dataclass(frozen=True)
class Network:
    """What a team's air-defence network shows its operator. The most urgent track is first."""

    state: str
    status: list[str]
    tracks: list[Track]
    missiles: list[Missile]
    stocks: list[Stock]
    switches: dict[str, bool]
    hold_fire: bool
    channels_in_use: int
    channels: int
