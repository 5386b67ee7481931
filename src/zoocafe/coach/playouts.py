"""Two moves played out to the end of the round, on the same imagined deals."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zoocafe.bots.appraisal import COACH_ENDGAME_PLAYOUTS
from zoocafe.bots.evaluator import Evaluator, policy_move
from zoocafe.bots.network.evaluator import Network, run_network
from zoocafe.bots.registry import shipped_for
from zoocafe.bots.search.beliefs import determinize_with_moves, sample_deals
from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import make_move
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import EVENT_VALUES, MAX_SEATS, Public, Secret, State, copy_position
from zoocafe.engine.view import View
from zoocafe.kernel.arrays import INT, array_of, zeros
from zoocafe.kernel.jit import Kernel, compiled
from zoocafe.kernel.sets import NONE, has, lowest, only
from zoocafe.kernel.streams import Stream, key_of, next_key

_STAGE = 16  # Deals drawn at a time, as in `expert`'s search.
_EVENT = EVENT_VALUES + 2
_MOST_EVENTS = 512
# A playout's row holds its deal's draws, its length, the scores, and then its events.
_EVENTS_AT = 2 + MAX_SEATS
_ROW = _EVENTS_AT + _MOST_EVENTS * _EVENT


class Playout(NamedTuple):
    events: Iterable[tuple[int, ...]]
    """Each is its kind, five values, and its secret: NONE unless the seat would be told it."""
    scores: list[int]


@compiled
def _play_out(
    trial: State,
    seat: Seat,
    move: Move,
    kinds: int,
    rows: Ints,
    start: int,
    evaluator: Evaluator,
    stream: Stream,
) -> None:
    """Every seat follows the policy, from its own view of the deal."""
    table, news, mover, end = trial.table, trial.news, seat, start + _EVENTS_AT
    news.wanted = 1
    while True:
        news.count = 0
        make_move(trial, mover, move)
        for index in range(news.count):
            raw = news.events[index]
            if has(kinds, raw.event):
                if end == start + _ROW:
                    raise OverflowError("too many events in one playout")
                rows[end] = raw.event
                for place in range(EVENT_VALUES):
                    rows[end + 1 + place] = raw.values[place]
                rows[end + _EVENT - 1] = raw.secret if has(raw.insiders, seat) else NONE
                end += _EVENT
        if not table.to_move:
            break
        mover = lowest(table.to_move)
        move = policy_move(table, trial.secrets[mover], evaluator, stream)[0]
    rows[start + 1] = end - start
    for each in range(MAX_SEATS):
        rows[start + 2 + each] = table.scores[each]


@Kernel
def _play_stage(
    table: Public,
    me: Secret,
    moves: Ints,
    deals: int,
    kinds: int,
    rows: Ints,
    network: Network,
    room: tuple[State, State, State, State],
    stream: Stream,
) -> int:
    """Fill a row for each move on each new deal. Gives the number of different deals."""
    world, past, trial, spare = room
    evaluator = Evaluator(run_network, (network, int(COACH_ENDGAME_PLAYOUTS)), spare)
    keys, draws = sample_deals(table, me, deals, evaluator, stream, world, past)
    afterwards, done = next_key(stream), 0
    for deal in range(len(keys)):
        if draws[deal] and done < deals:
            stream.position = keys[deal]
            determinize_with_moves(table, me, evaluator, stream, world)
            seed = next_key(stream)
            for index in range(len(moves)):
                start = (done * len(moves) + index) * _ROW
                copy_position(trial, world)
                stream.position, rows[start] = seed, draws[deal]
                _play_out(trial, me.seat, int(moves[index]), kinds, rows, start, evaluator, stream)
            done += 1
    stream.position = afterwards
    return done


def play_out(
    view: View, moves: list[Move], kinds: Iterable[int], deals: int, seed: int
) -> Iterator[tuple[int, list[Playout]]]:
    """For each deal, how often it was drawn, and each move's playout with events of some kinds."""
    game, table, me = view.definition, view.table, view.me
    assert me
    weights = shipped_for(game, table.players, view.options)
    room = (game.state(), game.state(), game.state(), game.state())
    tools = ((weights.net, weights.inputs.observation()), room)
    stream, wanted = Stream(key_of(seed, "playouts")), sum(map(only, kinds))
    tried, rows = array_of(moves, INT), zeros(_STAGE * len(moves) * _ROW, INT)

    def read(start: int) -> Playout:
        numbers = iter(rows[start + _EVENTS_AT : start + rows[start + 1]].tolist())
        scores = rows[start + 2 : start + 2 + table.players].tolist()
        return Playout(zip(*[numbers] * _EVENT, strict=True), scores)

    while deals > 0:
        done = _play_stage(table, me, tried, min(deals, _STAGE), wanted, rows, *tools, stream)
        for first in range(0, done * len(moves), len(moves)):
            yield rows[first * _ROW], [read((first + at) * _ROW) for at in range(len(moves))]
        deals -= done


def warm_up(view: View) -> None:
    """The least work that calls the kernel, for a seat that may move."""
    next(play_out(view, [view.definition.notation.read(view.legal_moves()[0]).move], (), 1, 0))
