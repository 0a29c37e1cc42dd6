import io
from pathlib import Path
from typing import Any

import pandas
import pytest
from support import RAID, ROOT, program

from volley import InputError, study

REINFORCED = """
[[unit]]
name = "guard"
type = "tank"
position = [700, 200]
count = 2

[[command]]
time = 1
action = "spawn"
unit = "relief"
name = "tank"
to = [300, 300]

[[trigger]]
when = "time > 1000"
commands = [{ action = "spawn", unit = "never", name = "tank", to = [400, 300] }]
"""


def test_the_frame_equals_the_programs_csv(tmp_path: Path) -> None:
    path = tmp_path / "study.toml"
    path.write_text((ROOT / "host/python/examples/balance_study.toml").read_text() + REINFORCED)
    text = program(
        "study", path, "--sweep", "raid.wave.count=2,20", "--sweep", "unit.battery.team=blue,green",
        "--runs", 2, "--seed", 11, "--set", "duration=40", "--out", tmp_path / "study.h5", "--csv", "-",
    )
    expected = pandas.read_csv(io.StringIO(text), dtype={"state_hash": str})
    sweeps: dict[str, Any] = {"raid.wave.count": [2, 20], "unit.battery.team": ["blue", "green"]}
    frame = pandas.DataFrame(study(path, sweeps, runs=2, seed=11, overrides={"duration": 40}))
    assert {"survived_relief", "survived_never", "spent_green"} <= set(frame) and frame["winner"].any()
    pandas.testing.assert_frame_equal(frame.fillna(-1), expected.fillna(-1), check_dtype=False, atol=0.006)


def test_rows_do_not_depend_on_threads_or_batches() -> None:
    calls: list[tuple[int, int]] = []
    rows = study(RAID, runs=5, threads=3, batch=2, progress=lambda done, total: calls.append((done, total)))
    assert rows == study(RAID, runs=5, threads=1)
    assert [row["seed"] for row in rows] == [1, 2, 3, 4, 5]
    assert calls == [(2, 5), (4, 5), (5, 5)]


def test_an_exception_stops_the_workers() -> None:
    def interrupt(done: int, total: int) -> None:
        raise KeyboardInterrupt(done)

    with pytest.raises(KeyboardInterrupt, match="1"):
        study(RAID, {"duration": [1, 86400]}, runs=500, batch=1, progress=interrupt)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"sweeps": {"seed": [1, 2]}}, "vary the seed"),
        ({"sweeps": {"duration": []}}, "from 1 to"),
        ({"sweeps": {"duration": [1, 1]}}, "twice"),
        ({"sweeps": {"raid.wave": [{}], "raid.wave.count": [1]}}, "twice"),
        ({"sweeps": {"duration": [1]}, "overrides": ["duration = 2"]}, "both"),
        ({"sweeps": {"raid.wave.cuont": [1]}}, "cuont"),
        ({"runs": 0}, "runs"),
        ({"seed": -1}, "seed"),
        ({"backend": "abacus"}, "abacus"),
    ],
)
def test_faults_are_named(arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        study(RAID, **arguments)
