"""A puzzle, and the file of them that each game ships as `tools/puzzles/puzzles.jsonl`."""

import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.formats.links import game_of, open_link
from zoocafe.text.messages import Problem

DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Puzzle:
    code: str
    """The game so far, packed as in a link."""
    seat: int
    theme: str
    difficulty: str
    best: list[str] = field(hash=False)
    """The right moves, best first."""
    obvious: str
    """What `novice` does."""
    tempting: str
    """The wrong move that a right answer is explained against."""
    chances: list[int] = field(hash=False)
    """In percent, for each legal move in alphabetical order."""

    @property
    def id(self) -> str:
        """It follows from the position, so a player's history outlasts a new collection."""
        return hashlib.sha256(f"{self.seat} {self.code}".encode()).hexdigest()[:8]

    def game(self) -> Game:
        return game_of(open_link(self.code))

    def to_record(self) -> dict[str, Any]:
        told = ("id", "seat", "best", "theme", "difficulty", "obvious")
        return self.game().to_record() | {"puzzle": {key: getattr(self, key) for key in told}}


def as_text(puzzles: Iterable[Puzzle]) -> str:
    return "".join(json.dumps(asdict(each), separators=(",", ":")) + "\n" for each in puzzles)


def tool_of(game: GameDefinition) -> ModuleType:
    """`OPTIONS` to mine under, `is_last_round(table)`, `unseen(table, me)`, `facts(table, me)`.

    It is imported outright, since an import that fails is what has the static site fetch it.
    """
    if not game.tool_words("causes"):
        raise Problem("coach.no_puzzles", game=game.name)
    module = import_module(f"{game.tools}.puzzles")
    game.tool("puzzles")  # For its words.
    return module


@functools.cache
def shipped(game: GameDefinition) -> dict[str, Puzzle]:
    """By id, in the order in which they were mined."""
    lines = Path(str(tool_of(game).__file__)).with_name("puzzles.jsonl").read_text("utf-8")
    return {each.id: each for each in (Puzzle(**json.loads(line)) for line in lines.splitlines())}
