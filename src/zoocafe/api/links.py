"""Making and opening the links that carry rules or a game. Nothing is stored."""

from zoocafe.api.contests import rival_in
from zoocafe.api.records import bots_in
from zoocafe.api.routing import Call, Routes
from zoocafe.engine.definition import find_game
from zoocafe.engine.game import Game
from zoocafe.formats import links
from zoocafe.formats.record_notes import names_in, ratings_in
from zoocafe.tables.documents import rival_of
from zoocafe.tables.wire.answers import Carried, LinkMade, Rating
from zoocafe.tables.wire.requests import LinkCode, RulesToLink

routes = Routes()


@routes.add("POST", "links/rules")
async def link_rules(_: Call, sent: RulesToLink) -> LinkMade:
    game = find_game(sent.game)
    return {"code": links.rules_link(game, game.options.read(sent.options), sent.inbox)}


@routes.add("POST", "links/game", heavy=True)
async def link_game(call: Call, recorded: Game) -> LinkMade:
    return {"code": await call.errand(links.game_link, recorded)}


@routes.add("POST", "links/open", heavy=True)
async def open_link(call: Call, sent: LinkCode) -> Carried:
    link = await call.errand(links.open_link, sent.code)
    carried = Carried(kind=link.kind, game=link.game.name, options=link.options.to_dict())
    if link.kind == "rules":
        if link.inbox:
            carried["inbox"] = link.inbox
        return carried
    await call.hall.workers.wait_for(link.game.name)
    played = await call.errand(links.game_of, link)
    if link.kind == "challenge":  # The sender's play stays unseen until the friend has played.
        carried["rival"], carried["bots"] = rival_of(rival_in(played)), bots_in(played)
    else:
        carried["record"] = played.to_record()
        if ratings := ratings_in(played):
            names = names_in(played) or [""] * played.players
            carried["ratings"] = [
                Rating(seat=seat, name=names[seat], stars=stars, note=note)
                for seat, stars, note in ratings
            ]
    return carried
