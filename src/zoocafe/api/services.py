"""All that a route can call on. The server makes one set, and so does the browser's worker."""

import asyncio
from datetime import date
from typing import Protocol

from zoocafe.api.queues.reviews import Coaching
from zoocafe.api.queues.turns import Turns
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.wire.answers import LabRun, Result
from zoocafe.tables.wire.requests import NewLabRun


class Lab(Protocol):
    """Where lab runs are done and kept. All but `allows` are called as errands."""

    def allows(self, caller: Caller) -> bool: ...

    def start(self, asked: NewLabRun, caller: Caller) -> str: ...

    def standing(self, run: str) -> LabRun: ...

    def report(self, run: str, language: str) -> bytes: ...

    def cancel(self, run: str) -> None: ...


class Services:
    def __init__(self, hall: Hall, lab: Lab, invite_base: str | None = None) -> None:
        self.hall, self.lab, self.invite_base = hall, lab, invite_base
        self.coaching = Coaching(hall.limits, hall.workers)
        self.turns = Turns()
        self.level_games: dict[tuple[str, date, str], asyncio.Task[Result]] = {}
        """By game, day and level: a deal of the day, played once for all who ask."""
