import copy
import signal
import threading
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

import zoocafe

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=12,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A run in the background would hand down its own deafness to Ctrl-C.
if threading.current_thread() is threading.main_thread():
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def networks():
    """Compiles the networks and the coach, which a server does only after it is ready."""
    from zoocafe.server.workers import threads

    for game in ("cafe", "zoo"):
        threads.exercise(game, "learned")


class ThrownAway(NamedTuple):
    record: dict
    seat: int
    number: int
    winning_move: str


@pytest.fixture(scope="session")
def thrown_away():
    """A short game whose last move gives up a certain win, with its seat and a move that won.

    Nothing is hidden or left to play by then, so any weights must call it a blunder.
    """
    for seed in range(1000):
        game = zoocafe.new("cafe", 3, seed, {"end_hand": 4})
        bot = zoocafe.bot("novice", seed)
        while game.to_move:
            seat, before = game.to_move[0], copy.copy(game)
            game.play(seat, bot.choose(game.view(seat)))
        endings = {move: copy.copy(before) for move in before.legal_moves(seat)}
        for move, ending in endings.items():
            ending.play(seat, move)
        if not all(move.startswith("assist") and end.result for move, end in endings.items()):
            continue
        won = [move for move, end in endings.items() if end.result.winners == (seat,)]
        lost = [end for end in endings.values() if seat not in end.result.winners]
        if len(won) == 1 and lost and seat:
            return ThrownAway(lost[0].to_record(), seat, lost[0].move_count, won[0])
    raise AssertionError("no game hung on its last move")
