"""The list of all routes, with the busiest first."""

from zoocafe.api import (
    coach,
    contests,
    general,
    lab,
    links,
    puzzles,
    ratings,
    scorepad,
    tables,
    words,
    workshop,
)

_PARTS = (tables, coach, general, words, workshop, lab, links, contests, scorepad, puzzles, ratings)
ROUTES = [route for part in _PARTS for route in part.routes]
