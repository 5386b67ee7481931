"""The client's files and words: compressed once, and checked by the browser on every load."""

import functools
import gzip
import hashlib
import re
from pathlib import Path
from typing import NamedTuple, Self

import orjson
from fastapi import Request, Response

from zoocafe.engine.definition import GAMES
from zoocafe.server.http.responses import GZIPPED, takes_gzip
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import LANGUAGES, quoted, read_words, words_of

WEB = Path(__file__).parents[2] / "web"
# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_PLAIN_PATH = re.compile(r"([\w-]+/)*[\w-]+\.\w+", re.ASCII)
_NOT_FOR_BROWSERS = ("cli.", "server.start.", "print.")
_LAZY_PAGES = ("workshop",)
"""Words whose keys begin with one of these are left out until that page asks for them."""


class Asset(NamedTuple):
    plain: bytes
    zipped: bytes
    tag: str
    media_type: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> Self:
        tag = hashlib.sha256(content).hexdigest()[:20]
        return cls(content, gzip.compress(content, mtime=0), f'"{tag}"', media_type)

    def sent_to(self, request: Request) -> Response:
        headers = {"etag": f"W/{self.tag}", "cache-control": "no-cache"}
        if self.tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        if takes_gzip(request):
            return Response(self.zipped, 200, headers | GZIPPED, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


def client_file(name: str) -> Asset:
    path = WEB / (name or "index.html")
    try:
        if path.suffix in _TYPES and (not name or _PLAIN_PATH.fullmatch(name)):
            return _read(path, path.stat().st_mtime_ns)
    except OSError:
        pass
    raise Refusal(404, "no_route", got=quoted(f"/{name}"))


@functools.lru_cache(512)
def _read(path: Path, _changed: int) -> Asset:
    return Asset.of(path.read_bytes(), _TYPES[path.suffix])


@functools.cache
def words(language: str, page: str | None = None) -> Asset:
    """The engine's, the server's and the client's templates: common ones, and each game's."""
    if language not in LANGUAGES or page not in (None, *_LAZY_PAGES):
        raise Refusal(404, "no_route", got=quoted(f"/api/words/{language}/{page or ''}"))
    common = {k: v for k, v in words_of(language).items() if not k.startswith(_NOT_FOR_BROWSERS)}
    games = {name: _in_language(game.words, language) for name, game in GAMES.items()}
    for name, definition in GAMES.items():
        if commentary := definition.tool_words("commentary"):
            games[name] |= _in_language(commentary, language)
    for path in sorted(WEB.rglob("words.toml")):
        game = next((name for name in games if path.is_relative_to(WEB / "games" / name)), "")
        games.get(game, common).update(_in_language(path, language))
    games = {name: _for_page(texts, page) for name, texts in games.items()}
    everything = {"common": _for_page(common, page), "games": games}
    return Asset.of(orjson.dumps(everything), "application/json")


def _for_page(texts: dict[str, str], page: str | None) -> dict[str, str]:
    if page:
        return {key: text for key, text in texts.items() if key.partition(".")[0] == page}
    return {key: text for key, text in texts.items() if key.partition(".")[0] not in _LAZY_PAGES}


def _in_language(path: Path, language: str) -> dict[str, str]:
    return {key: texts[language] for key, texts in read_words(path).items()}
