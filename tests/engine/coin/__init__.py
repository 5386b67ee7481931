"""The smallest game: seat 0 calls a coin that always lands the same way up."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import Annotated

from zoocafe.core import state
from zoocafe.core.jit import compiled
from zoocafe.core.messages import message
from zoocafe.core.notation import Notation, Slot, Verb
from zoocafe.core.options import Options
from zoocafe.core.picks import NO_PICKS, WORDS, Picks, random_pick, word
from zoocafe.core.protocol import GameDefinition, Hooks, Portrait, register
from zoocafe.core.sets import EMPTY, has, head, only
from zoocafe.core.state import MAX_SEATS, ask
from zoocafe.core.structs import struct

HEADS, TAILS = WORDS, WORDS + 1
WINNING = HEADS


class Phase(IntEnum):
    CALL = 1
    OVER = 2


@struct
class Table(state.Table):
    pass


@struct
class Secret(state.Secret):
    pass


@struct
class State(state.State):
    table: Table
    secrets: Annotated[Sequence[Secret], MAX_SEATS]


@compiled
def begin(state):
    ask(state.table, Phase.CALL, only(0))


@compiled
def legal_picks(table, me, move):
    return NO_PICKS if move else Picks(EMPTY, word(HEADS) | word(TAILS))


@compiled
def make_move(state, seat, move):
    state.table.winners = only(0 if head(move) == WINNING else 1)
    ask(state.table, Phase.OVER, EMPTY)


@compiled
def deal_unseen(world, me, stream):
    """Nothing is hidden."""


@compiled
def appeal(table, me, move, pick):
    return 0.0


@compiled
def playout_pick(table, me, move, choices, stream):
    return random_pick(choices, stream)


@compiled
def prospects(table, seat):
    return 1.0 if has(table.winners, seat) else 0.0


_CALL = Verb("call", Phase.CALL, "call heads", (Slot("side", ["heads", "tails"], HEADS),))

register(
    GameDefinition(
        name="coin",
        players=(3,),
        options=Options,
        state=State,
        set_up=lambda table, options: None,
        most_deals=lambda options: 1,
        phases=Phase,
        hooks=Hooks(begin, legal_picks, make_move, deal_unseen, appeal, playout_pick, prospects),
        notation=Notation("coin", Slot("card", []), [_CALL]),
        objection=lambda *_: message("title"),
        events={},
        portrait=Portrait(lambda *_: {}, lambda *_: {}, lambda *_: message("title"), lambda *_: {}),
        words=Path(__file__).with_name("words.toml"),
    )
)
