"""What a link can carry: a set of rules, or a game to watch or to play again as a challenge.

A game's deals and moves are one large number. Each of its digits is a choice among what the rules
allow at that point, so a move takes a few bits.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from zoocafe.engine.definition import GAMES, GameDefinition
from zoocafe.engine.game import RECORD_FORMAT, Game
from zoocafe.engine.options import Options
from zoocafe.formats.envelope import Envelope, as_bytes, seal, unseal
from zoocafe.formats.record_notes import by_seat, causes_in, is_practice, names_in, ratings_in
from zoocafe.formats.records import from_record
from zoocafe.kernel.sets import members
from zoocafe.text.messages import Problem

T = TypeVar("T")
INBOX_DIGITS = 24
INBOX = re.compile(f"^[0-9a-f]{{{INBOX_DIGITS}}}$")
_KINDS = ("rules", "game", "challenge")
_DEALS, _MOVES, _CHECKS = range(16), range(4096), range(65536)


class Link(NamedTuple):
    """A link that has been opened. `game_of` unpacks the game, unless it has only rules."""

    kind: str
    game: GameDefinition
    options: Options
    envelope: Envelope

    @property
    def inbox(self) -> str | None:
        """Where the maker of some rules would like their ratings sent."""
        given = self.envelope.head.get("inbox")
        return given if isinstance(given, str) and INBOX.fullmatch(given) else None


def rules_link(game: GameDefinition, options: Options, inbox: str | None = None) -> str:
    return seal(Envelope(_head("rules", game, options) | ({"inbox": inbox} if inbox else {})))


def game_link(game: Game, kind: str = "game", *, rated: bool = True) -> str:
    record = game.to_record()
    head = _head(kind, game.definition, game.options)
    head |= {"players": game.players, "first": record["first"]}
    autoplayed = [{"move": move, "cause": cause} for move, cause in causes_in(game).items()]
    notes: dict[str, Any] = {
        "names": names_in(game),
        "bots": by_seat(game, "bots"),
        "autoplayed": autoplayed,
    }
    notes |= {"practice": is_practice(game)}
    notes |= {"ratings": [rating._asdict() for rating in ratings_in(game)] if rated else None}
    number = 0
    for chosen, choices in reversed(list(_choices_in(game, record["deals"]))):
        number = number * len(choices) + choices.index(chosen)
    return seal(Envelope(head | {k: note for k, note in notes.items() if note}, as_bytes(number)))


def _head(kind: str, game: GameDefinition, options: Options) -> dict[str, Any]:
    """Every option is spelled out, so that no link depends on a default or a named table."""
    return {"kind": kind, "game": game.name, "options": options.to_dict()}


def _choices_in(game: Game, deals: list[Any]) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Each choice and what it was among, in the order that `_replayed` takes them."""
    if game.move_count not in _MOVES:
        raise Problem("link.too_much")
    yield len(deals), _DEALS
    deck = _deck(game.definition, game.players, game.options)
    for hands in deals:
        holders = {card: seat for seat, hand in enumerate(hands) for card in hand}
        for card in deck:
            yield holders.get(card, game.players), range(game.players + 1)
    yield game.move_count, _MOVES
    replayed, notation = game.restarted(), game.definition.notation
    for seat, text in game.moves():
        written = notation.read(text)
        move = notation.spell(written.verb.phase, written.move)  # As `legal_moves` spells it.
        yield seat, replayed.to_move
        yield move, sorted(replayed.legal_moves(seat))
        replayed.play(seat, move)
    yield _check(replayed), _CHECKS


def open_link(code: str) -> Link:
    """The envelope's checksum has held, so what this version doesn't know is from a later one."""
    envelope = unseal(code)
    kind, name = envelope.head.get("kind"), str(envelope.head.get("game"))
    if kind not in _KINDS or name not in GAMES:
        raise Problem("link.newer")
    try:
        return Link(kind, GAMES[name], GAMES[name].options.read(envelope.head["options"]), envelope)
    except KeyError:
        raise Problem("link.damaged") from None
    except Problem as problem:
        raise problem.within("link.newer_rules") from None


def game_of(link: Link) -> Game:
    try:
        return _replayed(link)
    except Problem:
        raise Problem("link.damaged") from None


def _replayed(link: Link) -> Game:
    head, number = link.envelope.head, int.from_bytes(link.envelope.tail)

    def take(choices: Sequence[T]) -> T:
        nonlocal number
        if not choices:
            raise Problem("link.damaged")
        number, index = divmod(number, len(choices))
        return choices[index]

    players = link.game.check_players(head.get("players"))
    deck, deals = _deck(link.game, players, link.options), []
    for _ in range(take(_DEALS)):
        hands: list[list[str]] = [[] for _ in range(players + 1)]  # The last is for no one.
        for card in deck:
            take(hands).append(card)
        deals.append(hands[:players])
    keys = {key: value for key, value in head.items() if key != "kind"}
    game = from_record(keys | {"format": RECORD_FORMAT, "deals": deals, "moves": []})
    for _ in range(take(_MOVES)):
        seat = take(game.to_move)
        game.play(seat, take(sorted(game.legal_moves(seat))))
    if take(_CHECKS) != _check(game) or number:
        raise Problem("link.damaged")
    return game


def _deck(game: GameDefinition, players: int, options: Options) -> list[str]:
    deck = game.new_state(players, options).table.deck
    return sorted(game.notation.cards.names[card] for card in members(deck))


def _check(game: Game) -> int:
    """Any number unpacks into some legal moves. This tells that they are the ones packed."""
    moves = "\n".join(f"{seat} {move}" for seat, move in game.moves())
    return zlib.crc32(moves.encode()) % len(_CHECKS)
