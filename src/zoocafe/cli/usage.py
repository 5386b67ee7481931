"""Typer's own sentences, which it has only in English, in the reader's language."""

import re
from typing import Any

from zoocafe.cli import terminal
from zoocafe.text.folding import nearest
from zoocafe.text.messages import Message, Problem, message, printable, words_of

_LONGEST = 300
_COMPLAINTS = {
    "no_option": r"No such option: (?P<option>\S+)",
    "no_value": r"Option '(?P<option>.*)' requires",
    "stray_value": r"Option '(?P<option>.*)' does not take a value",
    "missing": r"Missing (?:option|argument) '(?P<option>.*?)'",
    "stray": r"Got unexpected extra argument\(s\) \((?P<got>.*)\)",
    "not_number": r"Invalid value for '(?P<option>.*?)': Input should be a valid integer",
    "too_small": r"Invalid value for '(?P<option>.*?)': .* greater than or equal to (?P<limit>\S+)",
    "too_large": r"Invalid value for '(?P<option>.*?)': .* less than or equal to (?P<limit>\S+)",
}
_HEADINGS = {
    "usage": r"\AUsage:",
    "arguments": r"(?m)^Arguments:",
    "options": r"(?m)^Options:",
    "commands": r"(?m)^Commands:",
    "help": r"Show\s+this\s+message\s+and\s+exit\.",
    "required": r"(?<=[\[ ])required(?=\])",
    "default": r"(?<=\[)default:",
}


def complaint(english: str, name: str, command: Any) -> Problem:
    """What Typer found wrong with a command line."""
    english = printable(english)[:_LONGEST]
    why: Message = message("cli.usage.other", why=english)
    for key, pattern in _COMPLAINTS.items():
        if found := re.match(pattern, english):
            why = message(f"cli.usage.{key}", **found.groupdict())
            flags = [flag for parameter in command.params for flag in parameter.opts]
            if key == "no_option" and (near := nearest(found["option"], flags)):
                hint = message("hint.near", word=near)
                why = message("cli.usage.near_option", option=found["option"], hint=hint)
    return Problem("cli.usage", why=why, command=name)


def translate_help(command: Any, key: str) -> None:
    """Give a command and its parameters their help, from the words under a key."""
    words = words_of(terminal.language())
    command.help = words.get(key, command.help)
    for parameter in command.params:
        parameter.help = words.get(f"{key}.{parameter.name}", parameter.help)
    in_english = command.get_help

    def get_help(context: Any) -> str:
        text: str = in_english(context)
        for heading, pattern in _HEADINGS.items():
            text = re.sub(pattern, words[f"cli.usage.heading.{heading}"], text)
        return text

    command.get_help = get_help
