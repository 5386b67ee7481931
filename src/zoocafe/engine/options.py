"""A game's options, read forgivingly and refused clearly."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from zoocafe.text.folding import as_key, as_number, fold, nearest
from zoocafe.text.messages import Message, Problem, message, quoted

_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


class BadOption(Problem):
    """A problem that knows which option it is about, so that a file's reader can find the line."""

    keys: tuple[str, ...] = ()
    """The way to the option through any tables, spelled as it was given."""

    def at(self, *keys: str) -> Self:
        self.keys = keys
        return self


def variant(default: Any, **limits: Any) -> Any:
    """An option that records and rules files state only where it differs from its default."""
    return Field(default, json_schema_extra={"variant": True}, **limits)


class Options(BaseModel):
    """The base of each game's options, and of any table inside them."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    game: ClassVar[str] = ""
    """The game whose words.toml explains each name and word under `term`, if one does."""
    unknown_key: ClassVar[str] = "bad.option.unknown"
    """The message for a key that this table doesn't have."""
    named_rules: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Whole sets of options that go by a name. Files may name them, so none may change."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        for key in map(str, given):
            if cls.name_of(key) not in cls.model_fields:
                hint = hint_for(key, cls.model_fields, cls.terms(cls.model_fields))
                values = {"got": quoted(key), "hint": hint}
                raise BadOption(Message(cls.unknown_key, values, cls.game)).at(key)
        return {key: _tidy_value(value) for key, value in tidy_keys(given, cls.name_of).items()}

    @classmethod
    def read(cls, given: object) -> Self:
        """Options from a mapping, a name in `named_rules` or None. The rest take their defaults."""
        if isinstance(given, str):
            given = cls.named_rules.get(as_word(given), given)
        try:
            return cls.model_validate({} if given is None else given)
        except ValidationError as error:
            raise _refusal(cls, given, error.errors()[0]) from None

    @classmethod
    def preselected(cls) -> dict[str, str]:
        """The named tables that people are offered in place of the defaults."""
        extras: dict[str, Any] = {k: f.json_schema_extra or {} for k, f in cls.model_fields.items()}
        return {k: extra["preselected"] for k, extra in extras.items() if "preselected" in extra}

    def to_dict(self, *, in_full: bool = False) -> dict[str, Any]:
        """Plain data. Unless `in_full`, a variant that is at its default is left out."""
        unstated = {} if in_full else _variant_defaults(type(self))
        given = vars(self).items()
        return {name: _as_data(v) for name, v in given if v is not None and v != unstated.get(name)}

    @classmethod
    def is_variant(cls, name: str) -> bool:
        return name in _variant_defaults(cls)

    @classmethod
    def takes_number(cls, name: str) -> bool:
        return int in cls._parts_of(name)

    @classmethod
    def name_of(cls, key: str) -> str:
        """The option that someone means by this key."""
        return as_key(key)

    @classmethod
    def terms(cls, words: Iterable[str]) -> Message:
        """A list of names or words, each with its meaning."""
        key = "allowed.terms" if cls.game else "allowed.words"
        return Message(key, {"words": list(words)}, cls.game)

    @classmethod
    def table_in(cls, name: str) -> type["Options"] | None:
        """The kind of table that an option holds, if it holds one."""
        kinds = (kind for kind in cls._parts_of(name) if isinstance(kind, type))
        return next((kind for kind in kinds if issubclass(kind, Options)), None)

    @classmethod
    def words_for(cls, name: str) -> list[str]:
        """The words that an option takes: its choices, or the names of its ready-made tables."""
        choices = (get_args(part) for part in cls._parts_of(name) if get_origin(part) is Literal)
        extra: Any = cls.model_fields[name].json_schema_extra or {}
        return [*extra.get("named", ())] or [str(word) for words in choices for word in words]

    @classmethod
    def values_of(cls, name: str) -> list[Any]:
        """All that a plain option can be. A table or a list has none."""
        return _values_in(_schema_of(cls)["properties"][name])

    @classmethod
    def allowed(cls, name: str) -> Message:
        """What an option can be."""
        words, table = cls.words_for(name), cls.table_in(name)
        if words and table:
            return message("allowed.named", names=cls.terms(words), name=name)
        if table:
            return message("allowed.table", keys=table.terms(table.model_fields))
        parts = cls._parts_of(name)
        if bool in parts:
            return message("allowed.truth")
        limits = [limit for part in parts if isinstance(part, FieldInfo) for limit in part.metadata]
        least = [limit.ge for limit in limits if hasattr(limit, "ge")]
        most = [limit.le for limit in limits if hasattr(limit, "le")]
        if not (least and most):
            return cls.terms(words) if words else message("allowed.any_number")
        number = message("allowed.number", least=least[0], most=most[0])
        return message("allowed.either", one=number, other=cls.terms(words)) if words else number

    @classmethod
    def _parts_of(cls, name: str) -> list[Any]:
        """An option's field, and all that its annotation is made of."""
        return [cls.model_fields[name], *_parts(cls.model_fields[name].annotation)]


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for part in get_args(annotation):
        yield from _parts(part)


@cache
def _schema_of(kind: type[Options]) -> dict[str, Any]:
    return kind.model_json_schema()


def _values_in(schema: Mapping[str, Any]) -> list[Any]:
    if schema.get("type") == "boolean":
        return [True, False]
    if "anyOf" in schema:
        return [value for part in schema["anyOf"] for value in _values_in(part)]
    if {"minimum", "maximum"} <= schema.keys():
        return list(range(schema["minimum"], schema["maximum"] + 1))
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


@cache
def _variant_defaults(kind: type[Options]) -> dict[str, Any]:
    fields = kind.model_fields.items()
    return {name: f.default for name, f in fields if f.json_schema_extra == {"variant": True}}


def _as_data(value: Any) -> Any:
    if type(value) is tuple:
        return list(map(_as_data, value))
    return value if type(value) in (int, str, bool) else value.to_dict()


def as_word(text: str) -> str:
    """An option's word, or the name of named rules, however its parts were joined."""
    return as_key(text).replace("_", "-")


def tidy_keys(given: Mapping[Any, Any], spell: Callable[[str], str] = as_key) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in given.items():
        if (name := spell(str(key))) in tidy:
            raise BadOption("bad.key.twice", key=quoted(key)).at(str(key))
        tidy[name] = value
    return tidy


def _tidy_value(value: object) -> object:
    value = as_number(value)
    if isinstance(value, str):
        word = as_word(value)
        return _TRUTHS.get(word, word)
    return value


def _refusal(table: type[Options], given: Any, details: ErrorDetails) -> BadOption:
    """Pydantic's error as a `BadOption`, with keys and values as typed and not as tidied."""
    keys: list[str] = []
    words: list[str] = []
    allowed = None
    place = ""
    for name in details["loc"]:
        if isinstance(name, int):
            given, place = given[name], f"{place}[{name + 1}]"
        elif name in table.model_fields:  # Any other name is Pydantic's, for a part of a union.
            given = given[0] if isinstance(given, list | tuple) else given  # A list of one table.
            key = next((key for key in given if table.name_of(str(key)) == name), name)
            keys.append(str(key))
            given, words, allowed = given.get(key), table.words_for(name), table.allowed(name)
            table, place = table.table_in(name) or table, f"{place}.{key}"
    place = place.removeprefix(".") or "options"
    if isinstance(problem := details.get("ctx", {}).get("error"), Problem):
        why = problem.message
        keys += problem.keys if isinstance(problem, BadOption) else ()
    elif allowed is None:
        why = message("bad.value.table", got=quoted(given))
    elif details["type"] == "missing" or details["input"] == "":
        why = message("bad.value.missing", hint=hint_for("", (), allowed))
    else:
        why = message("bad.value.word", got=quoted(given), hint=hint_for(given, words, allowed))
    return BadOption("at.option", option=quoted(place), problem=why).at(*keys)


def hint_for(given: object, words: Iterable[str], allowed: Message) -> Message:
    if near := nearest(fold(quoted(given)), words):
        return message("hint.near_and", word=near, allowed=allowed)
    return message("hint.allowed", allowed=allowed)
