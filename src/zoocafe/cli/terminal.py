"""The terminal that every command writes to, and the language of whoever reads it."""

import codecs
import ctypes
import io
import locale
import os
import re
import sys
import unicodedata
from typing import Any

from rich.console import Console

from zoocafe.text.folding import fold, suggestion
from zoocafe.text.messages import LANGUAGES, Message, Problem, Speaker, add_words, quoted

add_words(__file__)

out = Console(highlight=False, markup=False, emoji=False)
"""For results."""
err = Console(highlight=False, markup=False, emoji=False, stderr=True)
"""For progress and complaints."""

_speaker = Speaker()
_LANGUAGE_NAMES = {"english": "en", "英語": "en", "japanese": "ja", "jp": "ja", "日本語": "ja"}
_STAND_INS = dict(zip("“”‘’−–—×·…─│★→←▶", "\"\"''---x-.-|*><>", strict=True))


def language() -> str:
    return _speaker.language


def say(said: Message | str, /, **values: Any) -> str:
    """A message, or the words under a key, in the reader's language."""
    return _speaker.say(said if isinstance(said, Message) else Message(said, values))


def tell(said: Message | str, /, **values: Any) -> None:
    """Print a message on standard output, as part of the result."""
    out.print(say(said, **values), soft_wrap=True)


def note(said: Message | str, /, **values: Any) -> None:
    """Print a message on standard error, where it stays out of the result."""
    err.print(say(said, **values), soft_wrap=True)


def complain(said: Message) -> None:
    err.print(say("cli.error", problem=said), style="red", soft_wrap=True)


def set_up(chosen: str) -> None:
    """Use this language, and make the output streams replace characters that they can't encode."""
    _speaker.language = chosen
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            sample = say("you.who")
            fits = sample.encode(stream.encoding, "ignore").decode(stream.encoding) == sample
            stream.reconfigure(encoding=stream.encoding if fits else "utf-8", errors="stand_in")


def read_language(text: str) -> str:
    if not (code := _language_of(text)):
        raise Problem("cli.no_language", got=quoted(text), hint=suggestion(text, LANGUAGES))
    return code


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return _language_of(next(filter(None, names), None) or _system_locale()) or LANGUAGES[0]


def _system_locale() -> str:
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def _language_of(name: str) -> str | None:
    """The language in a name such as `ja`, `ja_JP.UTF-8` or `Japanese_Japan.932`."""
    code = re.split(r"[-_.@]", fold(name))[0]
    return code if code in LANGUAGES else _LANGUAGE_NAMES.get(code)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII for what a console can't show."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    plain = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _STAND_INS.get(char) or plain or "?", error.start + 1


codecs.register_error("stand_in", _stand_in)
