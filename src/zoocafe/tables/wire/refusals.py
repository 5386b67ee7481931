"""Saying no: a status for programs, and a message for people in either language."""

from typing import Any, cast

from zoocafe.tables.wire.answers import Message, Refused
from zoocafe.text.messages import Problem


class Refusal(Problem):
    """A request that changed nothing, and a status, numbered as HTTP's are, that says why."""

    def __init__(self, status: int, key: str, /, **values: Any) -> None:
        super().__init__(f"server.{key}", **values)
        self.status = status


def status_of(problem: Problem) -> int:
    """The engine's own problems are all about what was sent: a move, an option, a record."""
    return problem.status if isinstance(problem, Refusal) else 422


def explain(problem: Problem) -> Refused:
    return {"reason": str(problem), "message": cast(Message, problem.message.to_dict())}
