"""The first release's bots, from the repository's history, as rivals for today's."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

import zoocafe
from zoocafe.engine.game import Game
from zoocafe.kernel.sets import only
from zoocafe.simulation.matches import Match, Played

COMMIT = "a10e148"
FOLDER = Path(tempfile.gettempdir(), f"zoocafe-{COMMIT}")
_SERVE = """
import json, sys, zoocafe
for line in sys.stdin:
    record, seat, seed = json.loads(line)
    print(zoocafe.bot("expert", seed).choose(zoocafe.load(record).view(seat)), flush=True)
"""
_this_thread = threading.local()


@cache
def source() -> Path:
    if not FOLDER.exists():
        archive = subprocess.check_output(
            ["git", "archive", f"--prefix={FOLDER.name}/", COMMIT, "src"],
            cwd=Path(__file__).parents[2],
        )
        subprocess.run(["tar", "-xC", FOLDER.parent], input=archive, check=True)
    return FOLDER / "src"


def weights(game: str, name: object) -> str:
    """The name of its `learned`, which today's code plays move for move."""
    return str(source() / "zoocafe" / "games" / game / "weights" / f"{name}.npz")


def expert_move(game: Game, seat: int, seed: int) -> str:
    """By the release's own code, in a process for each thread."""
    if not hasattr(_this_thread, "process"):
        paths = os.pathsep.join([str(source()), os.environ.get("PYTHONPATH", "")])
        settings, pipe = os.environ | {"PYTHONPATH": paths}, subprocess.PIPE
        _this_thread.process = subprocess.Popen(
            [sys.executable, "-c", _SERVE], stdin=pipe, stdout=pipe, text=True, env=settings
        )
    process = _this_thread.process
    print(json.dumps([game.to_record(), seat, seed]), file=process.stdin, flush=True)
    return str(process.stdout.readline().strip())


class AgainstExpert(Match):
    """The release's `expert` moves for every bot but the first."""

    def _fill(self, played: Played) -> None:
        for row in range(len(played.winners)):
            number = played.first_game + row
            game, ours = self._dealt(number), self.seating_of(number).index(0)
            bot = zoocafe.bot(self.bots[0], number)
            while game.to_move:
                seat, seed = game.to_move[0], 1000 * number + game.move_count
                if seat == ours or len(game.legal_moves(seat)) == 1:
                    game.play(seat, bot.choose(game.view(seat)))
                else:
                    game.play(seat, expert_move(game, seat, seed))
            assert game.result
            played.scores[row] = game.result.scores
            played.winners[row] = sum(map(only, game.result.winners))
