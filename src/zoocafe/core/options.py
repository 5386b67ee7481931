"""A game's options, read forgivingly and refused clearly."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from zoocafe.core.messages import Message, Problem, message, quoted
from zoocafe.core.text import as_key, as_number, fold, suggestion

_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


class Options(BaseModel):
    """The base of each game's options, and of any table inside them."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        tidy = tidy_keys(given)
        for key in tidy:
            if key not in cls.model_fields:
                hint = suggestion(key, cls.model_fields)
                raise Problem("bad.option.unknown", got=quoted(key), hint=hint)
        return {key: _tidy_value(value) for key, value in tidy.items()}

    @classmethod
    def read(cls, given: object) -> Self:
        """Options from a mapping or None, where whatever is missing takes its default."""
        try:
            return cls.model_validate({} if given is None else given)
        except ValidationError as error:
            details = error.errors()[0]
            place = ".".join(map(str, details["loc"])) or "options"
            raise Problem("at.option", option=quoted(place), problem=_why(details)) from None

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


def tidy_keys(given: Mapping[Any, Any], spell: Callable[[str], str] = as_key) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in given.items():
        if (name := spell(str(key))) in tidy:
            raise Problem("bad.key.twice", key=quoted(name))
        tidy[name] = value
    return tidy


def _tidy_value(value: object) -> object:
    value = as_number(value)
    if isinstance(value, str):
        word = fold(value).replace("_", "-").replace(" ", "-")
        return _TRUTHS.get(word, word)
    return value


def _why(details: ErrorDetails) -> Message:
    context = details.get("ctx", {})
    if isinstance(problem := context.get("error"), Problem):
        return problem.message
    got = quoted(details["input"])
    match details["type"]:
        case "greater_than_equal":
            return message("bad.value.small", got=got, limit=context["ge"])
        case "less_than_equal":
            return message("bad.value.large", got=got, limit=context["le"])
        case "literal_error":
            hint = suggestion(got, context["expected"].split("'")[1::2])
            return message("bad.value.word", got=got, hint=hint)
        case "missing":
            return message("bad.value.missing")
        case "int_type":
            return message("bad.value.number", got=got)
        case "bool_type":
            return message("bad.value.truth", got=got)
        case _:
            return message("bad.value.table", got=got)
