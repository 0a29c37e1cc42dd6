"""Times a batch from Python against the same batch from C++, in processor time on one thread.

In each tick a tenth of the worlds get a new command, all step, every unit is read, and finished worlds are
reset with new seeds. The two take turns, and must end with the same checksum of their states.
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

SCENARIO = Path(__file__).resolve().parents[2] / "scenarios/studies/saturation.toml"
TICKS_BETWEEN_COMMANDS = 10


def from_python(worlds: int, ticks: int, overrides: list[str]) -> tuple[float, int]:
    scenario = volley.Scenario.load(SCENARIO, overrides)
    batch = volley.Batch([(scenario, seed) for seed in range(worlds)], threads=1)
    seeds = itertools.count(worlds)
    checksum = 0

    start = time.process_time()
    for tick in range(ticks):
        for run in range(tick % TICKS_BETWEEN_COMMANDS, worlds, TICKS_BETWEEN_COMMANDS):
            batch.command(run, volley.Command("face", unit="battery", heading=tick % 20))
        batch.step()
        checksum += np.count_nonzero(batch.units()["health"] > 0)
        for run in batch.finished.nonzero()[0]:
            checksum += batch.state_hash(run)
            batch.reset(run, next(seeds))
    taken = time.process_time() - start

    return taken, (checksum + sum(map(batch.state_hash, range(worlds)))) % 2**64


def from_cpp(program: Path, worlds: int, ticks: int, overrides: list[str]) -> tuple[float, int]:
    command = [str(program), str(SCENARIO), str(worlds), str(ticks), *overrides]
    taken, checksum = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(taken), int(checksum)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of volley_batch_bench")
    parser.add_argument("--worlds", type=int, nargs="+", default=[16, 64, 256])
    parser.add_argument("--ticks", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--duration", type=float, default=40, help="of each battle, in seconds")
    arguments = parser.parse_args()
    overrides = [f"duration={arguments.duration}"]

    print("worlds  C++ us/tick  Python us/tick  ratio  (range)")
    for worlds in arguments.worlds:
        times = []
        for _ in range(arguments.rounds):
            cpp, expected = from_cpp(arguments.program, worlds, arguments.ticks, overrides)
            python, checksum = from_python(worlds, arguments.ticks, overrides)
            if checksum != expected:
                sys.exit("Python and C++ fought different battles")
            times.append((cpp, python))
        cpp, python = (statistics.median(side) * 1e6 / arguments.ticks for side in zip(*times))
        ratios = [ours / theirs for theirs, ours in times]
        print(
            f"{worlds:6}  {cpp:11.1f}  {python:14.1f}  {statistics.median(ratios):5.2f}"
            f"  ({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main()
