"""Finished games as arrays, so that a measure is a few lines of NumPy over many games at once.

Like records, transcripts show every hand. Only the lab reads them, and never a bot.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import EVENT_VALUES
from zoocafe.kernel.sets import NONE

Numbers = NDArray[Any]
Rows = np.recarray[Any, np.dtype[Any]]
"""Moves or events in order, with their columns as attributes."""

PLACE = ("game", "deal", "at", "time")
"""Every row starts with its game, its round from 0, its move's number, and a count of all rows."""
MOVE_COLUMNS = (*PLACE, "seat", "phase", "move", "hand", "forced", "thumb")
"""`hand` is as it was before the move, and `thumb` is the move that a novice would have made."""
EVENT_COLUMNS = len(PLACE) + 1 + EVENT_VALUES + 1


class Tally(NamedTuple):
    """A measure, game by game. Its value is the sum of `found` over the sum of `cases`."""

    found: Numbers
    cases: Numbers


def win_shares(winners: Ints, players: int) -> Numbers:
    """By game and seat, with a shared win split."""
    shares: Numbers = (winners[:, None] >> np.arange(players) & 1) / sizes(winners)[:, None]
    return shares


def sizes(sets: ArrayLike) -> Ints:
    """How many members each set has."""
    counts: Ints = np.bitwise_count(np.asarray(sets)).astype(np.int64)
    return counts


@dataclass(frozen=True)
class Transcripts:
    definition: GameDefinition
    options: Any
    first: Ints
    hands: Ints
    """By game, round and seat, as dealt."""
    scores: Ints
    winners: Ints
    move_rows: Ints
    event_rows: Ints

    def __len__(self) -> int:
        return len(self.first)

    @property
    def players(self) -> int:
        return int(self.scores.shape[1])

    @cached_property
    def table(self) -> Any:
        """The public state before any deal, for asking the rules what the options allow."""
        return self.definition.new_state(self.players, self.options).table

    @cached_property
    def wins(self) -> Numbers:
        return win_shares(self.winners, self.players)

    @cached_property
    def moves(self) -> Rows:
        return _rows(list(self.move_rows.T), MOVE_COLUMNS)

    @cached_property
    def lengths(self) -> Numbers:
        return self.count(self.moves).astype(np.int64)

    def moves_in(self, phase: int) -> Rows:
        return only_where(self.moves, self.moves.phase == phase)

    def events(self, event: int) -> Rows:
        """Every event of a kind, with the fields that `events.py` names and its secret, `seen`."""
        rows = self.event_rows[self.event_rows[:, len(PLACE)] == event].T
        fields = tuple(self.definition.events[event].fields)
        columns = [*rows[: len(PLACE)], *rows[len(PLACE) + 1 :][: len(fields)], rows[-1]]
        return _rows(columns, (*PLACE, *fields, "seen"))

    def count(self, rows: Rows, weights: ArrayLike = 1) -> Numbers:
        """The sum of the rows' weights in each game."""
        each = np.broadcast_to(np.asarray(weights, float), len(rows))
        return np.bincount(rows.game, each, len(self))

    def by_seat(self, rows: Rows, seats: ArrayLike, weights: ArrayLike = 1) -> Numbers:
        """As `count`, by game and seat."""
        totals = np.zeros((len(self), self.players))
        np.add.at(totals, (rows.game, np.asarray(seats)), weights)
        return totals

    def each_game(self, found: ArrayLike) -> Tally:
        return Tally(np.asarray(found, float), np.ones(len(self)))

    def each_player(self, found: ArrayLike) -> Tally:
        return Tally(np.sum(found, 1, float), np.full(len(self), float(self.players)))

    def each(self, rows: Rows, found: ArrayLike, among: ArrayLike = 1) -> Tally:
        """The average of `found` over the rows, or over those that `among` picks."""
        return Tally(self.count(rows, np.multiply(found, among)), self.count(rows, among))

    def running(self, rows: Rows, seats: ArrayLike, amounts: ArrayLike) -> Ints:
        """By game, move and seat: the sum of the rows' amounts up to and including that move."""
        steps = np.zeros((len(self), self.lengths.max(), self.players), np.int64)
        np.add.at(steps, (rows.game, rows.at, np.asarray(seats)), amounts)
        return steps.cumsum(1)

    def one_each(self, rows: Rows, rng: np.random.Generator) -> tuple[Rows, Numbers]:
        """One of each game's rows at random, and how many it stands for.

        How many rows a game has can depend on how it goes, so an average needs those weights.
        """
        counts = self.count(rows).astype(np.int64)
        places = counts.cumsum() - counts + (rng.random(len(self)) * counts).astype(np.int64)
        return only_where(rows, places[counts > 0]), counts[counts > 0]


def _rows(columns: list[Ints], names: tuple[str, ...]) -> Rows:
    return np.rec.fromarrays(columns, formats=None, names=names)


def only_where(rows: Rows, chosen: ArrayLike) -> Rows:
    found: Rows = rows[np.asarray(chosen)]
    return found


def latest(earlier: Rows, rows: Rows, earlier_keys: ArrayLike = 0, keys: ArrayLike = 0) -> Ints:
    """For each row, the place of the last earlier one in its round with the same key, or NONE.

    A key is a small number, such as a seat.
    """

    def group(of: Rows, key: ArrayLike) -> Ints:
        found: Ints = (of.game * 16 + of.deal) * 256 + np.asarray(key)
        return found

    if not len(earlier):
        return np.full(len(rows), NONE)
    theirs, ours = group(earlier, earlier_keys), group(rows, keys)
    stamps = theirs << 32 | earlier.time
    order = stamps.argsort()
    before = np.searchsorted(stamps[order], ours << 32 | rows.time) - 1
    return np.where((before >= 0) & (theirs[order[before]] == ours), order[before], NONE)
