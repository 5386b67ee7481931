"""Self-play: what the network chose in many games, and how their rounds ended."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from zoocafe.bots.evaluator import SEALED_TEMPERATURE, softmax
from zoocafe.bots.network.forward import BANKS, LEADS, PROSPECTS, VALUES, WIN, run
from zoocafe.engine.aliases import Move, Seat, Seats
from zoocafe.engine.definition import (
    GameDefinition,
    action_index,
    group_points,
    observe,
    observe_further,
    round_value,
)
from zoocafe.engine.determinization import greedy_pick
from zoocafe.engine.moves import choices
from zoocafe.engine.observation import byte, relative_seat
from zoocafe.engine.picks import any_of, nth_pick, size
from zoocafe.engine.state import MAX_SEATS, State, clockwise, is_sealed_step, win_share
from zoocafe.kernel.arrays import FLOAT, Array, zeros
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.sets import EMPTY, NONE, append, has
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, next_key, roll, uniform
from zoocafe.kernel.structs import Struct, at, clear, size_of, struct
from zoocafe.simulation.loop import Progress, play_round, start_game

POINTS = 16.0
"""So many points are a value of 1."""
_GREEDY_TEMPERATURE = 1e-4
_BEGINNERS_NOISE = 2.0
_MOST_PICKS = 128


class Experience(NamedTuple):
    """Arrays by turn and game. A turn is one unforced pick."""

    observations: Any
    open_places: Any
    seats: Any
    frozen: Any
    banks: Any
    places: Any
    log_probabilities: Any
    values: Any
    round_over: Any
    outcomes: Any  # By seat: the true values, if the round is over. `WIN` is NaN if more follow.
    points: Any  # By group and relative seat: what this round came to score. NONE if not yet known.


@struct
class Slot(Struct):
    """What an actor keeps of a game, beside its state."""

    beginners: Seats  # They play by loose rules of thumb, unasked.
    frozen: Seats  # A rival's network plays them.
    playouts: int  # For the endgame's fields of an observation.
    stream: Stream
    dealer: Stream
    progress: Progress
    seat: Seat
    draft: Move  # That seat's picks so far.


@compiled
def _choose(state: State, seat: Seat, slot: Slot) -> Move:
    """Finish the draft with forced picks and beginners' picks, or pause for a network's."""
    table, me = state.table, state.secrets[seat]
    move, slot.draft = slot.draft, EMPTY
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        if size(picks) == 1:
            move = append(move, nth_pick(picks, 0))
        elif has(slot.beginners, seat):
            move = append(move, greedy_pick(table, me, move, picks, _BEGINNERS_NOISE, slot.stream))
        else:
            slot.seat, slot.draft = seat, move
            return EMPTY


@compiled
def _deal_afresh(state: State, starts: Array, slot: Slot) -> None:
    start = at(starts, roll(slot.stream, len(starts)), state)
    start_game(state, start, next_key(slot.stream), slot.progress, slot.dealer)


@inlined
def _draw_pick(
    state: State, slot: Slot, outputs: Floats, room: Floats, log: Experience, turn: int, game: int
) -> None:
    table, me = state.table, state.secrets[slot.seat]
    picks, temperature = choices(table, me, slot.draft), 1.0
    if has(slot.frozen, slot.seat):  # It plays as `learned` does, so that its habits can be found.
        temperature = SEALED_TEMPERATURE if is_sealed_step(table) else _GREEDY_TEMPERATURE
    policy = room[: size(picks)]
    for index in range(len(policy)):
        policy[index] = outputs[game, action_index(table, me, nth_pick(picks, index))] / temperature
    softmax(policy)
    index, left = 0, uniform(slot.stream)
    while index < len(policy) - 1 and left >= policy[index]:
        left -= policy[index]
        index += 1
    slot.draft = append(slot.draft, nth_pick(picks, index))
    log.places[turn, game] = action_index(table, me, nth_pick(picks, index))
    log.log_probabilities[turn, game] = math.log(policy[index])
    for index in range(VALUES):
        value = outputs[game, outputs.shape[1] - (BANKS - log.banks[turn, game]) * VALUES + index]
        log.values[turn, game, index] = 1 / (1 + math.exp(-value)) if index < LEADS else value


@compiled
def _note_round(state: State, log: Experience, turn: int, game: int) -> None:
    table = state.table
    log.round_over[turn, game] = True
    for seat in range(table.players):
        outcome = log.outcomes[turn, game, seat]
        outcome[WIN] = win_share(table, seat) if table.winners else math.nan
        outcome[PROSPECTS] = round_value(table, seat)
        for index, steps in enumerate((1, 2, table.players - 1)):
            lead = table.scores[seat] - table.scores[clockwise(table, seat, steps)]
            outcome[LEADS + index] = lead / POINTS
    first = turn
    while first > 0 and not log.round_over[first - 1, game]:
        first -= 1
    for group in range(log.points.shape[2]):
        for seat in range(table.players):
            points = byte(group_points(table, seat, group))
            for earlier in range(first, turn + 1):
                viewer = log.seats[earlier, game] + 0  # + 0: byte to int
                log.points[earlier, game, group, relative_seat(table, viewer, seat)] = points


@inlined
def _note_choice(state: State, slot: Slot, log: Experience, turn: int, game: int) -> None:
    table, me = state.table, state.secrets[slot.seat]
    log.seats[turn, game], log.frozen[turn, game] = slot.seat, has(slot.frozen, slot.seat)
    picks = choices(table, me, slot.draft)
    for index in range(size(picks)):
        log.open_places[turn, game, action_index(table, me, nth_pick(picks, index))] = True


@Kernel
def _step(
    scratch: State,
    likes: tuple[Struct, Slot],
    starts: Array,
    states: Array,
    slots: Array,
    outputs: Floats,
    log: Experience,
    turn: int,
) -> None:
    """In each game, make the pick of the turn before this one, and play on to this turn's."""
    room, observations = zeros(_MOST_PICKS, FLOAT), log.observations[turn % len(log.seats)]
    for game in range(len(states)):
        state, slot = at(states, game, scratch), at(slots, game, likes[1])
        table = state.table
        if turn:
            _draw_pick(state, slot, outputs, room, log, turn - 1, game)
        elif not table.players:
            _deal_afresh(state, starts, slot)
        while play_round(state, slot.progress, slot.dealer, slot, _choose):
            if turn:
                _note_round(state, log, turn - 1, game)
            if table.winners:
                _deal_afresh(state, starts, slot)
        if turn < len(log.seats):
            me, seen = state.secrets[slot.seat], at(observations, game, likes[0])
            clear(seen)
            observe(table, me, slot.draft, seen, scratch)
            observe_further(table, me, slot.draft, slot.playouts, seen, scratch)
            _note_choice(state, slot, log, turn, game)


@Kernel
def _run_each(
    like: State, nets: tuple[Floats, Floats], observations: Array, frozen: Array, outputs: Floats
) -> None:
    """Run the first network on each observation, or the second where it is a frozen seat's."""
    for game in range(len(observations)):
        found = run(nets[int(frozen[game])], observations[game])
        for index in range(len(found)):
            outputs[game, index] = found[index]


class Actor:
    """Some games, for one thread to play. Each has its own stream, so any split of them agrees."""

    def __init__(
        self, game: GameDefinition, starts: Sequence[State], slots: Array, turns: int
    ) -> None:
        """`slots` holds a `Slot` for each game. A new game is one of `starts`, drawn at random."""
        inputs, games = game.require_network(), len(slots)
        groups, places = inputs.shape.groups, inputs.shape.groups * inputs.shape.slots
        self._scratch, self._likes = game.state(), (inputs.observation(), Slot())
        self._stacks = (
            np.array([np.frombuffer(bytes(start), np.uint8) for start in starts]),
            np.zeros((games, size_of(self._scratch)), np.uint8),
            slots.copy().view(np.uint8).reshape(games, -1),
        )
        self._outputs = np.zeros((games, places + BANKS * VALUES), np.float32)

        def blank(kind: Any, *shape: int) -> Array:
            return np.zeros((turns, games, *shape), kind)

        self._log = Experience(
            observations=blank(np.int8, size_of(self._likes[0])),
            open_places=blank(np.bool_, places),
            seats=blank(np.int8),
            frozen=blank(np.bool_),
            banks=blank(np.int8) + (slots["beginners"] != EMPTY),
            places=blank(np.int8),
            log_probabilities=blank(np.float32),
            values=blank(np.float32, VALUES),
            round_over=blank(np.bool_),
            outcomes=blank(np.float32, MAX_SEATS, VALUES),
            points=blank(np.int8, groups, MAX_SEATS),
        )

    def play(self, nets: tuple[Floats, Floats]) -> Experience:
        """Play the next turns, with a network for the learners and one for any frozen seats.

        The next call writes over the arrays that this one gives.
        """
        log, outputs = self._log, self._outputs
        log.open_places[:], log.round_over[:], log.points[:] = 0, 0, NONE
        for turn in range(len(log.seats) + 1):
            _step(self._scratch, self._likes, *self._stacks, outputs, log, turn)
            if turn < len(log.seats):
                _run_each(self._scratch, nets, log.observations[turn], log.frozen[turn], outputs)
        return log
