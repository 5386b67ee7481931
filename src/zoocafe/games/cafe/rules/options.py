"""The Café's options, and its tables of skills."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from zoocafe.engine.options import BadOption, Options
from zoocafe.games.cafe.rules.cards import ANIMALS, TOP_NUMBER, of_number
from zoocafe.games.cafe.rules.skills import Effect, Target
from zoocafe.games.cafe.rules.state import Public
from zoocafe.kernel.sets import below, count
from zoocafe.text.folding import as_key, fold
from zoocafe.text.messages import LANGUAGES, Message, Problem, words_of

# The draft leaves every skill blank. `starter` is ours: the weak bids get the strong skills.
# `tuned` is the best that `zoocafe tune` found. Files name these tables, so none may change.
SKILL_TABLES: dict[str, dict[str, Any]] = {
    "none": {},
    "starter": {
        "hedgehog": {"effect": "flip", "target": "all"},
        "rabbit": {"effect": "add", "target": "low", "points": 2},
        "cat": {"effect": "add", "target": "matching", "points": 2},
        "owl": {"effect": "flip", "target": "lowest"},
        "dog": {"effect": "add", "target": "distinct", "points": 1},
        "crocodile": {"effect": "remove", "target": "lowest"},
    },
    "tuned": {
        "hedgehog": {"effect": "add", "target": "lowest", "points": 5},
        "rabbit": {"effect": "add", "target": "all", "points": 1},
        "cat": {"effect": "flip", "target": "lowest"},
        "owl": {"effect": "add", "target": "even", "points": 3},
        "dog": {"effect": "add", "target": "odd", "points": 3},
        "crocodile": {"effect": "flip", "target": "low"},
    },
}
PRESELECTED = "tuned"
"""The table that the browser offers first. Files and the API always default to `starter`."""


class SkillOptions(Options):
    game = "cafe"
    unknown_key = "bad.skill_part"

    effect: Literal["flip", "remove", "add"]
    target: Literal[
        "all", "low", "high", "odd", "even", "lowest", "highest", "matching", "distinct"
    ]
    points: int | None = Field(None, ge=-9, le=20)

    @model_validator(mode="after")
    def _points_go_with_add(self) -> Self:
        if self.effect == "add" and self.points is None:
            raise Problem(Message("bad.points", {"allowed": self.allowed("points")}, self.game))
        if self.effect != "add" and self.points is not None:
            raise BadOption(Message("bad.points.spare", {}, self.game)).at("points")
        return self


class SkillTable(Options):
    game = "cafe"
    unknown_key = "bad.animal"

    hedgehog: SkillOptions | None = None
    rabbit: SkillOptions | None = None
    cat: SkillOptions | None = None
    owl: SkillOptions | None = None
    dog: SkillOptions | None = None
    crocodile: SkillOptions | None = None

    @classmethod
    def name_of(cls, key: str) -> str:
        """An animal may be named in any language."""
        if as_key(key) not in ANIMALS:
            for number, animal in enumerate(ANIMALS, 1):
                names = (words_of(language, cls.game)[f"alias.{number}"] for language in LANGUAGES)
                if fold(key) in fold(",".join(names)).split(","):
                    return animal
        return as_key(key)


class CafeOptions(Options):
    game = "cafe"

    capacity: int = Field(4, ge=2, le=6)
    end_hand: int = Field(2, ge=1, le=4)
    opening_counts_for: Literal["held", "suit"] = "held"
    skills: SkillTable = Field(
        SkillTable.read(SKILL_TABLES["starter"]),
        json_schema_extra={"named": {**SKILL_TABLES}, "preselected": PRESELECTED},
    )

    @field_validator("skills", mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        return SKILL_TABLES.get(given, given) if isinstance(given, str) else given


def most_deals(options: CafeOptions) -> int:
    return 1


def set_up(table: Public, options: CafeOptions) -> None:
    """C1: there is one café more than there are players, so three leave out the last."""
    table.deck = below((table.players + 1) * TOP_NUMBER)
    table.deal_size = count(table.deck) // table.players
    table.options.capacity = options.capacity
    table.options.end_hand = options.end_hand
    table.options.opening_counts_for_suit = options.opening_counts_for == "suit"
    for index, animal in enumerate(ANIMALS):
        if given := getattr(options.skills, animal):
            skill = table.options.skills[index]
            skill.effect = Effect[given.effect.upper()]
            skill.target = Target[given.target.upper()]
            skill.points = given.points or 0
            table.options.skilled |= of_number(index + 1)
