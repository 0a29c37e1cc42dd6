"""Plots how often a raid destroys a defended depot, by the raid's size and its missiles' speed."""

import argparse
from pathlib import Path
from statistics import NormalDist
from typing import Any

import pandas
from matplotlib.figure import Figure

import volley

SCENARIO = Path(__file__).with_suffix(".toml")
SIZE = "raid.wave.count"
SPEED = "weapon.raider.speed"


def wilson_interval(rate: Any, runs: int) -> tuple[Any, Any]:
    """The 95% interval of each rate."""
    z = NormalDist().inv_cdf(0.975)
    middle = rate + z * z / (2 * runs)
    reach = z * (rate * (1 - rate) / runs + (z / (2 * runs)) ** 2) ** 0.5
    return (middle - reach) / (1 + z * z / runs), (middle + reach) / (1 + z * z / runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60, help="seeds for each setting")
    parser.add_argument("--sizes", type=int, nargs="+", default=range(24, 47, 2))
    parser.add_argument("--out", type=Path, default="balance.png")
    arguments = parser.parse_args()

    rows = volley.study(SCENARIO, {SPEED: [30, 36, 45], SIZE: arguments.sizes}, runs=arguments.runs)
    frame = pandas.DataFrame(rows)
    frame["red_won"] = frame["winner"] == "red"
    rates = frame.pivot_table("red_won", index=SIZE, columns=SPEED)
    print(rates.round(2))

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for speed, rate in rates.items():
        axes.plot(100 * rate, marker="o", label=f"{speed} wm/s")
        low, high = wilson_interval(rate, arguments.runs)
        axes.fill_between(rate.index, 100 * low, 100 * high, alpha=0.15)
    axes.axhline(50, color="grey", linestyle=":", linewidth=1)
    axes.set_title(f"Raid against one battery ({arguments.runs} runs a point, 95% intervals)")
    axes.set(xlabel="Missiles in the raid", ylabel="Battles that red wins, %")
    axes.set(xticks=rates.index, ylim=(-2, 102))
    axes.legend(title="Missile speed", loc="lower right")
    figure.savefig(arguments.out, dpi=110)


if __name__ == "__main__":
    main()
