"""Fights a battle in Spring.

It is charged its main thread's processor time between two frames that the gadget announces. Even headless,
that thread also runs a drawing loop, so the time is scaled by the share that Spring's own profiler gives to
simulation, less Lua. Frames are not paced, units run bytecode scripts and not Lua, and Spring opens no port.
"""

from __future__ import annotations

import os
import subprocess
import threading
from collections import deque
from pathlib import Path

from battles import Battle, PeerError, Result
from spring_game import write_spring

SPRING_TIMEOUT = 900


def measure_spring(spring: str, battle: Battle, folder: Path) -> Result:
    write_spring(battle, folder)
    command = [
        spring,
        "--nocolor",
        "--write-dir",
        str(folder),
        "--config",
        str(folder / "settings.cfg"),
        "script.txt",
    ]
    environment = {**os.environ, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    counts: dict[str, int] = {}
    marks: list[list[float]] = []
    tail: deque[str] = deque(maxlen=20)
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        watchdog = threading.Timer(SPRING_TIMEOUT, process.kill)
        watchdog.start()
        try:
            for line in process.stdout or ():
                tail.append(line)
                words = line.partition("PEER ")[2].split()
                if words[:1] == ["mark"]:
                    cpu_ns = Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]
                    marks.append([int(cpu_ns) / 1e6, *map(float, words[1:])])
                elif words[:1] == ["count"]:
                    counts[words[1]] = int(words[2])
                elif "LuaRules" in line and "error" in line.lower():
                    break
        finally:
            watchdog.cancel()
            process.kill()
    if len(marks) != 2 or "hits" not in counts:
        raise PeerError("Spring did not finish the battle. Its last lines:\n" + "".join(tail))
    cpu, elapsed, simulation, in_lua = (after - before for before, after in zip(*marks))
    whole, share = cpu / (battle.last - battle.first), (simulation - in_lua) / elapsed
    return Result(
        whole * share,
        counts,
        {"whole_thread": whole, "simulation_share": share, "lua_share": in_lua / elapsed},
    )
