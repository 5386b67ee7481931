"""Running the lab for the workshop."""

from zoocafe.api.routing import Call, File, Routes
from zoocafe.api.workshop import check_language
from zoocafe.engine.definition import find_game
from zoocafe.tables.wire.answers import LabRun, LabStarted
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import NewLabRun
from zoocafe.text.messages import LANGUAGES

routes = Routes()


@routes.add("POST", "lab", heavy=True)
async def start_run(call: Call, asked: NewLabRun) -> LabStarted:
    if not call.services.lab.allows(call.caller):
        raise Refusal(403, "lab.off")
    game = find_game(asked.game)
    game.check_players(asked.players)
    asked.game, asked.options = game.name, game.options.read(asked.options).to_dict()
    if asked.against is not None:
        asked.against = game.options.read(asked.against).to_dict()
    return {"run": await call.errand(call.services.lab.start, asked, call.caller)}


@routes.add("GET", "lab/{run}")
async def look_at_run(call: Call, run: str) -> LabRun:
    return await call.errand(call.services.lab.standing, run)


@routes.add("DELETE", "lab/{run}")
async def cancel_run(call: Call, run: str) -> LabRun:
    await call.errand(call.services.lab.cancel, run)
    return await look_at_run(call, run)


@routes.add("GET", "lab/{run}/report")
async def read_report(call: Call, run: str, lang: str = LANGUAGES[0]) -> File:
    return File(await call.errand(call.services.lab.report, run, check_language(lang)), "text/html")
