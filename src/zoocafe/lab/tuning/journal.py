"""`tune.json`: all that a search has measured, from which it resumes and is summed up."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from zoocafe.engine.definition import find_game
from zoocafe.lab.tuning.aims import Aims, Range
from zoocafe.text import files
from zoocafe.text.messages import Problem

NAME = "tune.json"
_MOST_CHARACTERS = 100_000_000
_FLAGS = {"game": "GAME", "aims": "--goal"}


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SearchPlan(_Part):
    """What decides every measurement. The names but `aims` are those of the command's flags."""

    game: str
    players: list[int]
    rules: dict[str, Any]
    vary: list[str]
    games: int
    steps: int
    seed: int
    changes: int | None = None
    goal: list[Range] = []
    aims: list[str] = ["seats", "animals", "answers", "habits", "skill"]
    """The usual aims that count. A journal that names none was scored on these."""

    def to_aims(self) -> Aims:
        return Aims(find_game(self.game), self.aims, self.goal)


class Scored(_Part):
    options: dict[str, Any]
    score: float
    """For the aims, less the cost of remembering."""


class Confirmed(_Part):
    options: dict[str, Any]
    rounds: list[dict[int, dict[str, float]]] = []
    """By round and number of players, the figures that the aims use."""


class Journal(_Part):
    format: Literal[1] = 1
    plan: SearchPlan
    seconds: dict[str, float] = {}
    """Spent on each stage, over every sitting."""
    trials: list[Scored] = []
    shortlist: list[Scored] = []
    confirmed: list[Confirmed] = []

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        if not (path := folder / NAME).exists():
            return None
        try:
            return cls.model_validate_json(files.read_text(path, _MOST_CHARACTERS))
        except ValidationError:
            raise files.in_file(Problem("tune.unreadable"), path) from None
        except Problem as problem:
            raise files.in_file(problem, path) from None

    @classmethod
    def open(cls, folder: Path, plan: SearchPlan) -> Self:
        """The folder's journal, which must be of this plan, or else a new one."""
        journal = cls.read(folder) or cls(plan=plan)
        if other := [name for name, value in plan if value != getattr(journal.plan, name)]:
            flags = dict.fromkeys(_FLAGS.get(name, f"--{name}") for name in other)
            raise files.in_file(Problem("tune.other_plan", flags=[*flags]), folder / NAME)
        return journal

    def save(self, folder: Path) -> None:
        files.write_text(folder / NAME, self.model_dump_json())
