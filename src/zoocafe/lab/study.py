"""What a game tells the lab: its habits, its rulings, and the questions that its designer asks.

A measure has a key, `FAMILY` or `FAMILY.NAME`, and its words are under `lab.label.FAMILY`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.moves import Ints
from zoocafe.lab.transcripts import Numbers, Rows, Tally, Transcripts
from zoocafe.text.messages import Message

FEWEST_DEALS = 10
"""With fewer, the usual approximations can't be trusted, and nothing is concluded."""
HABIT_MARGIN = 0.02
"""A mechanic should be worth at least this much of a win."""


class Unit(StrEnum):
    SHARE = "share"  # Of games, players or decisions.
    GAIN = "gain"  # The difference between two shares of the win.
    AMOUNT = "amount"


class Scale(NamedTuple):
    unit: Unit
    margin: float
    """The least change that a table would notice."""
    counts: str = "points"
    """What an amount is of. Its words are under `lab.unit`."""


class Figure(NamedTuple):
    """An estimate, its 95% interval and standard error, and how many deals it came up in."""

    value: float
    low: float
    high: float
    error: float
    deals: int


Figures = Mapping[str, Figure]


class Habit(NamedTuple):
    """A simple way to play one phase: without some picks, or without thought."""

    name: str
    phase: int
    barred: tuple[int, ...] = ()
    barred_cards: Callable[[Transcripts], Ints] | None = None
    """For each game, a set of cards that the table has settled before the phase begins."""
    at_random: bool = False


class Swap(NamedTuple):
    """Moves to replay with others in their place, and the measures that the outcomes go to.

    Each measure weighs each move: by 1 for the gain of the move made, by -1 for that of the other.
    """

    made: Rows
    others: Ints
    weights: Mapping[str, Numbers]


class Check(NamedTuple):
    """A flag to raise if a figure is shown to lie past a limit."""

    kind: str
    subject: str
    key: str
    limit: float
    above: bool
    topic: str = "cards"

    def excess(self, value: float) -> float:
        """How far a value lies past the limit; below zero if it is inside."""
        return value - self.limit if self.above else self.limit - value


class Tone(StrEnum):
    FLAG = "flag"
    FINE = "fine"
    UNKNOWN = "unknown"
    NOTE = "note"


class Finding(NamedTuple):
    """A conclusion in a sentence or two, and the keys of the figures that it rests on."""

    topic: str
    tone: Tone
    said: tuple[Message, ...]
    evidence: tuple[str, ...]
    sides: tuple[str, ...] = ()
    """The rival rule sets that the figures come from, if not from the rules under study."""


class Evidence(NamedTuple):
    options: Any
    figures: Figures
    fairness: Finding
    gaps: Figures
    """The first of the study's `rivals`, less the second."""


class Chart(NamedTuple):
    """Measures of one unit, by family or key. Its words are under `lab.chart.NAME`."""

    section: str
    name: str
    measures: tuple[str, ...]
    fair_line: bool = False
    """Whether to mark a fair share of the wins."""


class Goal(NamedTuple):
    """A family of figures. Each scores nothing at `poor`, and in full from `enough` on."""

    family: str
    poor: float
    enough: float
    centre: float | None = None
    """If given, what is scored is the figure's distance from this."""

    def covers(self, key: str) -> bool:
        return key.partition(".")[0] == self.family

    def attained(self, value: float) -> float:
        value = value if self.centre is None else abs(value - self.centre)
        return min(1.0, max(0.0, (value - self.poor) / (self.enough - self.poor)))


def _nothing(*_: Any) -> Any:
    return {}


@dataclass(frozen=True)
class Study:
    """Every part is optional. With none, the lab still measures seats, skill, luck and length."""

    deals: Callable[[Any], int] = lambda options: 2000
    """How many deals networks can study in about a minute of one core."""
    rounds: Callable[[Any], int] = lambda options: 1
    """How many rounds every game has."""
    cards: Callable[[int], Mapping[str, int]] = _nothing
    """For so many players: sets of like cards, all of one size, that make up the deck."""
    exchanges: int = 2
    """How many pairs of cards change hands in each round of a replay that weighs them."""
    habits: Callable[[Any], Iterable[Habit]] = _nothing
    standings: Callable[[Transcripts], Ints] | None = None
    """By game, move and seat: the score that the table shows after that move."""
    observe: Callable[[Transcripts], Mapping[str, Tally]] = _nothing
    rulings: Callable[[Transcripts], Mapping[str, Numbers]] = _nothing
    """How many times each ruling came up in each game."""
    swaps: Callable[[Transcripts, np.random.Generator], Iterable[Swap]] = _nothing
    rivals: Callable[[Any], Mapping[str, Any]] = _nothing
    """Two named sets of options that a question is about."""
    checks: Callable[[Any], Iterable[Check]] = _nothing
    answers: Callable[[Evidence], Iterable[Finding]] = _nothing
    tables: Callable[[Any], Iterable[tuple[Message, Message]]] = _nothing
    """The options that are not one plain value, as headings and words."""
    idle_options: Callable[[Any], Iterable[str]] = _nothing
    """The options that do nothing under these rules."""
    caveats: Callable[[Any], Iterable[Message]] = _nothing
    """Where the general weights are known to play these rules poorly."""
    changes: Callable[[Any, Sequence[Check]], Iterable[Mapping[str, Any]]] = _nothing
    """What to try against these failed checks, beside a step in each plain option."""
    merits: Mapping[str, int] = field(default_factory=dict)
    """The game's own measures of which more is better (1), or less is (-1)."""
    headlines: Sequence[str] = ("margin_share", "comebacks", "strength", "ties")
    """The few measures that sum up a set of rules."""
    evidence: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By a family that is checked: the other measures, or families, that explain a flag on it."""
    scales: Mapping[str, Scale] = field(default_factory=dict)
    charts: Sequence[Chart] = ()
    examples: Sequence[str] = ()
    """Measures, true or false of a game, that deserve an example."""
    aims: Mapping[str, tuple[Goal, ...]] = field(default_factory=dict)
    """What `tune` seeks, beside its aims for any game. Their words are under `tune.aim.NAME`."""


def study_of(game: GameDefinition) -> Study:
    part = game.tool("study")
    return part.STUDY if part else Study()
