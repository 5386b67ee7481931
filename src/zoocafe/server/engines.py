"""The compiled engine, kept off the event loop: its first compilation, and its bots' thinking."""

import asyncio
import contextlib
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from zoocafe.bots.players import Bot
from zoocafe.core.game import new
from zoocafe.core.protocol import GAMES
from zoocafe.core.view import View
from zoocafe.server.refusals import Refusal

R = TypeVar("R")
Args = TypeVarTuple("Args")

STAND_IN = "novice"
"""Moves for someone who is away or out of time, and for a bot that misses its deadline."""

_LONGEST_WAIT = 300
_log = logging.getLogger(__name__)


class Engines:
    def __init__(self, bot_seconds: float) -> None:
        self._bot_seconds = bot_seconds
        self._compiled = {game: asyncio.Event() for game in GAMES}
        self._wanted: list[str] = []
        # A core is left for people's moves, and a bot that needs no time waits for no searcher.
        self._searching = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), "search")
        self._quick = ThreadPoolExecutor(1, "bot")
        self._errands = ThreadPoolExecutor(1, "errand")

    def start(self) -> None:
        # A daemon, so that Ctrl-C doesn't wait for the compiler.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._compile_all, args=(loop,), daemon=True).start()

    def close(self) -> None:
        for pool in (self._searching, self._quick, self._errands):
            pool.shutdown(wait=False, cancel_futures=True)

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

    async def choose(self, name: str, view: View, seed: int | None) -> str:
        """A bot's move, or the stand-in's if the bot fails or is late."""
        loop = asyncio.get_running_loop()
        try:
            bot = Bot(name, seed)
            pool = self._searching if bot.spec.playouts else self._quick
            async with asyncio.timeout(self._bot_seconds):
                move = await loop.run_in_executor(pool, bot.choose, view)
            if move in view.legal_moves():
                return move
            _log.error("The %s bot chose an illegal move", name)
        except TimeoutError:
            _log.warning(
                "The %s bot took over %s s, so %s moved", name, self._bot_seconds, STAND_IN
            )
        except Exception:
            _log.exception("The %s bot failed", name)
        return await loop.run_in_executor(self._quick, Bot(STAND_IN, seed).choose, view)

    async def in_background(self, work: Callable[[*Args], R], *args: *Args) -> R:
        """Do something slow that no game is waiting for."""
        return await asyncio.get_running_loop().run_in_executor(self._errands, work, *args)

    def _compile_all(self, loop: asyncio.AbstractEventLoop) -> None:
        left = list(GAMES)
        while left:
            game = next(game for game in (*self._wanted, *left) if game in left)
            _exercise(game)
            left.remove(game)
            with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                loop.call_soon_threadsafe(self._compiled[game].set)


def _exercise(name: str) -> None:
    """Call every kernel that a table needs."""
    game = new(name, GAMES[name].players[0], seed=0)
    seat = game.to_move[0]
    game.legal_moves(seat)
    game.play(seat, Bot(STAND_IN).choose(game.view(seat)))
