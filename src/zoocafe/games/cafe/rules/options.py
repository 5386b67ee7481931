"""The Café's options, and its tables of skills."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Discriminator, Field, Tag, field_validator, model_validator

from zoocafe.engine.options import BadOption, Options, hint_for, variant
from zoocafe.games.cafe.rules.cards import ANIMALS, TOP_NUMBER, of_number
from zoocafe.games.cafe.rules.skills import MAX_STEPS, Effect, Target
from zoocafe.games.cafe.rules.state import MAX_QUARRELS, UNLIMITED, BidCards, Public
from zoocafe.kernel.sets import EMPTY, below, count
from zoocafe.text.folding import as_key, fold
from zoocafe.text.messages import LANGUAGES, Message, Problem, quoted, words_of

# The draft leaves every skill blank. `starter` is ours: the weak bids get the strong skills.
# `tuned` is the best that `zoocafe tune` found for the draft, and `second-draft` goes with the
# named rules below. Files name these tables, so none may change.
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
    "second-draft": {
        "hedgehog": {"effect": "add", "target": "lowest", "points": 5},
        "rabbit": {"effect": "add", "target": "own-suit", "points": 4},
        "cat": {"effect": "flip", "target": "lowest"},
        "owl": {"effect": "double", "target": "lowest"},
        "dog": {"effect": "double", "target": "highest"},
        "crocodile": {"effect": "remove", "target": "highest", "cafe": "rival"},
    },
}
SECOND_DRAFT = {
    "bid_cards": "one",
    "accept_bonus": 3,
    "opening_counts_for": "suit",
    "skills": "second-draft",
}
"""Our proposal for finishing the game. docs/cafe-draft.md has the evidence."""
PRESELECTED = "tuned"
"""The table that the browser offers first. Files and the API always default to `starter`."""
IDEAS: dict[str, Any] = {
    "bids": ["opening", "bidding", "bid_cards"],
    "bonuses": ["accept_bonus", "refuse_bonus"],
    "free": ["free_capacity"],
    "quarrels": ["quarrels", "quarrel_points"],
    "residents": ["residents"],
}
"""The headings that the browser folds the variants under."""

Animal = Literal["hedgehog", "rabbit", "cat", "owl", "dog", "crocodile"]
ByNumber = Literal["all", "low", "high", "odd", "even", "lowest", "highest", "matching", "distinct"]


def _problem(key: str, /, **values: Any) -> Problem:
    return Problem(Message(key, values, "cafe"))


class SkillOptions(Options):
    """One step of a skill."""

    game = "cafe"
    unknown_key = "bad.skill_part"

    effect: Literal["flip", "remove", "add", "double"]
    target: Literal[ByNumber, "own-suit", "other-suit", Animal]
    points: int | None = Field(None, ge=-9, le=20)
    cafe: Literal["own", "rival"] = variant("own")

    @field_validator("target", mode="before")
    @classmethod
    def _name_animal(cls, given: Any) -> Any:
        return (
            SkillTable.name_of(given) if isinstance(given, str) and not given.isascii() else given
        )

    @model_validator(mode="after")
    def _points_go_with_add(self) -> Self:
        if self.effect == "add" and self.points is None:
            raise _problem("bad.points", allowed=self.allowed("points"))
        if self.effect != "add" and self.points is not None:
            raise BadOption(Message("bad.points.spare", {}, self.game)).at("points")
        return self


AnySkill = Annotated[
    Annotated[SkillOptions, Tag("step")]
    | Annotated[tuple[SkillOptions, SkillOptions], Tag("steps")],
    Discriminator(lambda given: "steps" if isinstance(given, tuple) else "step"),
]


class SkillTable(Options):
    game = "cafe"
    unknown_key = "bad.animal"

    hedgehog: AnySkill | None = None
    rabbit: AnySkill | None = None
    cat: AnySkill | None = None
    owl: AnySkill | None = None
    dog: AnySkill | None = None
    crocodile: AnySkill | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _count_steps(cls, given: Any) -> Any:
        if not isinstance(given, list | tuple):
            return given
        if not 1 <= len(given) <= MAX_STEPS:
            raise _problem("bad.steps", count=len(given))
        return tuple(given) if given[1:] else given[0]

    @field_validator("*")
    @classmethod
    def _steps_agree(cls, skill: Any) -> Any:
        if isinstance(skill, tuple) and skill[0].cafe != skill[1].cafe:
            raise _problem("bad.steps.cafe")
        return skill

    def steps_of(self, animal: str) -> tuple[SkillOptions, ...]:
        skill = getattr(self, animal)
        return skill if isinstance(skill, tuple) else (skill,) if skill else ()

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
    model_config = ConfigDict(json_schema_extra={"ideas": IDEAS})

    game = "cafe"
    named_rules: ClassVar = {"second-draft": SECOND_DRAFT}

    capacity: int = Field(4, ge=2, le=6)
    end_hand: int = Field(2, ge=1, le=4)
    opening_counts_for: Literal["held", "suit"] = "held"
    skills: SkillTable = Field(
        SkillTable.read(SKILL_TABLES["starter"]),
        json_schema_extra={"named": {**SKILL_TABLES}, "preselected": PRESELECTED},
    )
    opening: Literal["sealed", "in-turn"] = variant("sealed")
    bidding: Literal["sealed", "in-turn"] = variant("sealed")
    bid_cards: Literal["any", "one", "one-suit", "none"] = variant("any")
    residents: Literal["face-down", "face-up"] = variant("face-down")
    accept_bonus: int = variant(0, ge=0, le=6)
    refuse_bonus: int = variant(0, ge=0, le=6)
    quarrels: tuple[tuple[Animal, Animal], ...] = variant((), max_length=MAX_QUARRELS)
    quarrel_points: int = variant(3, ge=1, le=9)
    free_capacity: Literal["unlimited"] | Annotated[int, Field(ge=0, le=12)] = variant("unlimited")

    @field_validator("skills", mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        return SKILL_TABLES.get(given, given) if isinstance(given, str) else given

    @field_validator("quarrels", mode="before")
    @classmethod
    def _read_pairs(cls, given: Any) -> Any:
        if not isinstance(given, list | tuple):
            raise _problem("bad.quarrels.pair", got=quoted(given))
        if len(given) > MAX_QUARRELS:
            raise _problem("bad.quarrels.many", count=len(given), most=MAX_QUARRELS)
        pairs = tuple(map(_pair_of_animals, given))
        for index, (one, other) in enumerate(pairs):
            if {(one, other), (other, one)} & {*pairs[:index]}:
                raise _problem("bad.quarrels.twice", one=one, other=other)
        return pairs

    @classmethod
    def allowed(cls, name: str) -> Message:
        if name != "quarrels":
            return super().allowed(name)
        values = {"most": MAX_QUARRELS, "animals": cls.terms(ANIMALS)}
        return Message("allowed.quarrels", values, cls.game)


def _pair_of_animals(given: Any) -> tuple[str, ...]:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise _problem("bad.quarrels.pair", got=quoted(given))
    for word in given:
        if SkillTable.name_of(str(word)) not in ANIMALS:
            hint = hint_for(word, ANIMALS, SkillTable.terms(ANIMALS))
            raise _problem("bad.animal", got=quoted(word), hint=hint)
    return tuple(map(SkillTable.name_of, given))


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
        skill = table.options.skills[index]
        for step, given in zip(skill.steps, options.skills.steps_of(animal), strict=False):
            skill.step_count += 1
            step.effect = Effect[given.effect.upper()]
            step.target = Target[as_key(given.target).upper()]
            step.points = given.points or 0
            table.options.skilled |= of_number(index + 1)
            table.options.rival_skilled |= of_number(index + 1) if given.cafe == "rival" else EMPTY
    _set_up_variants(table, options)


def _set_up_variants(table: Public, options: CafeOptions) -> None:
    rules = table.options
    rules.opening_in_turn = options.opening == "in-turn"
    rules.bidding_in_turn = options.bidding == "in-turn"
    rules.bid_cards = BidCards[as_key(options.bid_cards).upper()]
    rules.face_up = options.residents == "face-up"
    rules.accept_bonus, rules.refuse_bonus = options.accept_bonus, options.refuse_bonus
    rules.free_capacity = (
        UNLIMITED if options.free_capacity == "unlimited" else options.free_capacity
    )
    rules.quarrel_points, rules.quarrel_count = options.quarrel_points, len(options.quarrels)
    for quarrel, pair in zip(rules.quarrels, options.quarrels, strict=False):
        quarrel.one, quarrel.other = (ANIMALS.index(animal) + 1 for animal in pair)
