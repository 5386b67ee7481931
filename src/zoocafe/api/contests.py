"""The routes of the deal of the day, and of challenges."""

import asyncio
import zlib
from datetime import date

from zoocafe.api.records import bots_in
from zoocafe.api.routing import Call, Routes
from zoocafe.bots.builtin import Bot
from zoocafe.coach.levels import playing, read_level
from zoocafe.coach.retry import with_all_deals
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.engine.game import Game
from zoocafe.formats import links
from zoocafe.formats.record_notes import is_practice, names_in
from zoocafe.tables import documents
from zoocafe.tables.autoplay import BotTurn
from zoocafe.tables.contests import DAILY_BOT, Contest, Rival, deal_of_the_day
from zoocafe.tables.moves import Moves
from zoocafe.tables.ports import Workers
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import Seat, Stage
from zoocafe.tables.seating.tokens import hashed, new_token
from zoocafe.tables.wire import answers, requests
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem

_MOST_GAMES_KEPT = 1_000

routes = Routes()


@routes.add("POST", "daily/{game}/{day}")
async def play_the_day(call: Call, game: str, day: date, sent: requests.Player) -> answers.Seated:
    definition = find_game(game)
    await call.hall.workers.wait_for(definition.name)
    dealt, contest = deal_of_the_day(definition, day)
    return await _seat(call, dealt, [None] + [DAILY_BOT] * (dealt.players - 1), sent.name, contest)


@routes.add("GET", "daily/{game}/{day}/{level}", heavy=True)
async def result_of_level(call: Call, game: str, day: date, level: str) -> answers.Result:
    """How the day's game ends with a bot of this level in the person's seat."""
    definition, bot = find_game(game), read_level(level)
    await call.hall.workers.wait_for(definition.name, network=True)
    games, key = call.services.level_games, (definition.name, day, bot)
    if key not in games:
        if len(games) >= _MOST_GAMES_KEPT:
            del games[next(iter(games))]
        games[key] = asyncio.create_task(_play_through(call.hall.workers, definition, day, bot))
    return await asyncio.shield(games[key])


async def _play_through(
    workers: Workers, definition: GameDefinition, day: date, level: str
) -> answers.Result:
    game, contest = deal_of_the_day(definition, day)
    moves = Moves(game, {})
    while game.result is None:
        await workers.run("review", _move_on, moves, level, contest.seed)
    return documents.result_of(game.result)


def _move_on(moves: Moves, level: str, table_seed: int) -> None:
    """Make one move. As at a table, the person's seat goes last in a sealed step."""
    seat, decision = min(moves.decisions().items(), key=lambda each: each[0] == 0)
    game, turn = moves.game, BotTurn(seat, decision, DAILY_BOT if seat else level, None)
    bot = Bot(playing(turn.bot), turn.seed(table_seed))
    moves.play(seat, bot.choose(game.view(seat)), None)


@routes.add("POST", "links/challenge", heavy=True)
async def link_challenge(call: Call, recorded: Game) -> answers.LinkMade:
    rival_in(recorded)
    return {"code": await call.errand(lambda: links.game_link(recorded, "challenge", rated=False))}


@routes.add("POST", "challenges", heavy=True)
async def take_challenge(call: Call, sent: requests.Challenge) -> answers.Seated:
    link = await call.errand(links.open_link, sent.code)
    await call.hall.workers.wait_for(link.game.name)
    played = await call.errand(links.game_of, link)
    contest = Contest(seed=zlib.crc32(link.envelope.tail), rival=rival_in(played))
    return await _seat(call, with_all_deals(played, 0), bots_in(played), sent.name, contest)


@routes.add("GET", "tables/{table}/rival")
async def rivals_record(call: Call, table: str) -> answers.Data:
    """The game of whoever sent the challenge, once this table has played its own."""
    room = await call.visit(table)
    rival = room.seating.contest and room.seating.contest.rival
    if not rival or room.moves is None or room.seating.stage is not Stage.OVER:
        raise Refusal(403, "rival")
    theirs = room.moves.game.restarted()
    for move in rival.moves:
        theirs.play(*move)
    bots = [None if seat.person else seat.bot for seat in room.seating.seats]
    return theirs.to_record() | {"names": [bot or rival.name for bot in bots], "bots": bots}


def rival_in(game: Game) -> Rival:
    """The one person in a finished game against bots."""
    people = [seat for seat, bot in enumerate(bots_in(game)) if not bot]
    if len(people) != 1 or game.result is None:
        raise Problem("link.no_challenge")
    (seat,) = people
    return Rival(
        name=names[seat] if (names := names_in(game)) else "",
        seat=seat,
        score=game.result.scores[seat],
        practice=is_practice(game),
        moves=game.moves(),
    )


async def _seat(
    call: Call, game: Game, bots: list[str | None], name: str, contest: Contest
) -> answers.Seated:
    token, most = new_token(), call.hall.limits.playouts
    person = Seat.for_person(name, hashed(token), host=True)
    seats = [Seat.for_bot(bot, most) if bot else person for bot in bots]
    table = await call.hall.resume(Seating.resuming(game, seats, contest), game, call.caller)
    return {"table": table, "seat": bots.index(None), "token": token}
