"""Moves as text: a verb and its words, to and from a row of picks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import getitem
from typing import NamedTuple

from zoocafe.engine.aliases import Card, Move, Pick
from zoocafe.kernel.sets import EMPTY, MAX_ROW, append, items, only
from zoocafe.text.folding import fold, suggestion
from zoocafe.text.messages import (
    LANGUAGES,
    IllegalMove,
    Message,
    message,
    quoted,
    words_of,
)

MAX_MOVE_LENGTH = 200
_CACHED_MOVES = 1 << 16  # Room for all 34,220 ways to pick 3 of 60 cards.
_SEPARATORS = r"\s,、。・;"


class Slot:
    """A kind of word in a move, such as a card, with the pick that each such word stands for."""

    def __init__(self, kind: str, names: Sequence[str], first_pick: Pick = 0) -> None:
        self.kind = kind
        self.picks = {name: first_pick + index for index, name in enumerate(names)}
        self.names = {pick: name for name, pick in self.picks.items()}


@dataclass(frozen=True)
class Verb:
    name: str
    phase: int
    example: str
    slots: tuple[Slot, ...] = ()
    repeated: Slot | None = None
    unordered: bool = False
    closing: tuple[Pick, ...] = ()
    """Picks that end the move and have no word of their own."""

    def slots_for(self, count: int) -> Sequence[Slot]:
        return [self.repeated] * count if self.repeated else self.slots

    def words_for(self, picks: Sequence[Pick]) -> list[str] | None:
        """The words after the verb, if these picks are a move of this verb."""
        count = len(picks) - len(self.closing)
        slots = self.slots_for(count)
        if tuple(picks[count:]) != self.closing or len(slots) != count:
            return None
        pairs = zip(slots, picks, strict=False)
        words = [slot.names[pick] for slot, pick in pairs if pick in slot.names]
        return words if len(words) == count else None


class ParsedMove(NamedTuple):
    """A move that has been read but not yet checked against a position."""

    verb: Verb
    move: Move
    text: str
    """Cleanly spelt, with the words in the order given."""


def row_of(picks: Iterable[int]) -> int:
    return reduce(append, picks, EMPTY)


def _digits(word: str) -> list[str]:
    return re.findall("[0-9]", word)


class _Texts(dict[Move, str]):
    """The text of each move of one phase, spelt when first asked for."""

    def __init__(self, verbs: Sequence[Verb]) -> None:
        self._verbs = verbs

    def __missing__(self, move: Move) -> str:
        if len(self) >= _CACHED_MOVES:
            self.clear()
        picks = list(items(move))
        for verb in self._verbs:
            if (words := verb.words_for(sorted(picks) if verb.unordered else picks)) is not None:
                return self.setdefault(move, " ".join([verb.name, *words]))
        raise LookupError(f"no verb spells {picks}")


class Notation:
    """A game's verbs. Its `words.toml` adds other spellings, under `alias` and a suit's names."""

    def __init__(self, game: str, cards: Slot, verbs: Sequence[Verb]) -> None:
        self.game = game
        self.cards = cards
        self.verbs = {verb.name: verb for verb in verbs}
        self.unordered = {int(verb.phase) for verb in verbs if verb.unordered}
        self.unordered_phases = sum(map(only, self.unordered))
        """The same as a bit set, for kernels."""
        self.read = lru_cache(_CACHED_MOVES)(self._read)
        self._texts = {int(verb.phase): _Texts(self.verbs_in(verb.phase)) for verb in verbs}

    def verbs_in(self, phase: int) -> list[Verb]:
        return [verb for verb in self.verbs.values() if verb.phase == phase]

    def spell(self, phase: int, move: Move) -> str:
        return self._texts[phase][move]

    def spell_all(self, phase: int, moves: Sequence[Move]) -> list[str]:
        return list(map(self._texts[phase].__getitem__, moves)) if moves else []

    def spell_each(self, phases: Iterable[int], moves: Iterable[Move]) -> Iterator[str]:
        return map(getitem, map(self._texts.__getitem__, phases), moves)

    def _read(self, text: str) -> ParsedMove:
        if len(text) > MAX_MOVE_LENGTH:
            raise self._refusal("unreadable.long", limit=MAX_MOVE_LENGTH)
        name, *words = self.words_in(text) or [""]
        if name not in self.verbs:
            got = quoted(name or text.strip())
            raise self._refusal("unreadable.verb", got=got, hint=suggestion(name, self.verbs))
        verb = self.verbs[name]
        slots = verb.slots_for(len(words))
        if len(words) != len(slots) or len(words) + len(verb.closing) > MAX_ROW:
            raise self._refusal("unreadable.form", verb=name, example=verb.example)
        picks = [self.pick_of(slot, word) for slot, word in zip(slots, words, strict=True)]
        picks = sorted(picks) if verb.unordered else picks
        return ParsedMove(verb, row_of([*picks, *verb.closing]), " ".join([name, *words]))

    def pick_of(self, slot: Slot, word: str) -> Pick:
        if word not in slot.picks:
            hint = suggestion(word, slot.picks)
            # The nearest card is a useful hint only if it has the number that was typed.
            near = hint.values.get("word", "")
            if slot is self.cards and not (near and _digits(near) == _digits(word)):
                hint = message("hint.example", example=next(iter(slot.picks)))
            raise self._refusal("unreadable.word", got=quoted(word), kind=slot.kind, hint=hint)
        return slot.picks[word]

    def read_card(self, text: str) -> Card:
        words = self.words_in(text) if len(text) <= MAX_MOVE_LENGTH else [quoted(text)]
        return self.pick_of(self.cards, " ".join(words))

    def words_in(self, text: str) -> list[str]:
        """The words of a text in the notation's own spelling, each number joined to its suit."""
        words: list[str] = []
        for token in self._tokens.findall(fold(text)):
            word = self._spellings.get(token.replace(" ", "").rstrip("-_"), token)
            if word.isascii() and word.isdigit():
                word = str(int(word))
                if words and words[-1] in self._suits:
                    word = words.pop() + word
            words.append(word)
        return words

    @cached_property
    def _suits(self) -> set[str]:
        return {card.rstrip("0123456789") for card in self.cards.picks}

    @cached_property
    def _aliases(self) -> Mapping[str, str]:
        aliases = {word: word for word in (*self.verbs, *self._suits)}
        for language in LANGUAGES:
            for key, text in words_of(language, self.game).items():
                group, _, word = key.partition(".")
                if group == "alias" or (group in ("name", "names", "full") and word in self._suits):
                    aliases |= {fold(alias): word for alias in text.split(",")}
        return aliases

    @cached_property
    def _spellings(self) -> Mapping[str, str]:
        return {alias.replace(" ", ""): word for alias, word in self._aliases.items()}

    @cached_property
    def _tokens(self) -> re.Pattern[str]:
        longest_first = sorted(self._aliases, key=len, reverse=True)
        known = "|".join(re.escape(alias).replace(r"\ ", " ?") for alias in longest_first)
        return re.compile(rf"(?:{known})(?![a-z])[-_]?|[0-9]+|[^{_SEPARATORS}]+")

    def _refusal(self, key: str, /, **values: object) -> IllegalMove:
        return IllegalMove(Message(key, values, self.game))
