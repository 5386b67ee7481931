"""The list of all routes, with the busiest first."""

from zoocafe.api import coach, general, lab, tables, words, workshop

ROUTES = [route for part in (tables, coach, general, words, workshop, lab) for route in part.routes]
