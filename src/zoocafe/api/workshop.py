"""Rules as files and on paper. Options come in the query, so that each answer is a plain link."""

import base64
import hashlib
from importlib.util import find_spec

from fastapi import APIRouter, Request, Response

from zoocafe.engine.definition import GAMES, GameDefinition, find_game
from zoocafe.engine.options import Options
from zoocafe.formats.rules_file import parse_any_rules, rules_text
from zoocafe.printing.paper import read_paper
from zoocafe.printing.sheets import PRINT_SCRIPT, render_sheets
from zoocafe.server.http.requests import caller_of, charge_heavily, hall_of, lab_of, read_bytes
from zoocafe.server.http.responses import answer, whole_page
from zoocafe.text import files
from zoocafe.text.folding import suggestion
from zoocafe.text.messages import LANGUAGES, Problem, quoted

_MOST_RULES_BYTES = 4 * (files.MAX_RULES_CHARACTERS + 1)  # In UTF-32, with its mark.
_SCRIPT_HASH = base64.b64encode(hashlib.sha256(PRINT_SCRIPT.encode()).digest()).decode()

router = APIRouter()


@router.get("/api/workshop")
async def offers(request: Request) -> Response:
    return answer(
        {
            "lab": lab_of(request).allows(caller_of(request)),
            "learn": all(map(find_spec, ("jax", "optax"))),
            "print": [name for name, game in GAMES.items() if game.tool("printout")],
        }
    )


@router.post("/api/rules/{game}")
async def open_rules(request: Request, game: str) -> Response:
    charge_heavily(request)
    data = await read_bytes(request, _MOST_RULES_BYTES)
    named, options = await hall_of(request).engines.in_background(_parse, data, find_game(game))
    return answer({"game": named.name, "options": options.to_dict()})


def _parse(data: bytes, expected: GameDefinition) -> tuple[GameDefinition, Options]:
    if len(text := files.decode(data)) > files.MAX_RULES_CHARACTERS:
        raise Problem("file.large", limit=f"{files.MAX_RULES_CHARACTERS:,}")
    return parse_any_rules(text, expected, or_another=True)


@router.get("/api/rules/{game}")
async def save_rules(game: str, options: str = "{}", lang: str = LANGUAGES[0]) -> Response:
    definition = find_game(game)
    text = rules_text(definition, _options_in(options, definition), check_language(lang))
    return Response(text, media_type="application/toml")


@router.get("/api/print/{game}")
async def print_sheets(
    request: Request,
    game: str,
    options: str = "{}",
    paper: str = "a4",
    lang: str = LANGUAGES[0],
    backs: bool = True,
) -> Response:
    charge_heavily(request)
    definition, size, language = find_game(game), read_paper(paper), check_language(lang)
    rules = _options_in(options, definition)
    page = await hall_of(request).engines.in_background(
        lambda: render_sheets(definition, rules, size, language, backs=backs)
    )
    return whole_page(page.encode(), request, script=f"'sha256-{_SCRIPT_HASH}'")


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        problem = Problem("bad.value.word", got=quoted(lang), hint=suggestion(lang, LANGUAGES))
        raise problem.within("at.option", option="lang")
    return lang


def _options_in(query: str, game: GameDefinition) -> Options:
    try:
        _, given = next(files.json_values([query]))
    except Problem as problem:
        raise problem.within("at.option", option="options") from None
    return game.options.read(given)
