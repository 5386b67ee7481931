"""Running the lab for the workshop."""

from fastapi import APIRouter, Request, Response

from zoocafe.api.workshop import check_language
from zoocafe.engine.definition import find_game
from zoocafe.server.http.requests import caller_of, charge_heavily, hall_of, lab_of, read
from zoocafe.server.http.responses import answer, whole_page
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import NewLabRun
from zoocafe.text.messages import LANGUAGES

router = APIRouter()


@router.post("/api/lab")
async def start_run(request: Request) -> Response:
    if not lab_of(request).allows(caller_of(request)):
        raise Refusal(403, "lab.off")
    charge_heavily(request)
    asked = await read(request, NewLabRun)
    game = find_game(asked.game)
    game.check_players(asked.players)
    asked.game, asked.options = game.name, game.options.read(asked.options).to_dict()
    if asked.against is not None:
        asked.against = game.options.read(asked.against).to_dict()
    lab, caller = lab_of(request), caller_of(request)
    run = await hall_of(request).engines.in_background(lab.start, asked, caller)
    return answer({"run": run})


@router.get("/api/lab/{run}")
async def look_at_run(request: Request, run: str) -> Response:
    return answer(await hall_of(request).engines.in_background(lab_of(request).standing, run))


@router.delete("/api/lab/{run}")
async def cancel_run(request: Request, run: str) -> Response:
    await hall_of(request).engines.in_background(lab_of(request).cancel, run)
    return await look_at_run(request, run)


@router.get("/api/lab/{run}/report")
async def read_report(request: Request, run: str, lang: str = LANGUAGES[0]) -> Response:
    lab, language = lab_of(request), check_language(lang)
    page = await hall_of(request).engines.in_background(lab.report, run, language)
    return whole_page(page, request)
