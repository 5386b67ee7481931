"""The moves that nobody sends: which seats wait for a bot, and asking that bot."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from zoocafe.bots.registry import Kind, read_bot
from zoocafe.coach.levels import playing
from zoocafe.engine.view import View
from zoocafe.formats.record_notes import Cause
from zoocafe.kernel.streams import key_of
from zoocafe.tables.ports import Workers
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import STAND_IN


class BotTurn(NamedTuple):
    seat: int
    decision: int
    bot: str
    cause: Cause | None
    """Why the bot moves, if it is a person's seat."""

    def seed(self, table_seed: int | None) -> int | None:
        place = f"seat {self.seat}, decision {self.decision}"
        return None if table_seed is None else key_of(table_seed, place)


def bot_turns(
    seating: Seating, decisions: Iterable[tuple[int, int]], out_of_time: Set[int]
) -> list[BotTurn]:
    """`decisions` has each seat that is to move, with the number of its decision."""
    turns = []
    for number, decision in decisions:
        seat = seating.seats[number]
        cause = seat.cause or ("timer" if number in out_of_time else None)
        if seat.bot or cause:
            turns.append(BotTurn(number, decision, seat.bot or STAND_IN, cause))
    return turns


async def think(turn: BotTurn, view: View, table_seed: int | None, workers: Workers) -> str:
    bot = playing(turn.bot)
    # Without this wait, a network that is still compiling would be late, and lose its move.
    await workers.wait_for(view.game, network=read_bot(bot).kind >= Kind.LEARNED)
    return await workers.choose(bot, view, turn.seed(table_seed))
