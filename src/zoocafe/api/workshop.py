"""Rules as files and on paper. Options come in the query, so that each answer is a plain link."""

from importlib.util import find_spec

from zoocafe.api.routing import Call, File, Routes, RulesFile
from zoocafe.engine.definition import GAMES, GameDefinition, find_game
from zoocafe.engine.options import Options
from zoocafe.formats.rules_file import parse_any_rules, rules_text
from zoocafe.printing.paper import read_paper
from zoocafe.tables.wire.answers import Offers, Rules
from zoocafe.text import files
from zoocafe.text.folding import suggestion
from zoocafe.text.messages import LANGUAGES, Problem, quoted

routes = Routes()


@routes.add("GET", "workshop")
async def list_tools(call: Call) -> Offers:
    return {
        "lab": call.services.lab.allows(call.caller),
        "learn": all(map(find_spec, ("jax", "optax"))),
        "print": [name for name, game in GAMES.items() if game.tool("printout")],
    }


@routes.add("POST", "rules/{game}", heavy=True)
async def open_rules(call: Call, game: str, file: RulesFile) -> Rules:
    named, options = await call.errand(_parse, file, find_game(game))
    return {"game": named.name, "options": options.to_dict()}


def _parse(data: bytes, expected: GameDefinition) -> tuple[GameDefinition, Options]:
    if len(text := files.decode(data)) > files.MAX_RULES_CHARACTERS:
        raise Problem("file.large", limit=f"{files.MAX_RULES_CHARACTERS:,}")
    return parse_any_rules(text, expected, or_another=True)


@routes.add("GET", "rules/{game}")
async def save_rules(_: Call, game: str, options: str = "{}", lang: str = LANGUAGES[0]) -> File:
    definition = find_game(game)
    text = rules_text(definition, _options_in(options, definition), check_language(lang))
    return File(text.encode(), "application/toml")


@routes.add("GET", "print/{game}", heavy=True)
async def print_sheets(
    call: Call,
    game: str,
    options: str = "{}",
    paper: str = "a4",
    lang: str = LANGUAGES[0],
    backs: bool = True,
) -> File:
    from zoocafe.printing.sheets import PRINT_SCRIPT, render_sheets  # Jinja is slow to import.

    definition, size, language = find_game(game), read_paper(paper), check_language(lang)
    rules = _options_in(options, definition)
    page = await call.errand(lambda: render_sheets(definition, rules, size, language, backs=backs))
    return File(page.encode(), "text/html", PRINT_SCRIPT)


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
