"""A battle's summary under the column names of `volley study --csv`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from ._core import Batch, Scenario
from .results import IncomingCounts, Summary, TeamSummary

Row = dict[str, Any]

MOST_UNITS = 256


def spawned_names(value: object) -> Iterator[str]:
    """The units that the commands in part of a scenario spawn singly."""
    if isinstance(value, dict):
        if value.get("action") == "spawn" and "count" not in value and value.get("unit"):
            yield value["unit"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from spawned_names(item)


def known_units(scenario: Scenario) -> Iterator[str]:
    """The units whose names are known before the battle."""
    yield from Batch([scenario], backend="scalar", threads=1).unit_names(0).values()
    text = scenario.resolved()
    if '"spawn"' in text:
        document = tomllib.loads(text)
        yield from spawned_names([document.get("command"), document.get("trigger")])


class Columns:
    """Every row of a study has the same columns, even where its settings have different teams or units."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self.teams = list(dict.fromkeys(team for scenario in scenarios for team in scenario.teams))
        units = dict.fromkeys(name for scenario in scenarios for name in known_units(scenario))
        self.units = sorted(units, key=lambda name: bool(re.search(r"_[0-9]+$", name)))[:MOST_UNITS]

    def row(self, summary: Summary) -> Row:
        row: Row = {"seed": summary.seed, "state_hash": f"{summary.state_hash:016x}", "ticks": summary.ticks}
        for name in ("launched", "intercepted", "leaked", "expired", "in_flight", "refused"):
            row[name] = getattr(summary.threats, name)
        for reason, count in summary.threats.leaked_by.items():
            row[f"leaked_{reason}"] = count
        row["interceptors_fired"] = summary.interceptors.fired
        for team in self.teams:
            units = [unit for unit in summary.units if unit.team == team]
            row[f"damage_{team}"] = sum((max(0.0, unit.starting_health - unit.health) for unit in units), 0.0)
            row[f"destroyed_{team}"] = sum(unit.health <= 0 for unit in units)
        row["winner"] = summary.winner
        sides = {side.name: side for side in summary.teams}
        for team in self.teams:
            row.update((f"{name}_{team}", value) for name, value in team_figures(sides.get(team)).items())
        # A name that was freed and given again stands for the last unit to bear it.
        survived = {unit.name: int(unit.health > 0) for unit in summary.units}
        row.update((f"survived_{name}", survived.get(name)) for name in self.units)
        return row


def team_figures(side: TeamSummary | None) -> Row:
    side = side or TeamSummary("", 0.0, 0.0, IncomingCounts(0, 0, 0), 0.0, 0.0)
    return {
        "spent": side.spent,
        "lost": side.lost,
        "incoming_launched": side.incoming.launched,
        "incoming_intercepted": side.incoming.intercepted,
        "incoming_leaked": side.incoming.leaked,
        "damage_done": side.damage_done,
        "damage_taken": side.damage_taken,
    }
