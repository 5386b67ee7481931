"""Records: options, deals and moves that reproduce a game anywhere."""

import copy
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.engine.game import RECORD_FORMAT, Deal, Game, check_seat
from zoocafe.engine.notation import MAX_MOVE_LENGTH
from zoocafe.engine.options import Options, tidy_keys
from zoocafe.formats.rules_file import check_format
from zoocafe.kernel.sets import EMPTY, has, only
from zoocafe.text import files
from zoocafe.text.folding import as_key, as_number, fold, nearest
from zoocafe.text.messages import Problem, quoted

_KEYS = ("format", "game", "players", "options", "first", "deals", "moves", "result")
_NONE = re.compile(r"\bnone\b", re.IGNORECASE)
_SEAT_AND_MOVE = re.compile(r"([0-9]{1,4})[ :.]*(.*)")


def load(record: Mapping[str, Any] | files.PathLike) -> Game:
    """The game in a record, given as a dict or as the path of a file with one record."""
    if not isinstance(record, str | os.PathLike):
        return from_record(record)
    games = load_all(record)
    game = next(games)
    if next(games, None):
        raise files.in_file(Problem("record.several"), record)
    return game


def load_all(path: files.PathLike) -> Iterator[Game]:
    """Each game in a JSON or JSON Lines file, read as it is asked for."""
    with files.naming(path):
        yield from _games_in(files.read_pieces(path))


def parse_records(text: str) -> Iterator[Game]:
    """Every game in a JSON or JSON Lines text."""
    return _games_in([text])


def _games_in(pieces: Iterable[str]) -> Iterator[Game]:
    values = files.json_values(pieces)
    for index, (line, record) in enumerate(values):
        try:
            game = _from_json(record)
        except Problem as problem:
            if index == 0 and _is_empty(values):  # In a file of one record, skip the line.
                raise
            raise problem.within("at.line", line=line) from None
        yield game


def _from_json(record: object) -> Game:
    """As `from_record`, but a refusal quotes JSON's `null` and not Python's `None`."""
    try:
        return from_record(record)
    except Problem as problem:
        if _NONE.search(json.dumps(record)):  # The word itself was typed.
            raise
        raise Problem(problem.message.requoted(lambda got: _NONE.sub("null", got))) from None


def _is_empty(values: Iterator[object]) -> bool:
    try:
        return next(values, None) is None
    except Problem:
        return False


def record_line(game: Game) -> bytes:
    """A game's record as one line of UTF-8, which is both JSON and JSON Lines."""
    line = json.dumps(game.to_record(), ensure_ascii=False) + "\n"
    return line.encode("utf-8", "backslashreplace")


def save(game: Game, path: Path) -> None:
    with files.replacing(path) as file:
        file.write(record_line(game))


def from_record(record: object) -> Game:
    if not isinstance(record, Mapping):
        raise Problem("record.shape")
    files.check_nesting(record)
    notes = {key: value for key, value in record.items() if as_key(str(key)) not in _KEYS}
    known = tidy_keys({key: value for key, value in record.items() if key not in notes})

    def required(key: str) -> Any:
        if key not in known:
            hint = nearest(key, (as_key(str(note)) for note in notes))
            problem = "record.misspelt" if hint else "record.missing"
            raise Problem(problem, key=key, got=quoted(hint))
        return known[key]

    check_format(required("format"), RECORD_FORMAT)
    definition = find_game(required("game"))
    players = definition.check_players(as_number(required("players")))
    if "options" not in known:
        _refuse_stray_options(notes, definition)
    options = definition.options.read(known.get("options"))
    first = as_number(required("first"))
    try:
        first = check_seat(first, players)
    except Problem as problem:
        raise problem.within("at.key", key="first") from None
    deals = _read_deals(_list(required("deals"), "deals"), definition, players, options)
    game = Game(definition, players, options, first, deals)
    game.notes = copy.deepcopy(notes)
    for number, move in enumerate(_list(required("moves"), "moves"), 1):
        try:
            game.play(*_read_move(move))
        except Problem as problem:
            place = {"number": number, "move": quoted(move)}
            raise Problem(problem.message).within("at.move", **place) from None
    if known.get("result") is not None:
        _check_result(known["result"], game)
    return game


def _refuse_stray_options(notes: Mapping[Any, Any], game: GameDefinition) -> None:
    """Taken for a note, a misspelt `options` would quietly replay the game under other rules."""
    for key, value in notes.items():
        inside = {as_key(str(name)) for name in value} if isinstance(value, Mapping) else set()
        if inside & game.options.model_fields.keys() and nearest(as_key(str(key)), ["options"]):
            raise Problem("record.misspelt", key="options", got=quoted(key))


def _list(value: object, key: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise Problem("bad.value.list", got=quoted(value)).within("at.key", key=key)
    return value


def _read_deals(
    deals: Sequence[Any], game: GameDefinition, players: int, options: Options
) -> list[Deal]:
    # An extra round's deal does no harm to a game that turns out not to need one.
    if len(deals) > (most := game.most_deals(options) + 1):
        raise Problem("record.deals", got=len(deals), most=most - 1)
    table = game.new_state(players, options).table
    read = []
    for number, deal in enumerate(deals, 1):
        if not isinstance(deal, list | tuple) or len(deal) != players:
            raise Problem("record.hands", players=players).within("at.deal", round=number)
        hands: list[int] = []
        for seat, cards in enumerate(deal):
            try:
                hands.append(_read_hand(cards, game, table.deck, hands))
                if len(cards) != table.deal_size:
                    raise Problem("record.hand_size", got=len(cards), size=table.deal_size)
            except Problem as problem:
                raise Problem(problem.message).within("at.hand", round=number, seat=seat) from None
        read.append(tuple(hands))
    return read


def _read_hand(cards: object, game: GameDefinition, deck: int, others: list[int]) -> int:
    if not isinstance(cards, list | tuple):
        raise Problem("bad.value.list", got=quoted(cards))
    hand = EMPTY
    for text in cards:
        card = game.notation.read_card(str(text))
        name = game.notation.cards.names[card]
        if not has(deck, card):
            raise Problem("record.not_in_deck", card=name)
        for seat, held in enumerate([*others, hand]):
            if has(held, card):
                raise Problem("record.dealt_twice", card=name, seat=seat)
        hand |= only(card)
    return hand


def _read_move(move: object) -> tuple[int, str]:
    if isinstance(move, str) and len(move) > MAX_MOVE_LENGTH:
        raise Problem("unreadable.long", limit=MAX_MOVE_LENGTH)
    parts = _SEAT_AND_MOVE.fullmatch(fold(move)) if isinstance(move, str) else None
    if not parts:
        raise Problem("record.move")
    return int(parts[1]), parts[2]


def _check_result(given: object, game: Game) -> None:
    if not isinstance(given, Mapping):
        raise Problem("bad.value.table", got=quoted(given)).within("at.key", key="result")
    if game.result is None:
        raise Problem("record.unfinished", moves=game.move_count)
    stated = tidy_keys(given)
    for key, actual in game.result._asdict().items():
        if key not in stated:
            raise Problem("record.missing", key=f"result.{key}")
        numbers = [as_number(value) for value in _list(stated[key], f"result.{key}")]
        if key == "winners":
            numbers.sort(key=str)
        if numbers != list(actual):
            raise Problem("record.result", key=key, got=quoted(numbers), actual=str(list(actual)))
