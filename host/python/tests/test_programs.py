"""The example, the benchmark and the manual's code."""

import re
import sys
from pathlib import Path

import pytest
from support import BUILD, ROOT, output_of


def test_the_example_plots_a_raid_that_wins_once_it_is_large(tmp_path: Path) -> None:
    picture = tmp_path / "balance.png"
    example = ROOT / "host/python/examples/balance_study.py"
    table = output_of(sys.executable, example, "--runs", 1, "--sizes", 1, 50, "--out", picture)
    small, large = ([float(word) for word in line.split()] for line in table.splitlines()[-2:])
    assert small == [1, 0, 0, 0] and large == [50, 1, 1, 1]
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_both_halves_of_the_benchmark_fight_the_same_battles() -> None:
    table = output_of(
        sys.executable, ROOT / "host/python/bench/batch_bench.py", BUILD / "python/volley_batch_bench",
        "--worlds", 12, "--ticks", 250, "--duration", 3, "--rounds", 1,
    )
    assert table.splitlines()[-1].split()[0] == "12"


def test_the_manuals_code_runs(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    names: dict[str, object] = {}
    for block in blocks:
        exec(block, names)
    assert {"battle", "batch", "frame"} <= names.keys()
