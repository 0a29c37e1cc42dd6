"""Air and missile battles for games: scenarios, battles, batches and studies."""

from ._core import (
    EVENT_DTYPE, NO_WEAPON, PROJECTILE_DTYPE, UNIT_DTYPE, Batch, Battle, Command, Scenario, Snapshot,
    __version__,
)
from ._study import study
from .errors import InputError
from .results import (
    Ammunition, Costs, Difference, IncomingCounts, InterceptorCounts, Missile, Network, RayHit, Score,
    Stock, Summary, TeamSummary, ThreatCounts, Track, TypeSummary, UnitSummary, WeaponSummary,
)

__all__ = [
    "Ammunition", "Batch", "Battle", "Command", "Costs", "Difference", "EVENT_DTYPE", "IncomingCounts",
    "InputError", "InterceptorCounts", "Missile", "NO_WEAPON", "Network", "PROJECTILE_DTYPE", "RayHit",
    "Scenario", "Score", "Snapshot", "Stock", "Summary", "TeamSummary", "ThreatCounts", "Track",
    "TypeSummary", "UNIT_DTYPE", "UnitSummary", "WeaponSummary", "__version__", "study",
]
