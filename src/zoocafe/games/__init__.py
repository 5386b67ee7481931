"""One folder a game. Importing this package registers them."""

from zoocafe.engine.definition import register
from zoocafe.games import cafe, zoo

register(zoo.GAME)
register(cafe.GAME)
