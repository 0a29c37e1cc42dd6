from typing import Any

import numpy as np
import pytest
from support import field, ids_of, raid

from volley import Batch, Battle, Command, InputError


def test_each_run_ends_as_it_would_alone() -> None:
    batch = Batch([(raid(), 7), field(), (raid(), 2**64 - 1)])
    alone = [Battle(raid(), 7), Battle(field()), Battle(raid(), 2**64 - 1)]
    assert len(batch) == 3 and batch.scenario(1).rules_hash == field().rules_hash
    assert batch.run() == [battle.run() for battle in alone]
    assert batch.done and batch.score(2) == alone[2].score()


def test_orders_reach_one_run_alone() -> None:
    batch, ordered, idle = Batch([field()] * 3, events=True), Battle(field()), Battle(field())
    tank = ids_of(ordered)["tank"]
    spawn = Command("spawn", name="tank", team="red", to=(700, 700))
    shot = Command("fire", unit="tank", name="cruise_air", target="depot")
    move = Command("move", unit="tank", to=(100, 200))
    assert (batch.spawn(1, spawn), batch.fire(1, shot)) == (ordered.spawn(spawn), ordered.fire(shot))
    batch.command(1, move)
    ordered.command(move)
    batch.place(1, [tank], [[120, 130]])
    ordered.place([tank], [[120, 130]])
    batch.step(30)
    ordered.step(30)
    idle.step(30)
    assert batch.state_hash(0) == batch.state_hash(2) == idle.state_hash
    assert batch.state_hash(1) == ordered.state_hash != idle.state_hash
    assert batch.units()["run"].tolist() == [0, 0, 1, 1, 1, 2, 2]
    assert batch.unit_names(1) == ordered.unit_names()
    for ours, theirs in [(batch.units(1), ordered.units()), (batch.events(1), ordered.events())]:
        theirs["run"] = 1
        assert len(ours) > 0 and ours.tolist() == theirs.tolist()


def test_many_runs_take_commands_in_one_call() -> None:
    batch = Batch([field()] * 4)
    hurt = [Command("set", unit="tank", health=health) for health in (70, 80, 90)]
    batch.command_each(range(2), hurt[0])
    batch.command_each(np.array([3, 1]), hurt[1:])
    batch.command_each([], hurt[0])
    faults: list[tuple[Any, Any, type[Exception]]] = [
        ([2], hurt, InputError),
        ([2, 2], [hurt[0], None], TypeError),
        (batch.finished, hurt[0], TypeError),
        ([2.0], hurt[0], TypeError),
        ([4], hurt[0], IndexError),
    ]
    for runs, commands, error in faults:
        with pytest.raises(error):
            batch.command_each(runs, commands)
    batch.step()
    assert batch.units()["health"][::2].tolist() == pytest.approx([70, 90, 100, 80])


def test_a_reset_starts_one_run_again() -> None:
    batch = Batch([field(), raid()], events=True)
    ending = field().ticks
    batch.step(ending + 5)
    assert batch.finished.tolist() == [True, False] and batch.ticks.tolist() == [ending, ending + 5]
    other = batch.state_hash(1)
    batch.reset(0, 9)
    assert batch.ticks.tolist() == [0, ending + 5] and batch.state_hash(1) == other
    batch.reset(1, 4)
    assert len(batch.events()) == 0 and not batch.finished.any()
    assert batch.run() == [Battle(field(), 9).run(), Battle(raid(), 4).run()]


def test_a_finished_run_repeats_no_events() -> None:
    scenario = field()
    batch = Batch([scenario, raid()], events=True)
    batch.step(scenario.ticks - 1)
    batch.command(0, Command("destroy", unit="depot"))
    batch.step(5)
    assert np.count_nonzero(batch.events(0)["kind"] == "destroy") == 1
    batch.step()
    assert len(batch.events(0)) == 0


@pytest.mark.parametrize("run", [-1, 2, 2**40])
def test_there_is_no_run_outside_the_batch(run: int) -> None:
    batch = Batch([field()] * 2, events=True)
    for name in ("units", "events", "summary", "state_hash", "unit_names"):
        with pytest.raises(IndexError, match=f"no run {run}"):
            getattr(batch, name)(run)
    with pytest.raises(IndexError):
        batch.reset(run, 1)
    with pytest.raises(IndexError):
        batch.command(run, Command("hold_fire"))


def test_other_faults_raise() -> None:
    with pytest.raises(InputError, match="events=True"):
        Batch([field()]).events()
    with pytest.raises(InputError, match="at least one"):
        Batch([])
    bad: list[Any] = [None, "raid.toml", (field(),), (1, field()), (field(), 1.5)]
    for run in bad:
        with pytest.raises(TypeError):
            Batch([run])
