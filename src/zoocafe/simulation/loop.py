"""The game loop, and the way to ask a built-in bot for a move, under all compiled play.

Matches, batches and the lab differ only in the functions that they hand to `play_round`. Numba
resolves those as it compiles, so handing them over costs nothing in play.
"""

from collections.abc import Callable, MutableSequence, Sequence
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from zoocafe.bots.builtin import network_move, plain_move
from zoocafe.bots.network.weights import Weights, stacked
from zoocafe.bots.registry import BotSpec, Kind
from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import GameDefinition, begin, make_move
from zoocafe.engine.moves import draw_first, shuffle
from zoocafe.engine.state import MAX_SEATS, Public, Secret, State, copy_position
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, lowest
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream
from zoocafe.kernel.structs import Struct, struct

C = TypeVar("C")
RANDOM_BOT, NOVICE_BOT = MAX_SEATS, MAX_SEATS + 1
"""Every lineup has these two, after its own bots."""


@struct
class Progress(Struct):
    """How far a game has come."""

    deal_key: int
    rounds_begun: int
    moves: int


@compiled
def start_game(state: State, start: State, key: int, progress: Progress, stream: Stream) -> None:
    """Make `state` the game that has this key, waiting for its first deal."""
    copy_position(state, start)
    state.table.first = draw_first(state.table, key, stream)
    progress.deal_key, progress.rounds_begun, progress.moves = key, 0, 0


@inlined
def play_round(
    state: State,
    progress: Progress,
    stream: Stream,
    context: C,
    choose: Callable[[State, Seat, C], Move],
    deal: Callable[[State, C], None] | None = None,
    watch: Callable[[State, C], None] | None = None,
) -> bool:
    """Deal if need be, and play to the round's end, lowest seat first. True if it got there.

    `choose` gives a seat's move; or EMPTY to pause, and a later call asks again. `deal` gives out
    hands in place of the shuffle. `watch` is called after the deal and after each move.
    """
    table = state.table
    if table.to_move == EMPTY:
        if deal is None:
            shuffle(state, progress.deal_key, progress.rounds_begun, stream)
        else:
            deal(state, context)
        begin(state)
        progress.rounds_begun += 1
        if watch is not None:
            watch(state, context)
    while table.to_move:
        seat = lowest(table.to_move)
        move = choose(state, seat, context)
        if move == EMPTY:
            return False
        make_move(state, seat, move)
        if watch is not None:
            watch(state, context)
        progress.moves += 1
    return True


@struct
class Roster(Struct):
    """Each bot's `BotSpec`. An array would be reference-counted at every move."""

    kinds: Annotated[MutableSequence[int], NOVICE_BOT + 1]
    playouts: Annotated[MutableSequence[int], NOVICE_BOT + 1]


class Lineup(NamedTuple):
    """Bots by number, and their scratch space. Numba leaves out the code for what is None."""

    roster: Roster
    nets: Floats | None
    observation: Struct | None
    searches: bool | None
    world: State
    trial: State

    @classmethod
    def of(
        cls, game: GameDefinition, bots: Sequence[tuple[BotSpec, Weights | None]], up_to: Kind
    ) -> Self:
        """At most `MAX_SEATS` bots, of no kind past `up_to`. Each `up_to` needs its own kernel."""
        roster = Roster()
        roster.kinds[RANDOM_BOT], roster.kinds[NOVICE_BOT] = Kind.RANDOM, Kind.NOVICE
        for number, (spec, _) in enumerate(bots):
            roster.kinds[number], roster.playouts[number] = spec
        if up_to < Kind.LEARNED:
            return cls(roster, None, None, None, game.state(), game.state())
        nets, like = stacked([weights for _, weights in bots]), game.require_network().observation()
        return cls(roster, nets, like, up_to == Kind.EXPERT or None, game.state(), game.state())


@inlined
def ask_bot(lineup: Lineup, bot: int, table: Public, me: Secret, stream: Stream) -> Move:
    """The move of the bot that has this number, from a seat's view."""
    return _ask_bot(lineup, lineup.nets, bot, table, me, stream)


@inlined
def _ask_bot(
    lineup: Lineup, nets: Floats | None, bot: int, table: Public, me: Secret, stream: Stream
) -> Move:
    # Numba drops a branch only if the None that rules it out is an argument.
    spec = BotSpec(lineup.roster.kinds[bot], lineup.roster.playouts[bot])
    if nets is not None and spec.kind >= Kind.LEARNED:
        network: Any = nets[bot], lineup.observation
        return network_move(table, me, spec, network, stream, lineup.world, lineup.searches)
    return plain_move(table, me, spec, stream, lineup.world, lineup.trial)
