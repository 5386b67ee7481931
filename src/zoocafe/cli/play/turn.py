"""One decision: from what a player types to a move in the notation, in one step or several."""

import re
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from zoocafe.engine.notation import MAX_MOVE_LENGTH, Verb
from zoocafe.engine.view import View
from zoocafe.text.folding import fold
from zoocafe.text.messages import Problem, quoted

_NUMBERS = re.compile(r"[0-9\s,、.]*[0-9][0-9\s,、.]*")


class Turn:
    """A seat's legal moves, the menu on show, and the words chosen so far.

    It only spells a move out. Whether that is legal, and why not, is for the game to say.
    """

    def __init__(self, view: View) -> None:
        self.view = view.to_dict(view.event_count)
        self._moves = [move.split() for move in view.legal_moves()]
        self.chosen: list[str] = []
        """The verb and the words of a move that is half made."""
        self._notation = view.definition.notation
        self._verbs = self._notation.verbs_in(view.table.phase)
        self._menu: dict[int, Sequence[str]] = {}

    def choose(self, words: Sequence[str]) -> None:
        """Go on from these words, with a new menu."""
        self.chosen = list(words)
        self._menu.clear()

    def moves_with(self, *words: str) -> list[list[str]]:
        """The legal moves that have these words, besides those already chosen."""
        return self._moves_with([*self.chosen, *words])

    def offer(self, label: Text, *words: str, number: int | None = None) -> Text:
        """Put some words on the menu, and give their label with its number."""
        number = max(self._menu, default=0) + 1 if number is None else number
        self._menu[number] = words
        return Text.assemble(f"[{number}] ".rjust(5), label)

    def read(self, line: str) -> str | None:
        """The move that a line stands for, or None if it only adds to `chosen`."""
        if len(line) > MAX_MOVE_LENGTH:
            return line
        from_menu = _NUMBERS.fullmatch(fold(line))
        words = self._from_menu(line) if from_menu else self._notation.words_in(line)
        in_full = False
        if words and words[0] in self._notation.verbs:
            in_full = not from_menu
            verb = self._notation.verbs[words.pop(0)]
            if verb not in self._verbs or (verb.repeated and in_full):
                return " ".join([verb.name, *words])
        else:
            verb = self._notation.verbs[self.chosen[0]] if self.chosen else self._verbs[0]
            if not self._may_follow(verb, words):
                return line
            words = [*self.chosen[1:], *words]
        return self._advance(verb, words, in_full)

    def _from_menu(self, line: str) -> list[str]:
        numbers = [int(number) for number in re.findall("[0-9]+", fold(line))]
        for number in numbers:
            if number not in self._menu:
                raise Problem("cli.play.not_on_menu", got=quoted(number))
        words = [word for number in numbers for word in self._menu[number]]
        if numbers[1:] and self._notation.verbs.keys() & words:
            raise Problem("cli.play.one_number")
        return words

    def _may_follow(self, verb: Verb, words: list[str]) -> bool:
        """Whether words with no verb look like this verb's, rather than a misspelt verb."""
        slots = verb.slots_for(1)
        return bool(words and slots) and (
            any(words[0] in slot.picks for slot in slots) or words[0][-1].isdigit()
        )

    def _advance(self, verb: Verb, words: list[str], in_full: bool) -> str | None:
        whole = [verb.name, *words]
        fitting = self._moves_with(whole)
        if not fitting:
            return " ".join([verb.name, *self._padded(verb, words)])
        if verb.repeated and any(len(move) == len(whole) for move in fitting):
            return " ".join(whole)
        # A word left out of a typed move may be a slip, so it is asked for even with no choice.
        if len(fitting) == 1 and (len(fitting[0]) == len(whole) or not (in_full or verb.unordered)):
            return " ".join(fitting[0])
        self.choose(whole)
        return None

    def _moves_with(self, words: list[str]) -> list[list[str]]:
        wanted = Counter(words).items()
        return [move for move in self._moves if all(move.count(w) >= n for w, n in wanted)]

    def _padded(self, verb: Verb, words: list[str]) -> list[str]:
        """Complete an illegal move with legal words, so that it is refused for the words typed."""
        model = next((move for move in self._moves if move[0] == verb.name), verb.example.split())
        placed = [next((word for word in words if word in slot.picks), None) for slot in verb.slots]
        if Counter(filter(None, placed)) != Counter(words):
            return words
        return [word or filler for word, filler in zip(placed, model[1:], strict=False)]
