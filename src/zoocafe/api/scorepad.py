"""The score pad, for a game with real cards. Nothing is stored: every round is sent each time."""

from zoocafe.api.routing import Call, Routes
from zoocafe.engine.definition import find_game
from zoocafe.engine.game import check_seat
from zoocafe.tables.wire.answers import PadScores
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import ScorePad

routes = Routes()


@routes.add("POST", "scorepad/{game}")
async def score_rounds(_: Call, game: str, sent: ScorePad) -> PadScores:
    definition = find_game(game)
    if (pad := definition.tool("scorepad")) is None:
        raise Refusal(404, "no_scorepad", game=definition.name)
    players = definition.check_players(sent.players)
    first, options = check_seat(sent.first, players), definition.options.read(sent.options)
    rounds = [pad.RoundEnd(each.ex, each.zoos, each.locks) for each in sent.rounds]
    return {"deck": pad.deck_counts(players), "events": pad.score(players, options, first, rounds)}
