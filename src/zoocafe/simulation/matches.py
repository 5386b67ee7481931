"""Runs of games between built-in bots that never leave compiled code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Annotated, NamedTuple

import numpy as np

from zoocafe.bots.builtin import choose_move, network_move
from zoocafe.bots.network.weights import Weights, stacked
from zoocafe.bots.registry import BotSpec, Entrant, Kind
from zoocafe.engine.definition import GameDefinition, begin, make_move
from zoocafe.engine.game import Game, keyed_game
from zoocafe.engine.moves import Ints, draw_first, shuffle
from zoocafe.engine.options import Options
from zoocafe.engine.state import MAX_SEATS, State, copy_position
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, lowest
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, branch, key_of
from zoocafe.kernel.structs import Struct, struct

MAX_GAME_MOVES = 640
_KIND, _PLAYOUTS, _NET = range(3)


@struct
class _Streams(Struct):
    deal_key: int
    bot_key: int
    deals: Stream
    bots: Annotated[Sequence[Stream], MAX_SEATS]


def _play_games(
    start: State,
    state: State,
    world: State,
    trial: State,
    streams: _Streams,
    seated: Ints,
    nets: Floats,
    observation: Struct | None,
    first_game: int,
    scores: Ints,
    winners: Ints,
    logs: Ints,
) -> None:
    table = state.table
    for game in range(len(winners)):
        number = first_game + game
        bots, deal_key = (
            seated[number % len(seated)],
            branch(streams.deal_key, number // len(seated)),
        )
        copy_position(state, start)
        table.first = draw_first(table, deal_key, streams.deals)
        for seat in range(table.players):
            streams.bots[seat].position = branch(branch(streams.bot_key, number), seat)

        rounds = moves = 0
        while table.winners == EMPTY:
            shuffle(state, deal_key, rounds, streams.deals)
            begin(state)
            rounds += 1
            while table.to_move:
                seat = lowest(table.to_move)
                me, stream = state.secrets[seat], streams.bots[seat]
                bot = BotSpec(bots[seat, _KIND], bots[seat, _PLAYOUTS])
                if observation is not None and bot.kind >= Kind.LEARNED:
                    move = network_move(
                        table, me, bot, nets[bots[seat, _NET]], observation, stream, world
                    )
                else:
                    move = choose_move(table, me, bot, stream, world, trial)
                if moves < logs.shape[1]:
                    logs[game, moves] = move
                    moves += 1
                make_move(state, seat, move)

        winners[game] = table.winners
        for seat in range(table.players):
            scores[game, seat] = table.scores[seat]


# With no observation Numba leaves the networks out, and compiles the rest sooner.
_KERNELS = {False: Kernel(_play_games), True: Kernel(_play_games)}


class Played(NamedTuple):
    """A run of games. `scores` is by game and seat; `winners` holds a set of seats a game."""

    first_game: int
    scores: Ints
    winners: Ints
    logs: Ints


@dataclass(frozen=True)
class Match:
    """Bots, one a seat, that play each deal in every distinct seating.

    A game depends only on the seed and its own number, so any split of the work agrees.
    """

    game: GameDefinition
    options: Options
    bots: Sequence[str]
    seed: int

    @cached_property
    def _bots(self) -> dict[str, Entrant]:
        return {name: Entrant(name) for name in self.bots}

    @cached_property
    def _weights(self) -> list[Weights | None]:
        return [
            self._bots[name].weights(self.game, len(self.bots), self.options) for name in self.bots
        ]

    @cached_property
    def _nets(self) -> Floats:
        return stacked(self._weights)

    @cached_property
    def _entrants(self) -> list[tuple[int, ...]]:
        return [(*self._bots[name].spec, self._net_of(at)) for at, name in enumerate(self.bots)]

    def _net_of(self, entrant: int) -> int:
        """The first entrant with the same weights, so that copies of a bot count as alike."""
        return self._weights.index(self._weights[entrant])

    @cached_property
    def _alike_seatings(self) -> list[list[tuple[int, ...]]]:
        """Every order of the entrants, grouped with those that only swap copies of one bot."""
        groups: dict[tuple[object, ...], list[tuple[int, ...]]] = {}
        for seating in permutations(range(len(self.bots))):
            groups.setdefault(tuple(self._entrants[at] for at in seating), []).append(seating)
        return list(groups.values())

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """For each game of the first deal, which entry of `bots` sits in each seat."""
        return [alike[0] for alike in self._alike_seatings]

    @cached_property
    def rotation(self) -> list[tuple[int, ...]]:
        """The seating of each game, until they repeat. Copies of a bot swap from deal to deal."""
        return [seating for deal in zip(*self._alike_seatings, strict=True) for seating in deal]

    def seating_of(self, number: int) -> tuple[int, ...]:
        return self.rotation[number % len(self.rotation)]

    def play(self, first_game: int, games: int, *, logged: bool = False) -> Played:
        """Play a run of games. It releases the GIL, so threads can share the work."""
        players = len(self.bots)
        played = Played(
            first_game,
            np.zeros((games, players), np.int64),
            np.zeros(games, np.int64),
            np.zeros((games, MAX_GAME_MOVES if logged else 0), np.int64),
        )
        start = self.game.new_state(players, self.options)
        streams = _Streams(key_of(self.seed, "deals"), key_of(self.seed, "bots"))
        seated = np.array(self._entrants, np.int64)[self.seatings]
        observation = self.game.require_network().observation() if any(self._weights) else None
        states = (start, start.copy(), start.copy(), start.copy())
        _KERNELS[any(self._weights)](*states, streams, seated, self._nets, observation, *played)
        return played

    def games_in(self, played: Played) -> Iterator[Game]:
        """The games of a logged run, each with its bots' names by seat."""
        for number, log in enumerate(played.logs, played.first_game):
            key = branch(key_of(self.seed, "deals"), number // len(self.seatings))
            game = keyed_game(self.game, len(self.bots), self.options, key)
            game.notes["names"] = [self.bots[entrant] for entrant in self.seating_of(number)]
            for move in log[log != EMPTY].tolist():
                game.play_picks(game.to_move[0], move)
            yield game
