#!/usr/bin/env python3
"""Prints each setting's mean leak rate from a study, using h5py.

Usage: leak_rates.py STUDY.h5
"""
import itertools
import sys

import h5py


def main(path: str) -> None:
    with h5py.File(path, "r") as study:
        if "runs" not in study:
            sys.exit(f"{path} is not a study")
        keys = study["sweeps/keys"].asstr()[:]
        sweeps = [study[f"sweeps/values_{i}"].asstr()[:]
                  for i in range(len(keys))]
        setting = study["runs/setting"][:]
        launched = study["runs/launched"][:]
        leaked = study["runs/leaked"][:]

    print(*keys, "runs", "leak_rate", sep="\t")
    # Settings are numbered with the last sweep changing fastest.
    for number, values in enumerate(itertools.product(*sweeps)):
        runs = (setting == number) & (launched > 0)
        if runs.any():
            rate = (leaked[runs] / launched[runs]).mean()
            print(*values, runs.sum(), f"{rate:.4f}", sep="\t")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
