import gc
from typing import Any

import numpy as np
import pytest
from support import field, ids_of, raid

import volley
from volley import Battle, Command, InputError


def test_units_have_their_scenarios_values() -> None:
    battle = Battle(field())
    units = battle.units()
    assert units.dtype == volley.UNIT_DTYPE
    assert list(battle.unit_names().items()) == list(zip(units["id"], ["tank", "depot"]))
    assert [battle.scenario.types[number] for number in units["type"]] == ["tank", "depot"]
    assert units[["team", "x", "y", "health", "present"]].tolist() == [
        (0, 100, 100, 100, True),
        (1, 500, 100, 100, True),
    ]


def test_projectiles_are_those_launched_and_not_yet_ended() -> None:
    battle = Battle(raid())
    assert len(battle.projectiles()) == len(battle.events()) == 0
    flying: set[int] = set()
    while not battle.done:
        battle.step(37)
        events = battle.events()
        ended = np.isin(events["kind"], ["impact", "intercept", "burst", "self_destruct", "expire"])
        flying = (flying | set(events["id"][events["kind"] == "launch"])) - set(events["id"][ended])
        shots = battle.projectiles()
        assert sorted(shots["id"]) == sorted(flying)
        assert np.array_equal(shots["interceptor"], shots["team"] == 0)
        assert np.all(shots["vy"][shots["team"] == 1] < 0)
    assert battle.threats().intercepted > 0


def test_a_long_step_lists_the_events_of_all_its_ticks() -> None:
    whole, piecemeal, silent = Battle(raid()), Battle(raid()), Battle(raid(), events=False)
    whole.run()
    silent.run()
    pieces = []
    while not piecemeal.done:
        piecemeal.step()
        pieces += piecemeal.events().tolist()
    assert whole.events().tolist() == pieces
    assert np.count_nonzero(whole.events()["reason"] == "threat") == 4
    whole.step()
    assert len(whole.events()) == len(silent.events()) == 0


def test_arrays_outlive_the_battle_and_cannot_change_it() -> None:
    battle = Battle(raid().with_terrain([[1, 2], [3, 4]]))
    battle.step(5 * battle.scenario.tick_rate)
    arrays: list[Any] = [battle.units(), battle.projectiles(), battle.events(), battle.scenario.terrain()]
    contents = [array.tolist() for array in arrays]
    assert all(contents)

    before = battle.state_hash
    battle.units()["health"] = 0
    battle.projectiles()["x"] = 0
    assert battle.state_hash == before

    battle.command(Command("spawn", unit="crowd", name="depot", to=(300, 300), count=300))
    battle.step(20)
    del battle
    gc.collect()
    assert [array.tolist() for array in arrays] == contents


def test_units_are_placed_from_arrays() -> None:
    battle = Battle(field().with_terrain(np.full((2, 2), 5)))
    battle.command(Command("spawn", unit="crowd", name="depot", team="blue", to=(300, 300), count=200))
    battle.step()
    ids = battle.units()["id"][2:]
    places = np.stack([np.arange(200.0) + 600, np.full(200, 900)]).T
    battle.place(ids, places, headings=np.arange(200))
    battle.place([ids_of(battle)["tank"]], [[10, 20, 30]], velocities=[[0, 0, 0]])
    battle.place([], [])
    battle.step()
    units = battle.units()
    assert units[["x", "y", "z", "heading"]][2:].tolist() == [(600 + i, 900, 5, i) for i in range(200)]
    assert units[["x", "y"]][0].tolist() == (10, 20)


@pytest.mark.parametrize(
    "arguments, error",
    [
        (([1, 2], [[0, 0]]), InputError),
        (([1], [[0, 0, 0, 0]]), InputError),
        (([[1]], [[0, 0]]), InputError),
        (([1], [[0, 0]], [[1, 2]]), InputError),
        (([1], [[0, 0]], None, [1, 2]), InputError),
        (([2**32 + 1], [[0, 0]]), InputError),
        (([1, 2], [[0, 0], [np.nan, 0]]), InputError),
        (([1.5], [[0, 0]]), TypeError),
        (([1], [["a", "b"]]), TypeError),
    ],
)
def test_a_bad_placement_queues_nothing(arguments: Any, error: type[Exception]) -> None:
    battle = Battle(field())
    with pytest.raises(error):
        battle.place(*arguments)
    battle.step()
    assert battle.units()["x"].tolist() == [100, 500]
