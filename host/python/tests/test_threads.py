import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import FIELD, output_of, raid

from volley import Batch, Battle, Command, Scenario

LONG = ["duration=86400"]


def together(*jobs: Callable[[], object]) -> None:
    with ThreadPoolExecutor(len(jobs)) as pool:
        for future in [pool.submit(job) for job in jobs]:
            future.result()


@pytest.fixture
def no_forced_switches() -> Iterator[None]:
    """Another thread then runs only where this one releases the interpreter lock."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def test_python_runs_while_a_batch_steps_and_can_interrupt_it(no_forced_switches: None) -> None:
    batch = Batch([Scenario.parse(FIELD, LONG)] * 200, threads=1)
    stepping = threading.Event()

    def interrupt() -> None:
        stepping.wait()
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        stepping.set()
        batch.run()
    thread.join()
    stopped = batch.ticks[0]
    assert stopped > 0 and not batch.done
    batch.step()
    assert np.all(batch.ticks == stopped + 1)


def test_threads_share_a_batch() -> None:
    scenario = raid()
    batch = Batch([(scenario, seed) for seed in range(4)], events=True)

    def step() -> None:
        while not batch.finished[0]:
            batch.step(3)

    def meddle() -> None:
        for seed in range(40):
            batch.command(3, Command("spawn", unit=f"crowd{seed}", name="depot", to=(50, 50), count=20))
            assert np.all(np.diff(batch.units()["run"].astype(int)) >= 0)
            assert np.all(batch.events()["run"] < 4)
            batch.reset(3, seed)

    together(step, step, meddle, meddle)
    for seed in range(3):
        assert batch.summary(seed) == Battle(scenario, seed).run()


def test_threads_share_battles() -> None:
    first, second = Battle(raid()), Battle(raid())

    def watch(ours: Battle, theirs: Battle) -> None:
        for _ in range(20):
            ours.step(10)
            ours.differences(theirs, 1)
            assert np.all(theirs.projectiles()["id"] > 0)

    together(lambda: watch(first, second), lambda: watch(second, first), first.run, first.save)
    assert first.state_hash == second.run().state_hash


def test_python_exits_cleanly_while_a_daemon_thread_steps() -> None:
    script = f"""
import threading, volley
battle = volley.Battle(volley.Scenario.parse({FIELD!r}, {LONG!r}))
def step():
    while True:
        battle.step()
threading.Thread(target=step, daemon=True).start()
while battle.tick < 50:
    pass
print("leaving")
"""
    assert output_of(sys.executable, "-c", script) == "leaving\n"
