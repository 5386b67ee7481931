"""Where cards and crop marks lie on a sheet. Every length is in millimetres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from zoocafe.text.folding import fold, suggestion
from zoocafe.text.messages import Problem, quoted

T = TypeVar("T")

CARD_WIDTH, CARD_HEIGHT = 63, 88
COLUMNS = ROWS = 3
BLEED = 2
"""How far the backs' colour runs past the cut, since printers shift the second side."""
_MARK_LENGTH = 5


class Paper(NamedTuple):
    """A size of paper. The cards are centred, so that the cuts on both sides line up."""

    name: str
    width: float
    height: float

    @property
    def left(self) -> float:
        return round((self.width - COLUMNS * CARD_WIDTH) / 2, 2)

    @property
    def top(self) -> float:
        return round((self.height - ROWS * CARD_HEIGHT) / 2, 2)

    def crop_marks(self) -> str:
        """An SVG path: a tick at both ends of every cut, reaching in as far as printers need."""
        marks = []
        for x in (self.left + column * CARD_WIDTH for column in range(COLUMNS + 1)):
            marks.append(f"M{x:g} {self.top:g}v-{_MARK_LENGTH}")
            marks.append(f"M{x:g} {self.height - self.top:g}v{_MARK_LENGTH}")
        for y in (self.top + row * CARD_HEIGHT for row in range(ROWS + 1)):
            marks.append(f"M{self.left:g} {y:g}h-{_MARK_LENGTH}")
            marks.append(f"M{self.width - self.left:g} {y:g}h{_MARK_LENGTH}")
        return "".join(marks)

    def corner_marks(self) -> str:
        """Small crosses where cards meet, for when the margins have been cut away."""
        return "".join(
            f"M{self.left + column * CARD_WIDTH - 1:g} {self.top + row * CARD_HEIGHT:g}h2m-1-1v2"
            for column in range(COLUMNS + 1)
            for row in range(ROWS + 1)
        )


PAPERS = {"a4": Paper("a4", 210, 297), "letter": Paper("letter", 215.9, 279.4)}
_OTHER_NAMES = {"レター": "letter", "us letter": "letter", "us-letter": "letter"}


def read_paper(text: str) -> Paper:
    name = _OTHER_NAMES.get(fold(text), fold(text))
    if name not in PAPERS:
        raise Problem("bad.paper", got=quoted(text), hint=suggestion(name, PAPERS))
    return PAPERS[name]


class Place(NamedTuple):
    row: int
    column: int

    @property
    def behind(self) -> "Place":
        return Place(self.row, COLUMNS - 1 - self.column)


def deal_onto_sheets(cards: Sequence[T]) -> Iterator[list[tuple[Place, T]]]:
    size = ROWS * COLUMNS
    for start in range(0, len(cards), size):
        sheet = cards[start : start + size]
        yield [(Place(*divmod(index, COLUMNS)), card) for index, card in enumerate(sheet)]
