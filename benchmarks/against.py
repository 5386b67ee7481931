"""The speed of a game's default rules, beside the same in another commit.

    python run.py bench against COMMIT [--game cafe]

Each side runs in a process of its own. They take short turns alternately, so that both meet the
same noise, and each ratio is the median over the turns, in CPU time.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[1]
TURNS = 21
GAMES = {"random": 40_000, "novice": 10_000, "search": 6, "learned": 300}
WORKS = (*GAMES, "batch")


def work_of(name: str, game_name: str) -> Callable[[], object]:
    """About a tenth of a second of the Café."""
    import zoocafe
    from zoocafe.engine.definition import find_game
    from zoocafe.simulation.matches import Match

    if name == "batch":
        games = zoocafe.batch(game_name, 4, 2048, seed=1)
        return lambda: [games.step(games.masks.argmax(1)) for _ in range(20)]
    game = find_game(game_name)
    match = Match(game, game.options(), [name] * 4, seed=1)
    return lambda: match.play(0, GAMES[name])


def serve(game_name: str) -> None:
    """Do each work that is named on standard input, and say how long it took."""
    works = {name: work_of(name, game_name) for name in WORKS}
    for line in sys.stdin:
        began = time.thread_time()
        works[line.strip()]()
        print(time.thread_time() - began, flush=True)


def start(source: Path, game_name: str) -> subprocess.Popen[str]:
    command = [sys.executable, __file__, "", "--game", game_name, "--serve"]
    environment, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)


def seconds(side: subprocess.Popen[str], work: str) -> float:
    assert side.stdin
    assert side.stdout
    print(work, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def compare(commit: str, game_name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        with start(Path(folder, "src"), game_name) as then, start(ROOT / "src", game_name) as now:
            for work in WORKS:
                _compiling, *ratios = (
                    seconds(now, work) / seconds(then, work) for _ in range(1 + TURNS)
                )
                low, middle, high = statistics.quantiles(ratios)
                print(f"{work}: {middle:.2f} times as long (quartiles {low:.2f} and {high:.2f})")


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("commit")
    flags.add_argument("--game", default="cafe")
    flags.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given = flags.parse_args()
    if given.serve:
        serve(given.game)
    else:
        compare(given.commit, given.game)
