"""The compiled engine, kept off the event loop: its first compilation, its bots, its replays."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from zoocafe.bots.builtin import Bot
from zoocafe.coach.advice import hint
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import new
from zoocafe.server.workers.searches import Thinking
from zoocafe.tables.seating.states import STAND_IN
from zoocafe.tables.wire.refusals import Refusal

R = TypeVar("R")
Args = TypeVarTuple("Args")

_LONGEST_WAIT = 300


class Engines:
    def __init__(self, bot_seconds: int) -> None:
        self.bots = Thinking(bot_seconds)
        self._compiled = {game: asyncio.Event() for game in GAMES}
        self._networks = {game: asyncio.Event() for game in GAMES}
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

    async def wait_for(
        self, game: str, *, network: bool = False, seconds: int = _LONGEST_WAIT
    ) -> None:
        """`network` waits for the networks and the coach too, which compile last."""
        compiled = (self._networks if network else self._compiled)[game]
        if compiled.is_set():
            return
        if game not in self._wanted:
            self._wanted.append(game)
        try:
            await asyncio.wait_for(compiled.wait(), seconds)
        except TimeoutError:
            raise Refusal(503, "preparing") from None

    async def in_background(self, work: Callable[[*Args], R], *args: *Args) -> R:
        """Do something slow that no game is waiting for."""
        return await asyncio.get_running_loop().run_in_executor(self._errands, work, *args)

    def _compile_all(self, loop: asyncio.AbstractEventLoop) -> None:
        for bot, compiled in ((STAND_IN, self._compiled), ("learned", self._networks)):
            left = list(GAMES)
            while left:
                game = next(game for game in (*self._wanted, *left) if game in left)
                if bot == STAND_IN or GAMES[game].network:
                    exercise(game, bot)
                left.remove(game)
                with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                    loop.call_soon_threadsafe(compiled[game].set)


def exercise(name: str, bot: str) -> None:
    """Call every kernel that a table needs."""
    game = new(name, GAMES[name].players[0], seed=0)
    seat = game.to_move[0]
    game.legal_moves(seat)
    if bot != STAND_IN:
        hint(game.view(seat), playouts=1)
    game.play(seat, Bot(bot).choose(game.view(seat)))
