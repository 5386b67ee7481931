"""The list of all routes, with the busiest first."""

from zoocafe.api import coach, general, lab, links, tables, words, workshop

_PARTS = (tables, coach, general, words, workshop, lab, links)
ROUTES = [route for part in _PARTS for route in part.routes]
