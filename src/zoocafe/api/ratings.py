"""Rating a game that was played under a designer's rules, and reading those ratings."""

from typing import cast

from zoocafe.api import tables
from zoocafe.api.routing import Call, Routes
from zoocafe.engine.game import Game
from zoocafe.formats.record_notes import Rating, ratings_in
from zoocafe.formats.records import from_record
from zoocafe.tables.ratings import inbox_of, to_keep
from zoocafe.tables.seating.states import Stage
from zoocafe.tables.wire import answers, requests
from zoocafe.tables.wire.refusals import Refusal

routes = Routes()


@routes.add("PUT", "tables/{table}/rating", heavy=True)
async def rate_game(call: Call, table: str, sent: requests.NewRating) -> None:
    seating = (await call.visit(table)).seating
    rating = Rating(seating.own_seat(call.key), sent.stars, sent.note)
    if seating.settings.inbox is None:
        raise Refusal(403, "rating.unasked")
    if seating.stage is not Stage.OVER:
        raise Refusal(409, "not_over")
    record = await tables.record(call, table)
    kept = await call.errand(lambda: to_keep(from_record(record), [rating]))
    await call.hall.inboxes.post(seating.settings.inbox, kept, call.caller)


@routes.add("GET", "ratings/inbox")
async def name_inbox(call: Call) -> answers.Inbox:
    return {"inbox": inbox_of(call.key)}


@routes.add("GET", "ratings", heavy=True)
async def list_ratings(call: Call) -> answers.Ratings:
    kept = await call.hall.inboxes.read(inbox_of(call.key))
    return {"ratings": [cast(answers.KeptRating, each.model_dump()) for each in kept]}


@routes.add("POST", "ratings", heavy=True)
async def add_ratings(call: Call, recorded: Game) -> None:
    """Those in a record, as a player's link brings them."""
    inbox = inbox_of(call.key)
    if not (ratings := ratings_in(recorded)):
        raise Refusal(422, "rating.none")
    await call.hall.inboxes.post(inbox, await call.errand(to_keep, recorded, ratings), call.caller)


@routes.add("DELETE", "ratings/{rating}")
async def remove_rating(call: Call, rating: str) -> None:
    await call.hall.inboxes.remove(inbox_of(call.key), rating)
