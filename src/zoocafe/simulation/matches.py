"""Runs of games between built-in bots that never leave compiled code."""

from collections.abc import Hashable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Annotated, Any, NamedTuple

import numpy as np

from zoocafe.bots.registry import Entrant, Kind
from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game, keyed_game
from zoocafe.engine.moves import Ints
from zoocafe.engine.options import Options
from zoocafe.engine.state import MAX_SEATS, PerSeat, State
from zoocafe.kernel.jit import Kernel, inlined
from zoocafe.kernel.sets import EMPTY
from zoocafe.kernel.streams import Stream, branch, key_of
from zoocafe.kernel.structs import Struct, struct
from zoocafe.simulation.loop import Lineup, Progress, ask_bot, play_round, start_game

MAX_GAME_MOVES = 640


class Played(NamedTuple):
    """A run of games. `scores` is by game and seat; `winners` holds a set of seats a game."""

    first_game: int
    scores: Ints
    winners: Ints
    logs: Ints


@struct
class _Run(Struct):
    """A match's keys, and its game under way."""

    deals_key: int
    bots_key: int
    progress: Progress
    dealer: Stream
    seating: PerSeat
    streams: Annotated[Sequence[Stream], MAX_SEATS]
    log: Annotated[MutableSequence[int], MAX_GAME_MOVES]


@inlined
def _choose(state: State, seat: Seat, context: tuple[_Run, Lineup]) -> Move:
    run, lineup = context
    move = ask_bot(lineup, run.seating[seat], state.table, state.secrets[seat], run.streams[seat])
    if run.progress.moves < MAX_GAME_MOVES:
        run.log[run.progress.moves] = move
    return move


def _play_games(
    state: State, start: State, run: _Run, seatings: Ints, lineup: Lineup, played: Played
) -> None:
    table = state.table
    for game in range(len(played.winners)):
        number = played.first_game + game
        key = branch(run.deals_key, number // len(seatings))
        start_game(state, start, key, run.progress, run.dealer)
        for seat in range(table.players):
            run.seating[seat] = seatings[number % len(seatings), seat]
            run.streams[seat].position = branch(branch(run.bots_key, number), seat)
        while table.winners == EMPTY:
            play_round(state, run.progress, run.dealer, (run, lineup), _choose)
        played.winners[game] = table.winners
        for seat in range(table.players):
            played.scores[game, seat] = table.scores[seat]
        for at in range(min(run.progress.moves, played.logs.shape[1])):
            played.logs[game, at] = run.log[at]


_KERNELS = {up_to: Kernel(_play_games) for up_to in (Kind.PATIENT, Kind.EXPERT)}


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
    def _bots(self) -> list[Any]:
        """What each name stands for. Copies of a bot are equal."""
        found = {name: self._resolved(name) for name in self.bots}
        return [found[name] for name in self.bots]

    def _resolved(self, name: str) -> Hashable:
        entrant = Entrant(name)
        return entrant.spec, entrant.weights(self.game, len(self.bots), self.options)

    @cached_property
    def _lineup(self) -> Lineup:
        networks = any(weights for _, weights in self._bots)
        return Lineup.of(self.game, self._bots, Kind.EXPERT if networks else Kind.PATIENT)

    @cached_property
    def _alike_seatings(self) -> list[list[tuple[int, ...]]]:
        """Every order of the entrants, grouped with those that only swap copies of one bot."""
        groups: dict[tuple[object, ...], list[tuple[int, ...]]] = {}
        for seating in permutations(range(len(self.bots))):
            groups.setdefault(tuple(self._bots[at] for at in seating), []).append(seating)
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
        played = Played(
            first_game,
            np.zeros((games, len(self.bots)), np.int64),
            np.zeros(games, np.int64),
            np.zeros((games, MAX_GAME_MOVES if logged else 0), np.int64),
        )
        self._fill(played)
        return played

    def _fill(self, played: Played) -> None:
        start = self.game.new_state(len(self.bots), self.options)
        run = _Run(key_of(self.seed, "deals"), key_of(self.seed, "bots"))
        lineup = self._lineup._replace(world=start.copy(), trial=start.copy())  # This thread's own.
        kernel = _KERNELS[Kind.EXPERT if lineup.searches else Kind.PATIENT]
        kernel(start.copy(), start, run, np.array(self.seatings, np.int64), lineup, played)

    def _dealt(self, number: int) -> Game:
        """The game of this number before its first move, with its bots' names by seat."""
        key = branch(key_of(self.seed, "deals"), number // len(self.seatings))
        game = keyed_game(self.game, len(self.bots), self.options, key)
        game.notes["names"] = [self.bots[entrant] for entrant in self.seating_of(number)]
        return game

    def games_in(self, played: Played) -> Iterator[Game]:
        """The games of a logged run."""
        for number, log in enumerate(played.logs, played.first_game):
            game = self._dealt(number)
            for move in log[log != EMPTY].tolist():
                game.play_picks(game.to_move[0], move)
            yield game
