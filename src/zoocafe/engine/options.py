"""A game's options, read forgivingly and refused clearly."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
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


class Options(BaseModel):
    """The base of each game's options, and of any table inside them."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    game: ClassVar[str] = ""
    """The game whose words.toml explains each name and word under `term`, if one does."""
    unknown_key: ClassVar[str] = "bad.option.unknown"
    """The message for a key that this table doesn't have."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        for key in map(str, given):
            if cls.name_of(key) not in cls.model_fields:
                hint = _hint(key, cls.model_fields, cls.terms(cls.model_fields))
                values = {"got": quoted(key), "hint": hint}
                raise BadOption(Message(cls.unknown_key, values, cls.game)).at(key)
        return {key: _tidy_value(value) for key, value in tidy_keys(given, cls.name_of).items()}

    @classmethod
    def read(cls, given: object) -> Self:
        """Options from a mapping or None, where whatever is missing takes its default."""
        try:
            return cls.model_validate({} if given is None else given)
        except ValidationError as error:
            raise _refusal(cls, given, error.errors()[0]) from None

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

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
        kinds = (kind for kind in cls._kinds_of(name) if isinstance(kind, type))
        return next((kind for kind in kinds if issubclass(kind, Options)), None)

    @classmethod
    def words_for(cls, name: str) -> list[str]:
        """The words that an option takes: its choices, or the names of its ready-made tables."""
        field = cls.model_fields[name]
        if get_origin(field.annotation) is Literal:
            return list(map(str, get_args(field.annotation)))
        extra: Any = field.json_schema_extra or {}
        return list(extra.get("named", ()))

    @classmethod
    def allowed(cls, name: str) -> Message:
        """What an option can be."""
        words, table = cls.words_for(name), cls.table_in(name)
        if words and table:
            return message("allowed.named", names=cls.terms(words), name=name)
        if table:
            return message("allowed.table", keys=table.terms(table.model_fields))
        if words:
            return cls.terms(words)
        if bool in cls._kinds_of(name):
            return message("allowed.truth")
        limits = cls.model_fields[name].metadata
        least = [limit.ge for limit in limits if hasattr(limit, "ge")]
        most = [limit.le for limit in limits if hasattr(limit, "le")]
        if least and most:
            return message("allowed.number", least=least[0], most=most[0])
        return message("allowed.any_number")

    @classmethod
    def _kinds_of(cls, name: str) -> tuple[Any, ...]:
        annotation = cls.model_fields[name].annotation
        return get_args(annotation) or (annotation,)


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
        word = fold(value).replace("_", "-").replace(" ", "-")
        return _TRUTHS.get(word, word)
    return value


def _refusal(table: type[Options], given: Any, details: ErrorDetails) -> BadOption:
    """Pydantic's error as a `BadOption`, with keys and values as typed and not as tidied."""
    keys: list[str] = []
    words: list[str] = []
    allowed = None
    for name in map(str, details["loc"]):
        key = next((key for key in given if table.name_of(str(key)) == name), name)
        keys.append(str(key))
        given, words, allowed = given.get(key), table.words_for(name), table.allowed(name)
        table = table.table_in(name) or table
    place = ".".join(keys) or "options"
    if isinstance(problem := details.get("ctx", {}).get("error"), Problem):
        why = problem.message
        keys += problem.keys if isinstance(problem, BadOption) else ()
    elif allowed is None:
        why = message("bad.value.table", got=quoted(given))
    elif details["type"] == "missing" or details["input"] == "":
        why = message("bad.value.missing", hint=_hint("", (), allowed))
    else:
        why = message("bad.value.word", got=quoted(given), hint=_hint(given, words, allowed))
    return BadOption("at.option", option=quoted(place), problem=why).at(*keys)


def _hint(given: object, words: Iterable[str], allowed: Message) -> Message:
    if near := nearest(fold(quoted(given)), words):
        return message("hint.near_and", word=near, allowed=allowed)
    return message("hint.allowed", allowed=allowed)
