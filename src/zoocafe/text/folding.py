"""Text as people type it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from zoocafe.text.messages import Message, message

_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_LOOKALIKES = str.maketrans("“”„‘’−‐‑–—", '"""\'\'-----', "\ufeff\u200b\u200e\u200f\u2060")


def narrow(text: str) -> str:
    """Plain digits, letters, spaces, quotes and dashes in place of their lookalikes."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def fold(text: str) -> str:
    """One spelling for words that differ only in case, width, kana or stray spaces."""
    plain = text.lower() if text.isascii() else narrow(text).casefold().translate(_KATAKANA)
    return " ".join(plain.split())


def as_key(text: str) -> str:
    """The name of an option or of a record's key, however its words were joined."""
    return fold(text).replace(" ", "_").replace("-", "_")


def as_title(text: str) -> str:
    """The title of a game, with or without its Latin accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(text)))


def as_number(value: object) -> object:
    """An int for a whole number written as text or with a decimal point; else the same value.

    One of NumPy's scalars counts as Python's own.
    """
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,18}", fold(value)):
        return int(fold(value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for."""
    return next(iter(difflib.get_close_matches(word[:100], list(known), n=1)), None)


def suggestion(word: str, known: Iterable[str]) -> Message:
    """The nearest known word, or else all of them."""
    known = list(known)
    near = nearest(word, known)
    return message("hint.near", word=near) if near else message("hint.choices", words=known)
