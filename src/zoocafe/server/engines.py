"""The compiled engine, kept off the event loop: its first compilation, its bots, its replays."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from zoocafe.bots.players import Bot
from zoocafe.coach.advice import hint
from zoocafe.core.game import new
from zoocafe.core.protocol import GAMES
from zoocafe.server.refusals import Refusal
from zoocafe.server.thinking import STAND_IN, Thinking

R = TypeVar("R")
Args = TypeVarTuple("Args")

_LONGEST_WAIT = 300


class Engines:
    def __init__(self, bot_seconds: int) -> None:
        self.bots = Thinking(bot_seconds)
        self._compiled = {game: asyncio.Event() for game in GAMES}
        self._wanted: list[str] = []
        self._errands = ThreadPoolExecutor(1, "errand")

    def start(self) -> None:
        # A daemon, so that Ctrl-C doesn't wait for the compiler.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._compile_all, args=(loop,), daemon=True).start()

    def close(self) -> None:
        self.bots.close()
        self._errands.shutdown(wait=False, cancel_futures=True)

    @property
    def all_ready(self) -> bool:
        return all(map(self.is_ready, GAMES))

    def is_ready(self, game: str) -> bool:
        return self._compiled[game].is_set()

    async def wait_for(self, game: str) -> None:
        if self.is_ready(game):
            return
        if game not in self._wanted:
            self._wanted.append(game)
        try:
            await asyncio.wait_for(self._compiled[game].wait(), _LONGEST_WAIT)
        except TimeoutError:
            raise Refusal(503, "preparing") from None

    async def in_background(self, work: Callable[[*Args], R], *args: *Args) -> R:
        """Do something slow that no game is waiting for."""
        return await asyncio.get_running_loop().run_in_executor(self._errands, work, *args)

    def _compile_all(self, loop: asyncio.AbstractEventLoop) -> None:
        left = list(GAMES)
        while left:
            game = next(game for game in (*self._wanted, *left) if game in left)
            _exercise(game, STAND_IN)
            left.remove(game)
            with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                loop.call_soon_threadsafe(self._compiled[game].set)
        for game in GAMES:  # Last, so that a first game need not wait for it.
            _exercise(game, "learned")
            dealt = new(game, GAMES[game].players[0], seed=0)
            hint(dealt.view(dealt.to_move[0]), playouts=1)


def _exercise(name: str, bot: str) -> None:
    """Call every kernel that a table needs."""
    game = new(name, GAMES[name].players[0], seed=0)
    seat = game.to_move[0]
    game.legal_moves(seat)
    game.play(seat, Bot(bot).choose(game.view(seat)))
