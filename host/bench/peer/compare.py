#!/usr/bin/env python3
"""Times Volley beside the Spring RTS engine on matching battles, at 30 ticks a second, on one thread.

  shells  N unguided shells in flight over 100 idle units. None is launched or lands while timed.
  homing  N missiles chasing 100 aircraft. None arrives while timed; the battle runs on to count the hits.
  armies  Two teams of N/2 units, a tenth of them fighters, advancing and firing. None dies.

Needs Linux and spring-headless, version 106. docs/performance.md says how the two engines' work differs.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from battles import BATTLES, SORTS, Battle, PeerError, Result
from spring_side import measure_spring
from volley_side import measure_volley

USUAL = {"shells": 100_000, "homing": 10_000, "armies": 10_000}
# Spring's pools of projectiles and units have fixed sizes.
LIMITS = {"shells": (1, 120_000), "homing": (1, 120_000), "armies": (20, 20_000)}
INSTALL = "spring-headless was not found. On Debian 12: sudo apt-get install --no-install-recommends spring"


def check(engine: str, battle: Battle, counts: dict[str, int]) -> None:
    """Refuses a time for which the engine did not do the work."""
    least = {f"{battle.subject}_first": 1.0, f"{battle.subject}_last": 1.0, "moved": 0.99}
    least |= {"homing": {"hits": 0.8}, "armies": {"ground_shots": 3.0, "hits": 1.0}}.get(battle.name, {})
    for key, share in least.items():
        if counts[key] < share * battle.count:
            raise PeerError(f"{engine} has too few {key} for {battle.name} {battle.count}: {counts}")


def ratio_of(results: dict[str, Result]) -> float:
    return results["spring"].ms_per_tick / results["volley"].ms_per_tick


def fight_in_both(volley: str, spring: str, battle: Battle) -> dict[str, Result]:
    with tempfile.TemporaryDirectory(prefix="volley_peer_") as folder:
        results = {
            "volley": measure_volley(volley, battle, Path(folder)),
            "spring": measure_spring(spring, battle, Path(folder)),
        }
    for engine, result in results.items():
        check(engine, battle, result.counts)
    if results["volley"].ms_per_tick <= 0:
        raise PeerError(f"{battle.name} {battle.count} is too small to time")
    return results


def show(battle: Battle, results: dict[str, Result], ratios: list[float]) -> None:
    print(f"{battle.name} {battle.count:,}, ticks {battle.first} to {battle.last}")
    for engine, result in results.items():
        c = result.counts
        sorts = ", ".join(f"{s} {c[s + '_first']:,} -> {c[s + '_last']:,}" for s in SORTS)
        shots = f"{c['ground_shots']:,} ground and {c['air_shots']:,} air shots"
        print(f"  {engine}  {result.ms_per_tick:8.3f} ms a tick; {sorts}; {shots}; {c['hits']:,} hits")
    spread = f"the median of {len(ratios)}, from {ratios[0]:.1f} to {ratios[-1]:.1f}"
    print(f"  Spring / Volley = {ratio_of(results):.1f}, {spread}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("volley", help="the volley program")
    parser.add_argument("workload", nargs="?", choices=BATTLES, help="by default, all of them")
    parser.add_argument("count", nargs="?", type=int, metavar="N", help="by default, the usual size")
    parser.add_argument("--rounds", type=int, default=3, choices=(1, 3, 5, 7), help="the median counts")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each battle")
    args = parser.parse_args()
    if args.count is not None and not LIMITS[args.workload][0] <= args.count <= LIMITS[args.workload][1]:
        parser.error("N for {} must be from {} to {}".format(args.workload, *LIMITS[args.workload]))
    volley = shutil.which(args.volley)
    spring = shutil.which("spring-headless") or shutil.which("spring-headless", path="/usr/games")
    if not volley or not spring:
        print(INSTALL if volley else f"{args.volley} is not a program", file=sys.stderr)
        return 2

    for name in [args.workload] if args.workload else BATTLES:
        battle = BATTLES[name](args.count or USUAL[name])
        try:
            rounds = sorted((fight_in_both(volley, spring, battle) for _ in range(args.rounds)), key=ratio_of)
        except PeerError as error:
            print(error, file=sys.stderr)
            return 1
        median, ratios = rounds[len(rounds) // 2], [ratio_of(results) for results in rounds]
        if args.json:
            head = {"workload": name, "n": battle.count, "ratio": ratio_of(median), "ratios": ratios}
            print(json.dumps(head | {engine: asdict(each) for engine, each in median.items()}), flush=True)
        else:
            show(battle, median, ratios)
    return 0


if __name__ == "__main__":
    sys.exit(main())
