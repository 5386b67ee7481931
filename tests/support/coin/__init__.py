"""A third game, from outside the package, that proves the seams.

Each of three seats is dealt a coin from three heads and three tails. All call at once which side
most of the coins show, and a right call scores a point.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from pathlib import Path
from typing import Annotated

from pydantic import Field

from zoocafe.engine import options, state
from zoocafe.engine.definition import GameDefinition, Hooks, ViewParts, register
from zoocafe.engine.determinization import score_share
from zoocafe.engine.events import one_of, seats, set_of, shapes
from zoocafe.engine.notation import Notation, Slot, Verb
from zoocafe.engine.picks import FIRST_SYMBOL, NO_PICKS, Picks, random_pick, symbol
from zoocafe.engine.state import (
    MAX_SEATS,
    announce,
    ask,
    confide,
    everyone,
    highest_scorers,
    seal,
    unseal,
)
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, below, count, head, lowest, members, only, without
from zoocafe.kernel.streams import draw
from zoocafe.kernel.structs import struct
from zoocafe.text.messages import message

SIDES = ("heads", "tails")
COINS = [f"{side}{number}" for side in SIDES for number in (1, 2, 3)]
HEADS, TAILS = FIRST_SYMBOL, FIRST_SYMBOL + 1
HEAD_COINS = below(3)
RIGHT_CALL = +1


class Phase(IntEnum):
    DEAL = 0
    CALL = 1
    OVER = 2


class Event(IntEnum):
    DEALT = auto()
    CALLED = auto()
    SHOWN = auto()
    GAME_OVER = auto()


class Options(options.Options):
    rounds: int = Field(2, ge=1, le=3)


@struct
class Public(state.Public):
    rounds_left: int


@struct
class Secret(state.Secret):
    pass


@struct
class State(state.State):
    table: Public
    secrets: Annotated[Sequence[Secret], MAX_SEATS]


def set_up(table, options):
    table.deck, table.deal_size, table.rounds_left = below(len(COINS)), 1, options.rounds


@compiled
def begin(state):
    for seat in range(state.table.players):
        announce(state, Event.DEALT, seat)
        confide(state, only(seat), state.secrets[seat].hand)
    ask(state.table, Phase.CALL, everyone(state.table))


@compiled
def legal_picks(table, me, move):
    return NO_PICKS if move else Picks(EMPTY, symbol(HEADS) | symbol(TAILS))


@compiled
def make_move(state, seat, move):
    announce(state, Event.CALLED, seat)
    confide(state, only(seat), head(move) - HEADS)
    if seal(state, seat, move):
        show_coins(state)


@compiled
def show_coins(state):
    table, coins = state.table, EMPTY
    for seat in range(table.players):
        coins |= state.secrets[seat].hand
    announce(state, Event.SHOWN, coins)
    most = HEADS if 2 * count(coins & HEAD_COINS) > table.players else TAILS
    for seat in range(table.players):
        table.scores[seat] += RIGHT_CALL * (head(unseal(state, seat)) == most)
    table.rounds_left -= 1
    ask(table, Phase.DEAL, EMPTY)
    if not table.rounds_left:
        table.winners = highest_scorers(table)
        announce(state, Event.GAME_OVER, table.winners, table.scores[lowest(table.winners)])
        ask(table, Phase.OVER, EMPTY)


@compiled
def deal_unseen(world, me, stream):
    unseen = without(world.table.deck, me.hand)
    for seat in members(without(everyone(world.table), only(me.seat))):
        world.secrets[seat].hand = draw(stream, unseen, 1)
        unseen = without(unseen, world.secrets[seat].hand)


@compiled
def heuristic_score(table, me, move, pick):
    """No rule of thumb, so whatever `search` gains is its own."""
    return 0.0


@compiled
def playout_pick(table, me, move, choices, stream):
    return random_pick(choices, stream)


@compiled
def round_value(table, seat):
    return score_share(table, seat, 1.0)


coins = set_of(COINS)
_CALL = Verb("call", Phase.CALL, "call heads", (Slot("side", SIDES, HEADS),))

register(
    GameDefinition(
        name="coin",
        players=(3,),
        options=Options,
        state=State,
        set_up=set_up,
        most_deals=lambda options: options.rounds,
        phases=Phase,
        hooks=Hooks(
            begin, legal_picks, make_move, deal_unseen, heuristic_score, playout_pick, round_value
        ),
        notation=Notation("coin", Slot("card", COINS), [_CALL]),
        why_illegal=lambda *_: message("prompt.call"),
        events=shapes(
            {
                Event.DEALT: {"seat": int},
                Event.CALLED: {"seat": int},
                Event.SHOWN: {"coins": coins},
                Event.GAME_OVER: {"winners": seats, "score": int},
            },
            secrets={Event.DEALT: coins, Event.CALLED: one_of(SIDES)},
        ),
        view_parts=ViewParts(
            table=lambda table: {"rounds_left": table.rounds_left},
            mine=lambda table, me: {"hand": coins(me.hand)},
            prompt=lambda *_: message("prompt.call"),
            previews=lambda *_: {},
        ),
        words=Path(__file__).with_name("words.toml"),
        tools="coin.tools",
    )
)
