import pickle
from typing import Any

import numpy as np
import pytest

from volley import Command, InputError


def test_keywords_mean_the_same_as_a_scenarios_keys() -> None:
    command = Command(
        "spawn", unit="squad", name="tank", from_="depot", count=4, formation="wedge", spacing=5,
        offset=(1, 2, 3), route=[(1, 2), np.array([3, 4, 5])], loop=True,
    )
    assert command == Command.parse(
        '{ action = "spawn", unit = "squad", name = "tank", from = "depot", count = 4, formation = "wedge",'
        " spacing = 5, offset = [1, 2, 3], route = [[1, 2], [3, 4, 5]], loop = true }"
    )
    assert (command.action, command.route, command.to) == ("spawn", [(1, 2), (3, 4, 5)], None)
    assert command != Command("spawn", unit="squad")


def test_it_survives_text_and_pickling() -> None:
    command = Command("set", id=7, health=12.5, ammo=3, slot=1, owner="red", tag=2**62, issuer="blue")
    assert Command.parse(str(command)) == command
    assert pickle.loads(pickle.dumps(command)) == command


def test_flying_does_not_pull_the_trigger_unasked() -> None:
    assert not Command("fly", unit="helicopter", forward=1).on
    assert Command("fly", unit="helicopter", on=True).on
    assert Command("radar").on


def test_it_cannot_be_changed() -> None:
    with pytest.raises(AttributeError):
        setattr(Command("hover", unit="a"), "unit", "b")


@pytest.mark.parametrize(
    "members, error, message",
    [
        ({"action": "dance"}, InputError, "unknown action 'dance'.* move "),
        ({"action": "spawn", "formation": "heap"}, InputError, "unknown formation"),
        ({"action": "move", "too": (1, 2)}, TypeError, "no `too`"),
        ({"action": "move", "to": (1, 2, 3, 4)}, TypeError, "`to` must be two or three numbers"),
        ({"action": "move", "unit": 3}, TypeError, "`unit` must be a string"),
        ({"action": "move", "id": -1}, TypeError, "`id` must be a whole number"),
        ({"action": "spawn", "count": 1.5}, TypeError, "`count` must be a whole number"),
        ({"action": "tune", "changes": "type.tank.speed=3"}, TypeError, "list of strings"),
    ],
)
def test_faults_are_named(members: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        Command(**members)
