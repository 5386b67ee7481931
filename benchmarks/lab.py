"""The lab's time and memory, as whole commands, and how often it cries wolf.

    python run.py bench lab [PART ...]

The parts are `time`, `memory`, `wolf` and `learn`. The last takes up to 20 minutes.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import psutil

from zoocafe.engine.definition import find_game
from zoocafe.lab.jobs import Job
from zoocafe.lab.report.content import Report
from zoocafe.lab.request import AGAINST, MAIN, Request, arms_of
from zoocafe.system.cores import available_cores

GAMES = ("cafe", "zoo")
COMPARISONS = 200
SMALL = {"cafe": 100, "zoo": 20}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(*arguments: object) -> Cost:
    cpu = peak = 0.0
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "zoocafe", "lab", *map(str, arguments), "--out", folder]
        began = time.perf_counter()
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                cpu, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
            time.sleep(0.05)
        if process.returncode:
            sys.exit(f"failed: {' '.join(command)}")
        return Cost(time.perf_counter() - began, cpu, peak / 1e6)


def show(what: str, found: str, target: str, met: bool) -> None:
    print(f"{what:<34}{found:<40}{target:<18}{'met' if met else 'MISSED'}", flush=True)


def show_time(limit: int, *arguments: object) -> None:
    cost = cost_of(*arguments)
    found = f"{cost.seconds:.0f} s ({cost.cpu_seconds:.0f} s of CPU, {cost.megabytes:.0f} MB)"
    show(" ".join(map(str, arguments)), found, f"under {limit} s", cost.seconds < limit)


def default_time(game: str) -> None:
    for players in (4, 3):
        show_time(60, game, "--players", players)


def learning_time(game: str) -> None:
    show_time(600, game, "--learn")


def memory(game: str) -> None:
    deals = 10 * SMALL[game]
    few, many = (cost_of(game, "--games", count).megabytes for count in (deals, 10 * deals))
    found = f"{few:.0f} MB, then {many:.0f} MB"
    show(f"{game}: {deals:,} deals, then 10×", found, "within 10%", many < 1.1 * few)


def wolf(name: str) -> None:
    game, deals, cries = find_game(name), SMALL[name], 0
    for seed in range(COMPARISONS):
        request = Request(game, 4, game.options(), game.options(), seed=seed)
        arms = tuple(arm for arm in arms_of(request) if arm.name in (MAIN, AGAINST))
        results = Job(game, 4, arms, seed, deals, deals, examples=False).work(0)
        cries += bool(Report(request, arms, results).differences(AGAINST))
    found = f"{cries} of {COMPARISONS} report a difference"
    show(f"{name} against itself, {deals} deals", found, "under 18", cries < 18)


PARTS = {"time": default_time, "memory": memory, "wolf": wolf, "learn": learning_time}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"no such part: {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    print(f"{available_cores()} cores, with the compile cache warm")
    for game in GAMES:
        cost_of(game, "--games", 1)
    for part in sys.argv[1:] or PARTS:
        for game in GAMES:
            PARTS[part](game)
