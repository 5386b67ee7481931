"""The list of all routes, with the busiest first."""

from zoocafe.api import coach, contests, general, lab, links, tables, words, workshop

_PARTS = (tables, coach, general, words, workshop, lab, links, contests)
ROUTES = [route for part in _PARTS for route in part.routes]
