"""Times a batch from Python against the same batch from C++, in processor time on one thread.

In each turn a tenth of the worlds get a command, all step some ticks, every unit is read, and finished worlds
are reset with new seeds. The two programs alternate, and must end with the same checksum of their states.
"""

import argparse
import itertools
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import volley

SCENARIO = Path(__file__).resolve().parents[3] / "scenarios/studies/saturation.toml"
TURNS_BETWEEN_COMMANDS = 10


def from_python(worlds: int, turns: int, ticks: int, overrides: list[str]) -> tuple[float, int]:
    scenario = volley.Scenario.load(SCENARIO, overrides)
    batch = volley.Batch([(scenario, seed) for seed in range(worlds)], threads=1)
    seeds = itertools.count(worlds)
    checksum = 0

    start = time.process_time()
    for turn in range(turns):
        runs = range(turn % TURNS_BETWEEN_COMMANDS, worlds, TURNS_BETWEEN_COMMANDS)
        batch.command_each(runs, volley.Command("face", unit="battery", heading=turn % 20))
        batch.step(ticks)
        checksum += np.count_nonzero(batch.units()["health"] > 0)
        for run in batch.finished.nonzero()[0].tolist():
            checksum += batch.state_hash(run)
            batch.reset(run, next(seeds))
    taken = time.process_time() - start

    return taken, (checksum + sum(map(batch.state_hash, range(worlds)))) % 2**64


def from_cpp(program: Path, worlds: int, turns: int, ticks: int, overrides: list[str]) -> tuple[float, int]:
    command = [str(program), str(SCENARIO), str(worlds), str(turns), str(ticks), *overrides]
    taken, checksum = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(taken), int(checksum)


def compare(arguments: argparse.Namespace, worlds: int, ticks: int) -> str:
    turns = max(1, arguments.ticks // ticks)
    overrides = [f"duration={arguments.duration}"]
    times = []
    for _ in range(arguments.rounds):
        cpp, expected = from_cpp(arguments.program, worlds, turns, ticks, overrides)
        python, checksum = from_python(worlds, turns, ticks, overrides)
        if checksum != expected:
            sys.exit("Python and C++ fought different battles")
        times.append((cpp, python))
    cpp, python = (statistics.median(side) * 1e6 / turns for side in zip(*times))
    ratios = [ours / theirs for theirs, ours in times]
    return (
        f"{worlds:6}  {ticks:10}  {cpp:11.1f}  {python:14.1f}  {statistics.median(ratios):5.2f}"
        f"  ({min(ratios):.2f} to {max(ratios):.2f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of volley_batch_bench")
    parser.add_argument("--worlds", type=int, nargs="+", default=[16, 64, 256, 1024])
    parser.add_argument("--turn", type=int, nargs="+", default=[1, 10], help="ticks in a turn")
    parser.add_argument("--ticks", type=int, default=1500, help="in a round")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--duration", type=float, default=40, help="of each battle, in seconds")
    arguments = parser.parse_args()

    print("worlds  ticks/turn  C++ us/turn  Python us/turn  ratio  (range)")
    for ticks, worlds in itertools.product(arguments.turn, arguments.worlds):
        print(compare(arguments, worlds, ticks), flush=True)


if __name__ == "__main__":
    main()
