"""What a game's `causes` tool offers the coach: things that two moves might make differ.

The tool only proposes. `why.py` measures each proposal, and tells the few that hold. A game
that has it needs a `commentary` too.

    THEMES                          the kinds of mistake, each with words `theme.NAME`
    theme(table, better, worse)     the kind that choosing the worse move is
    KINDS                           the events that a story is made from
    Story(table, me, playout)       what a playout came to, with the playout's `scores`
    condition(table, move, other)   names a move beside another, under `if.KEY` and `else.KEY`
    causes(table, me, better, worse, sway)
                                    each `Cause`; `sway` is what a point for each seat is worth
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from zoocafe.text.messages import Message, message

Measure = Callable[[Any], float]
"""Something that is read off a story: a number of points, or whether a thing happened."""

GOOD, BAD = 0, 1
"""A good thing is told of the better move, and a bad one of the worse. They index the two."""

DIRECT, LATER, VAGUE = 1.0, 0.7, 0.4
"""How much a cause teaches: the move's own effect, a thing that follows, or a mere symptom."""


def listed(cards: Sequence[str]) -> Message:
    """Cards inside a sentence, where a bare comma would read as the end of a clause."""
    if len(cards) < 2:
        return message("why.cards", cards=list(cards))
    return message("why.cards.and", cards=list(cards[:-1]), last=cards[-1])


class Aside(NamedTuple):
    """A sentence with a frequency, `often`, without which its cause would not follow."""

    words: Message
    happens: Measure


@dataclass(frozen=True)
class Cause:
    words: Message
    """A clause with room for `often`, or for `points`."""
    measure: Measure
    side: int
    stake: Measure
    """The part of the score that it bears on. Of causes that share one, only one is told."""
    marks: Sequence[str] = ()
    """What to point at on the table. The game's module in the client knows where each is."""
    focus: float = DIRECT
    in_points: bool = False
    one_sided: bool = False
    """Its words fit only this move, so the other move's figure goes unsaid."""
    aside: Aside | None = None
    theme: str | None = None
    """The kind of mistake, if the cause says more of that than the two moves do."""
