"""Putting a site together, and writing it over no file but an earlier site's."""

import gzip
import html
import json
from collections.abc import Callable
from pathlib import Path

from pydantic_core import to_json

from zoocafe.api.general import catalogue
from zoocafe.api.routes import ROUTES  # noqa: F401  (each part adds its words as it is imported)
from zoocafe.api.words import LAZY_PAGES, WEB, words_json
from zoocafe.site.archives import Files, files_under, matches, sha256
from zoocafe.site.bundles import engine_files, licences
from zoocafe.text import files
from zoocafe.text.messages import LANGUAGES, Problem, add_words

add_words(__file__)

_LIST = ".zoocafe-site"
"""Marks a folder as a built site, and names the files that the build wrote."""
_SERVICE_WORKER = "service-worker.js"
_NOT_KEPT_OFFLINE = ("engine/*.bin", "site/icons/*")
_FIRST_SCRIPT = '<script type="module"'
_HEAD = """<meta name="zoocafe-site" content="{version}" data-server="{server}">
    <script>{retry}</script>
    <link rel="manifest" href="site/app.webmanifest">
    <link rel="apple-touch-icon" href="site/icons/180.png">
    <link rel="stylesheet" href="site/site.css">
    <script type="module" src="site/start.js"></script>
    <script type="module" src="site/page.js"></script>
    """


def build_site(out: Path, server: str = "", begin: Callable[[], object] = bool) -> None:
    """`server` is the address of a zoocafe server, for friends. `begin` announces the long wait."""
    with files.naming(out):
        earlier = _earlier_files(out)
    begin()
    site = versioned(client_files() | engine_files(), server) | {"licences.txt": licences()}
    with files.naming(out):
        write_site(out, site, earlier)


def client_files() -> Files:
    """The client as a server has it, and the answers that are the same for everyone."""
    site = {p: c for p, c in files_under(WEB).items() if not matches(p, "*.toml", "*.d.ts")}
    site["api/games.json"] = to_json(catalogue(ready=True, invite_base=None))
    for language in LANGUAGES:
        for page in (None, *LAZY_PAGES):
            path = f"{language}/{page}" if page else language
            site[f"api/words/{path}.json"] = words_json(language, page, on_site=True)
    return site


def versioned(parts: Files, server: str) -> Files:
    """Name this version in its page, and give it the service worker that keeps it whole.

    That worker takes the client as one compressed file, which it checks against a hash.
    """
    site = dict(sorted(parts.items()))
    version = sha256(to_json([server, {path: sha256(c) for path, c in site.items()}]))[:16]
    worker = site.pop(f"site/{_SERVICE_WORKER}")
    retry = site.pop("site/retry.js").decode()
    head = _HEAD.format(version=version, server=html.escape(server), retry=retry)
    page = site["index.html"].decode().replace(_FIRST_SCRIPT, head + _FIRST_SCRIPT, 1)
    site["index.html"] = page.encode()
    site["site/version.json"] = to_json(version)

    kept = {path: c for path, c in site.items() if not matches(path, *_NOT_KEPT_OFFLINE)}
    client = f"engine/client-{version}.bin"
    site[client] = gzip.compress(b"".join(kept.values()), mtime=0)
    facts = {
        "version": version,
        "client": client,
        "sizes": {path: len(content) for path, content in kept.items()},
        "hashes": {path: sha256(c) for path, c in site.items() if matches(path, "engine/*.bin")},
        "bundles": json.loads(site["engine/bundles.json"]),
    }
    return site | {_SERVICE_WORKER: b"self.site = %b;\n\n%b" % (to_json(facts), worker)}


def write_site(out: Path, site: Files, earlier: set[str]) -> None:
    """The service worker comes last, so that no browser hears of a version that is half there."""
    files.write_text(out / _LIST, "\n".join(sorted(earlier | site.keys())))
    for path in sorted(site, key=lambda path: path == _SERVICE_WORKER):
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_bytes(site[path])
    for path in earlier - site.keys():
        (out / path).unlink()
    files.write_text(out / _LIST, "\n".join(sorted(site)))


def _earlier_files(out: Path) -> set[str]:
    """What an earlier build left there. Hidden files, such as a repository's, are no obstacle."""
    if (out / _LIST).is_file():
        there = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
        return there & set((out / _LIST).read_text("utf-8", "replace").splitlines())
    if out.exists() and (out.is_file() or any(p.name[0] != "." for p in out.iterdir())):
        raise Problem("cli.site.in_the_way")
    return set()
