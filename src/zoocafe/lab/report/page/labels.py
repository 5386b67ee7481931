"""What a game's measures and rules are called, in the reader's language."""

from collections.abc import Iterator
from typing import Any

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.lab.study import study_of
from zoocafe.text.messages import Message, Speaker, message, words_of


class Labels:
    def __init__(self, game: GameDefinition, language: str) -> None:
        self._study, self._speaker = study_of(game), Speaker(language)
        self._game, self._words = game.name, words_of(language, game.name)

    def say(self, said: Message | str, /, **values: Any) -> str:
        """A message, or the words under `lab.` and a key."""
        found = said if isinstance(said, Message) else Message(f"lab.{said}", values)
        return self._speaker.say(found, self._game)

    def title(self) -> str:
        return self.say(message("title"))

    def label(self, key: str) -> str:
        """A measure in full, to be understood without a chart's heading."""
        family, _, name = key.partition(".")
        text = self.say(f"label.{key if self._has(f'label.{key}') else family}", name=name)
        return text[:1].upper() + text[1:]

    def rules(self, options: Options) -> Iterator[tuple[str, str]]:
        """Every rule's name and value, in the same order for any options."""
        for name, value in options.to_dict(in_full=True).items():
            if not isinstance(value, dict | list):
                yield self.option(name), self.setting(name, value)
        for heading, said in self._study.tables(options):
            yield self.say(heading), self.say(said)

    def changes(self, before: Options, after: Options) -> list[tuple[str, str, str]]:
        """The name of each rule that differs, with both its values."""
        rows = zip(self.rules(before), self.rules(after), strict=True)
        return [(name, was, now) for (name, was), (_, now) in rows if was != now]

    def option(self, name: str) -> str:
        return self.say(f"option.{name}") if self._has(f"option.{name}") else name

    def setting(self, name: str, value: object) -> str:
        """A plain option's value: its own words if it has any, or else the number with its unit."""
        keys = (f"option.{name}.{str(value).lower()}", f"option.{name}.number")
        return next((self.say(key, n=value) for key in keys if self._has(key)), str(value))

    def short_setting(self, name: str, value: object) -> str:
        """For an axis, whose caption gives the unit."""
        if type(value) is int:
            return str(value)
        short = f"option.{name}.{str(value).lower()}.short"
        return self.say(short) if self._has(short) else self.setting(name, value)

    def known_as(self, options: Options) -> str | None:
        """The name that these rules have in the app, if any."""
        names = [
            *((name, message(f"rules.{name}")) for name in options.named_rules),
            (options.preselected(), message("lab.side.standard")),
            (None, message("lab.side.default")),
        ]
        return next(
            (self.say(said) for given, said in names if options.read(given) == options), None
        )

    def _has(self, key: str) -> bool:
        return f"lab.{key}" in self._words
