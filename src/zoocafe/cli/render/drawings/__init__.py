"""How each game looks in a terminal. A game with no drawing of its own gets the plain one."""

from zoocafe.cli.render.drawings import cafe, plain, zoo
from zoocafe.cli.render.drawings.parts import Drawing
from zoocafe.text.messages import add_words

add_words(__file__)

_DRAWINGS = {"zoo": zoo.DRAWING, "cafe": cafe.DRAWING}


def drawing_of(game: str) -> Drawing:
    return _DRAWINGS.get(game, plain.DRAWING)
