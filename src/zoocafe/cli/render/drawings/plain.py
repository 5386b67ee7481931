"""A drawing for any game: its view as it comes, and a menu made from its legal moves."""

from rich.pretty import Pretty
from rich.text import Text

from zoocafe.cli.play.turn import Turn
from zoocafe.cli.render.drawings.parts import Data, Drawing, Lines, banner, question, spread
from zoocafe.cli.render.narrator import Narrator

_LONGEST_MENU = 40


def position(view: Data, narrator: Narrator) -> Lines:
    yield banner(narrator)
    yield Pretty({key: view[key] for key in ("scores", "table", "mine") if view[key]})


def menu(turn: Turn, narrator: Narrator) -> Lines:
    """Whole moves if they are few, and otherwise the words that could come next."""
    moves = turn.moves_with()
    if len(moves) <= _LONGEST_MENU:
        choices = moves
    else:
        words = (word for move in moves for word in (move[1:] if turn.chosen else move[:1]))
        choices = [[word] for word in dict.fromkeys(words) if word not in turn.chosen]
    yield spread(turn.offer(Text(" ".join(words)), *words) for words in choices)
    yield question(turn, narrator)


def guide(view: Data, narrator: Narrator) -> Lines:
    yield Pretty(view["options"])


DRAWING = Drawing(position, menu, guide)
