"""Scenarios and programs that the tests share."""

import os
import subprocess
from pathlib import Path

from volley import Battle, Scenario

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("VOLLEY_BUILD_DIR", ROOT / "build"))
RAID = ROOT / "examples/raid.toml"

FIELD = """
duration = 20

[[unit]]
name = "tank"
type = "tank"
team = "blue"
position = [100, 100]

[[unit]]
name = "depot"
type = "depot"
team = "red"
position = [500, 100]
"""


def raid() -> Scenario:
    """Four missiles against a battery and a depot."""
    return Scenario.load(RAID)


def field() -> Scenario:
    """A tank and an enemy depot, too far apart to fight."""
    return Scenario.parse(FIELD)


def ids_of(battle: Battle) -> dict[str, int]:
    return {name: id for id, name in battle.unit_names().items()}


def output_of(*command: object, env: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=240, env=env).stdout


def program(*arguments: object) -> str:
    return output_of(BUILD / "volley", *arguments)
