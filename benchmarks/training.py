"""How many steps a second training takes, with the usual size of network.

    python run.py bench training [--beside OTHER/src] [--steps 10000000]

With `--beside`, the two versions take turns, so that both meet the same load. Put `taskset -c 0`
in front to measure one core. A run is timed from its third batch, once all has been compiled.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import time

import zoocafe
from zoocafe.training import trainer

BATCHES, TRIES = 10, 3


def rates(name: str, steps: int) -> tuple[float, float]:
    """Steps for each second of the clock, and for each second of CPU time."""
    game = zoocafe.new(name, 4, seed=1).definition
    batches = trainer.train(trainer.fresh_weights(game, 4, game.options(), 1), steps, 1)
    timed = itertools.islice(batches, 1, 2 + BATCHES)
    first, *_, last = ((each.steps, time.perf_counter(), time.process_time()) for each in timed)
    done, seconds, cpu_seconds = (end - start for start, end in zip(first, last, strict=True))
    return done / seconds, done / cpu_seconds


def rates_of(source: str, name: str, steps: int) -> list[float]:
    command = [sys.executable, __file__, "--only", name, "--steps", str(steps)]
    settings = os.environ | ({"PYTHONPATH": source} if source else {})
    return [float(rate) for rate in subprocess.check_output(command, env=settings).split()]


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--beside", help="the src folder of another version")
    flags.add_argument("--steps", type=int, default=10**7, help="the length of the run that starts")
    flags.add_argument("--tries", type=int, default=TRIES)
    flags.add_argument("--only", help=argparse.SUPPRESS)
    given = flags.parse_args()
    if given.only:
        sys.exit(print(*rates(given.only, given.steps)))
    sources = ["", given.beside] if given.beside else [""]
    for name in ("zoo", "cafe"):
        tries = [[rates_of(s, name, given.steps) for s in sources] for _ in range(given.tries)]
        for source, found in zip(sources, zip(*tries, strict=True), strict=True):
            clock, cpu = map(statistics.median, zip(*found, strict=True))
            version = source or "this version"
            print(f"{name}, {version}: {clock:,.0f} a second, {cpu:,.0f} a CPU second")
