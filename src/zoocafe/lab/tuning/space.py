"""The rule sets that a search may try: plain options by their ranges, and a game's own tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.lab.study import study_of

MEMORY_COST = 15.0
"""What the hardest table to remember loses from a score out of 100."""
CHANGE_COST = 1.0
"""What each changed option but a table loses, so that a rule changes only for a reason."""

Choose = Callable[[str, Sequence[Any]], Any]
"""Takes a dotted path into the options, and the values that could go there."""


@dataclass(frozen=True)
class Space:
    """A point in it gives each path the place of its value among that path's `choices`."""

    game: GameDefinition
    start: Options
    vary: Sequence[str]
    most_changes: int | None = None
    """How many options, besides tables such as skills, may differ from the start."""

    @cached_property
    def choices(self) -> dict[str, Sequence[Any]]:
        found: dict[str, Sequence[Any]] = {}
        self._build(lambda path, values: found.setdefault(path, values)[0])
        return {path: each for path, each in found.items() if path.split(".")[0] in self.vary}

    def options_at(self, point: Mapping[str, int]) -> Options:
        built = self._build(lambda path, values: values[point.get(path, 0)])
        varied = {name: value for name, value in built.items() if name in self.vary}
        return self.game.options.read(self.start.to_dict() | varied)

    def trimmed(self, options: Options, rng: Random) -> Options:
        """Without changes that do nothing, nor, at random, those past `most_changes`."""
        options = self._undone(options, study_of(self.game).idle_options(options))
        changed = self._changed(options)
        if self.most_changes is None or len(changed) <= self.most_changes:
            return options
        return self.trimmed(self._undone(options, [rng.choice(changed)]), rng)

    def _undone(self, options: Options, names: Iterable[str]) -> Options:
        return options.model_copy(update={name: getattr(self.start, name) for name in names})

    def _changed(self, options: Options) -> list[str]:
        names = (name for name in self.vary if not self.game.options.table_in(name))
        return [name for name in names if getattr(options, name) != getattr(self.start, name)]

    def point_of(self, options: Options) -> dict[str, int] | None:
        """None for rules that lie outside the space."""
        point = {}
        for path, values in self.choices.items():
            value: Any = options.to_dict(in_full=True)
            for name in path.split("."):
                value = value.get(name)
            if value not in values:
                return None
            point[path] = values.index(value)
        return point

    def cost(self, options: Options) -> float:
        """What comes off a score for being hard to remember, or far from the start."""
        changed, tuning = len(self._changed(options)), self.game.tool("tuning")
        return CHANGE_COST * changed + (MEMORY_COST * tuning.burden(options) if tuning else 0)

    @cached_property
    def _plain(self) -> dict[str, Sequence[Any]]:
        options = self.game.options
        return {
            name: values for name in options.model_fields if (values := options.values_of(name))
        }

    def _build(self, choose: Choose) -> dict[str, Any]:
        tuning = self.game.tool("tuning")
        plain = {name: choose(name, values) for name, values in self._plain.items()}
        return plain | (tuning.propose(choose) if tuning else {})
