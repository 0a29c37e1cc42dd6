import copy
import json
import pickle
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from support import RAID, ROOT, field, ids_of, program, raid

from volley import Battle, Command, InputError, Scenario


def test_the_summary_is_the_programs() -> None:
    path = ROOT / "scenarios/factions.toml"
    expected = json.loads(program("run", path, "--seed", 5, "--set", "duration=40", "--json"))
    battle = Battle(Scenario.load(path, {"duration": 40}), seed=5)
    summary = asdict(battle.run())
    assert battle.done and battle.state_hash == summary["state_hash"] == int(expected["state_hash"], 16)
    assert summary["rules_hash"] == int(expected["rules_hash"], 16)
    for key in ("seed", "ticks", "winner", "interceptors", "threats"):
        assert summary[key] == expected[key]
    for key in ("units", "teams", "weapons", "types"):
        assert summary[key]
        for ours, theirs in zip(summary[key], expected[key], strict=True):
            for name in theirs:
                assert ours[name] == pytest.approx(theirs[name], abs=0.01)


def test_steps_count_ticks_and_stop_at_the_end() -> None:
    battle = Battle(field())
    battle.step()
    battle.step(ticks=9)
    battle.step(0)
    assert (battle.tick, battle.time, battle.done) == (10, 10 / battle.scenario.tick_rate, False)
    battle.step(10**15)
    assert battle.done and battle.tick == battle.scenario.ticks


def test_a_command_is_obeyed_and_listed() -> None:
    battle = Battle(field())
    order = Command("move", unit="tank", to=(100, 140))
    battle.command(order)
    battle.run()
    assert battle.commands() == [order]
    assert battle.units()[["x", "y"]][0].tolist() == pytest.approx((100, 140), abs=0.5)


def test_the_game_spawns_fires_and_removes_by_id() -> None:
    battle = Battle(field())
    depot = ids_of(battle)["depot"]
    gun = battle.spawn(Command("spawn", name="depot", team="blue", to=(400, 100), tag=41))
    battle.step()
    shot = battle.fire(Command("fire", id=gun, name="tank_gun", target_id=depot, tag=42))
    battle.step()
    assert battle.projectiles()["id"].tolist() == [shot]
    assert (battle.tag_of(gun), battle.tag_of(shot)) == (41, 42)
    battle.step(battle.scenario.tick_rate)
    events = battle.events()
    (hit,) = events[events["kind"] == "damage"]
    assert (hit["id"], hit["other"], hit["unit"], hit["other_tag"]) == (depot, shot, gun, 42)
    assert battle.scenario.weapons[hit["weapon"]] == "tank_gun"
    battle.command(Command("remove", id=gun))
    battle.step()
    assert battle.units()["present"].tolist() == [True, True, False]


def test_ammunition_is_read_and_set() -> None:
    battle = Battle(field())
    battle.command(Command("set", unit="tank", ammo=7, slot=2))
    battle.step()
    _, gun = battle.ammunition(ids_of(battle)["tank"])
    assert battle.scenario.weapons[gun.weapon] == "tank_gun"
    assert (gun.holder, gun.rounds, gun.full) == ("slot", 7, 40)


def test_rays_meet_units_and_ground() -> None:
    battle = Battle(field())
    unit = battle.cast_ray((400, 100, 1), (600, 100, 1))
    assert unit and unit.unit == ids_of(battle)["depot"]
    ground = battle.cast_ray((300, 300, 10), (300, 300, -30))
    assert ground and ground.unit == 0 and ground.fraction == pytest.approx(0.25, abs=0.01)
    assert ground.position == pytest.approx((300, 300, 0), abs=0.5)
    assert battle.cast_ray((0, 0, 50), (900, 900, 50)) is None
    ridge = Battle(field().with_terrain([[0, 100, 0]] * 2))
    east = ridge.scenario.width
    assert ridge.in_sight((0, 0, 150), (east, 0, 150)) and not ridge.in_sight((0, 0, 50), (east, 0, 50))


def test_the_network_shows_what_its_team_sees() -> None:
    battle = Battle(raid(), timed=True)
    while not battle.network("blue").missiles and not battle.done:
        battle.step()
    network = battle.network("blue")
    assert network.missiles[0].track in [track.id for track in network.tracks]
    assert network.tracks[0].id in battle.seen_by("blue") and network.tracks[0].velocity[1] < 0
    assert network.channels_in_use < network.channels and network.stocks[0].loaded > 0
    assert battle.threats().in_flight + battle.interceptors().in_flight == len(battle.projectiles())
    assert battle.score().teams == battle.summary().teams
    assert battle.costs().seconds["fly"] > 0


def test_saves_copies_and_snapshots_carry_on_alike(tmp_path: Path) -> None:
    battle = Battle(raid())
    battle.step(5 * battle.scenario.tick_rate)
    battle.command(Command("hold_fire"))
    data, snapshot = battle.save(), battle.snapshot()
    others = [Battle.load(data), Battle.load(memoryview(data), backend="scalar"), copy.copy(battle)]
    others.append(pickle.loads(pickle.dumps(battle)))
    ending = battle.run().state_hash
    assert [other.run().state_hash for other in others] == [ending] * 4
    battle.restore(snapshot)
    assert battle.save() == data and len(battle.events()) == 0
    assert battle.run().state_hash == ending

    path = tmp_path / "battle.vsave"
    path.write_bytes(data)
    assert int(json.loads(program("resume", path, "--json"))["state_hash"], 16) == ending
    assert Battle.load(data, duration=8).run().ticks == 8 * battle.scenario.tick_rate


def test_differences_name_the_unit_and_field() -> None:
    ours, theirs = Battle(field()), Battle(field())
    assert ours.differences(theirs) == ours.differences(ours) == []
    theirs.command(Command("set", unit="depot", health=50))
    ours.step()
    theirs.step()
    (found,) = [difference for difference in ours.differences(theirs) if difference.field == "health"]
    assert (found.name, float(found.ours), float(found.theirs)) == ("depot", 100, 50)


def test_an_object_that_was_never_made_is_refused() -> None:
    with pytest.raises(TypeError, match="__init__"):
        Battle.__new__(Battle).step()
    with pytest.raises(TypeError, match="__init__"):
        Battle(Scenario.__new__(Scenario))
    with pytest.raises(TypeError):
        Scenario.resolved(None)  # type: ignore[arg-type]


def test_faults_raise_and_leave_the_battle_whole() -> None:
    battle = Battle(raid())
    faults: list[tuple[Callable[[], object], str]] = [
        (lambda: battle.command(Command("move", unit="depot")), "to"),
        (lambda: battle.command(Command("move", unit="depot", to=(np.nan, 0))), "to"),
        (lambda: battle.network("green"), "green"),
        (lambda: battle.ammunition(999), "999"),
        (lambda: battle.height_at(np.inf, 0), "finite"),
        (lambda: battle.step(-1), "negative"),
        (lambda: battle.restore(Battle(field()).snapshot()), "scenario"),
        (lambda: Battle.load(battle.save()[:-9]), "the save"),
        (lambda: Battle.load(b""), "the save"),
        (lambda: Battle(raid(), backend="abacus"), "abacus"),
    ]
    for fault, message in faults:
        with pytest.raises(InputError, match=message):
            fault()
    with pytest.raises(TypeError, match="seed"):
        Battle(raid(), seed=-1)
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(battle.snapshot(), 0)
    assert battle.run().state_hash == Battle(Scenario.load(RAID)).run().state_hash
