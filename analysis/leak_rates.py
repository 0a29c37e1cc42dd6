#!/usr/bin/env python3
"""Prints each setting's mean leak rate against one team, using h5py.

Usage: leak_rates.py STUDY.h5 [TEAM]

The team is the scenario's player by default. A study of release 0.1 has
only the rate of all teams' shots together.
"""
import itertools
import sys

import h5py


def column_name(study: h5py.File, figure: str, team: str) -> str:
    if "runs/winner" not in study:
        if team:
            sys.exit("this study has no results by team")
        return f"runs/{figure}"
    teams = list(study["names/teams"].asstr()[:])
    team = team or study.attrs["player"].decode()
    if team not in teams:
        sys.exit(f"the teams are {', '.join(teams)}")
    return f"runs/incoming_{figure}_{teams.index(team)}"


def main(path: str, team: str = "") -> None:
    with h5py.File(path, "r") as study:
        if "runs" not in study:
            sys.exit(f"{path} is not a study")
        keys = study["sweeps/keys"].asstr()[:]
        sweeps = [study[f"sweeps/values_{i}"].asstr()[:]
                  for i in range(len(keys))]
        setting = study["runs/setting"][:]
        launched = study[column_name(study, "launched", team)][:]
        leaked = study[column_name(study, "leaked", team)][:]
        counted = launched > 0
        if "runs/winner" in study:
            # A shot that split is counted by its pieces, and a run in which
            # every threat is still in flight is left out.
            launched -= study[column_name(study, "split", team)][:]
            ended = leaked + study[column_name(study, "intercepted", team)][:]
            counted = (ended > 0) | (launched > study["runs/in_flight"][:])

    print(*keys, "runs", "leak_rate", sep="\t")
    # Settings are numbered with the last sweep changing fastest.
    for number, values in enumerate(itertools.product(*sweeps)):
        runs = (setting == number) & counted
        if runs.any():
            rate = (leaked[runs] / launched[runs]).mean()
            print(*values, runs.sum(), f"{rate:.4f}", sep="\t")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
