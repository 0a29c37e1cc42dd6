"""Fights one scenario over seeds and swept values."""

import itertools
import math
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from ._core import Batch, Scenario
from ._overrides import Overrides, assignments, toml_value
from ._study_rows import Columns, Row
from .errors import InputError

MOST_SETTINGS = 10_000
TICKS_BETWEEN_CHECKS = 50


def check_keys(swept: list[str], shared: list[str]) -> None:
    """A sweep that something else overrides would label its runs with values that they did not have."""
    if "seed" in swept:
        raise InputError("sweeps: the runs vary the seed themselves; use `seed` and `runs`")
    for key, other in itertools.permutations(swept, 2):
        if other.startswith((key + ".", key + "[")):
            raise InputError(f"sweeps: {other} is given twice, since it is part of {key}")
    for assignment in shared:
        key = assignment.partition("=")[0].strip()
        if key in swept:
            raise InputError(f"{key} is given in both `sweeps` and `overrides`")


def settings_of(sweeps: Mapping[str, Iterable[object]]) -> list[Row]:
    """The points of the grid, with the last sweep changing fastest."""
    lists = []
    for key, given in sweeps.items():
        if isinstance(given, str):
            raise TypeError(f"sweeps: {key} needs a list of values, not a string")
        values = list(given)
        if len(set(map(toml_value, values))) < len(values):
            raise InputError(f"sweeps: {key} has a value twice")
        lists.append(values)
    if not 1 <= math.prod(map(len, lists)) <= MOST_SETTINGS:
        raise InputError(f"sweeps: a study has from 1 to {MOST_SETTINGS} settings")
    return [dict(zip(sweeps, values)) for values in itertools.product(*lists)]


def study(
    path: str | os.PathLike[str],
    sweeps: Mapping[str, Iterable[object]] | None = None,
    *,
    runs: int = 10,
    seed: int | None = None,
    overrides: Overrides = (),
    backend: str = "auto",
    threads: int = 0,
    batch: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Row]:
    """Returns a row for each run, with the seeds, order and columns of `volley study --csv`.

    `progress(done, total)` is called on the calling thread as batches end.
    """
    if runs < 1 or threads < 0 or (batch is not None and batch < 1):
        raise InputError("`runs` and `batch` must be at least 1, and `threads` at least 0")
    shared = assignments(overrides)
    check_keys(list(sweeps or {}), shared)
    settings = settings_of(sweeps or {})
    scenarios = [Scenario.load(path, shared + assignments(setting)) for setting in settings]
    columns = Columns(scenarios)
    first_seed = scenarios[0].seed if seed is None else int(seed)
    if not 0 <= first_seed < 2**64:
        raise InputError("`seed` must be from 0 to 2**64 - 1")
    total = runs * len(settings)

    # A device takes one large batch at a time. Processors each take their own, small enough for a cache.
    on_device = backend.lower().partition(":")[0] in ("cuda", "thrust-host")
    if backend.lower() == "auto":
        backend = "simd"  # Otherwise each worker might open a pipeline of its own on one GPU.
    workers = 1 if on_device else threads or len(os.sched_getaffinity(0))
    size = batch or min(4096 if on_device else 64, math.ceil(total / workers))
    stopped = threading.Event()

    def fight(first: int) -> list[Row]:
        numbers = range(first, min(first + size, total))
        battles = Batch(
            [(scenarios[run // runs], (first_seed + run % runs) % 2**64) for run in numbers],
            backend=backend,
            threads=threads if on_device else 1,
        )
        while not battles.done:
            if stopped.is_set():
                return []
            battles.step(TICKS_BETWEEN_CHECKS)
        return [
            {"run": run, **settings[run // runs], **columns.row(battles.summary(run - first))}
            for run in numbers
        ]

    rows: list[Row] = []
    pool = ThreadPoolExecutor(workers)
    try:
        for fought in pool.map(fight, range(0, total, size)):
            rows += fought
            if progress:
                progress(len(rows), total)
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
    return rows
