"""The templates that the browser needs: the engine's, the tables' and the client's own."""

import functools
from pathlib import Path
from typing import Annotated

from pydantic_core import to_json

from zoocafe.api.routing import Call, File, Routes
from zoocafe.engine.definition import GAMES
from zoocafe.tables.wire.answers import Words
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import LANGUAGES, quoted, read_words, words_of

WEB = Path(__file__).parent.with_name("web")
LAZY_PAGES = ("workshop", "scorepad", "puzzles")
"""Words whose keys begin with one of these are left out until that page asks for them."""
_NOT_FOR_BROWSERS = ("cli.", "server.start.", "print.")
_ON_SITE, _SITE_ONLY = ".on_site", ("site.", "server.site.")

routes = Routes()


@routes.add("GET", "words/{language}")
@routes.add("GET", "words/{language}/{page}")
async def give_words(_: Call, language: str, page: str | None = None) -> Annotated[File, Words]:
    if language not in LANGUAGES or page not in (None, *LAZY_PAGES):
        raise Refusal(404, "no_route", got=quoted(f"/api/words/{language}/{page or ''}"))
    return File(words_json(language, page), fixed=True)


@functools.cache
def words_json(language: str, page: str | None, on_site: bool = False) -> bytes:
    common = {k: v for k, v in words_of(language).items() if not k.startswith(_NOT_FOR_BROWSERS)}
    games = {name: _in_language(game.words, language) for name, game in GAMES.items()}
    for name, definition in GAMES.items():
        for tool in filter(None, map(definition.tool_words, ("commentary", "causes", "puzzles"))):
            games[name] |= _in_language(tool, language)
    for path in sorted(WEB.rglob("words.toml")):
        game = next((name for name in games if path.is_relative_to(WEB / "games" / name)), "")
        games.get(game, common).update(_in_language(path, language))
    games = {name: _for_page(texts, page) for name, texts in games.items()}
    return to_json(Words(common=_for_page(_for_host(common, on_site), page), games=games))


def _for_host(texts: dict[str, str], on_site: bool) -> dict[str, str]:
    """On the static site, `KEY.on_site` takes the place of `KEY`. A server needs none of that."""
    usual = {key: text for key, text in texts.items() if not key.endswith(_ON_SITE)}
    if not on_site:
        return {key: text for key, text in usual.items() if not key.startswith(_SITE_ONLY)}
    return usual | {key.removesuffix(_ON_SITE): texts[key] for key in texts if key not in usual}


def _for_page(texts: dict[str, str], page: str | None) -> dict[str, str]:
    if page:
        return {key: text for key, text in texts.items() if key.partition(".")[0] == page}
    return {key: text for key, text in texts.items() if key.partition(".")[0] not in LAZY_PAGES}


def _in_language(path: Path, language: str) -> dict[str, str]:
    return {key: texts[language] for key, texts in read_words(path).items()}
