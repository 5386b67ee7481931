"""Going back to a decision, to try it again."""

from zoocafe.engine.game import Game, new
from zoocafe.formats.records import from_record
from zoocafe.text.messages import Problem, quoted


def rewound(game: Game, number: int) -> tuple[Game, int]:
    """The game just before its move of this number, and the seat that made that move.

    It has the same cards still to come, and none of the record's notes.
    """
    if not 1 <= number <= game.move_count:
        raise Problem("coach.no_move", got=quoted(number), last=game.move_count)
    return with_all_deals(game, number - 1), game.moves()[number - 1][0]


def with_all_deals(game: Game, moves: int) -> Game:
    """The game after so many of its moves, ready to go another way."""
    played = game.to_record()
    record = new(played["game"], game.players, None, played["options"], played["first"]).to_record()
    # Another ending may call for a round that the record never reached.
    record["deals"][: len(played["deals"])] = played["deals"]
    record["moves"] = played["moves"][:moves]
    return from_record(record)
