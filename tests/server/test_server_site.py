"""The client's files and words, and what is served while the engine compiles."""

import os
import re
import threading
import time

import pytest
import segno
from server_harness import PATIENCE, REPOSITORY, hear, refusal, until

from zoocafe.server.http import assets
from zoocafe.server.workers import threads
from zoocafe.server.workers.searches import BotThreads
from zoocafe.text.messages import LANGUAGES, read_words, words_of


def test_the_page_comes_with_a_strict_policy(site):
    page = site.http.get("")
    policy = page.headers["content-security-policy"]
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    assert site.http.get("nothing").headers["x-content-type-options"] == "nosniff"
    assert site.table().ask("GET").headers["cache-control"] == "no-store"


def test_files_are_compressed_and_never_stale(site, monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "WEB", tmp_path)
    (script := tmp_path / "main.js").write_text("old();" * 100)
    first = site.http.get("main.js")
    assert first.headers["content-type"] == "text/javascript; charset=utf-8"
    assert (first.headers["content-encoding"], first.headers["cache-control"]) == (
        "gzip",
        "no-cache",
    )
    assert site.http.get("main.js", headers={"accept-encoding": ""}).content == first.content
    cached = {"if-none-match": first.headers["etag"]}
    assert site.http.get("main.js", headers=cached).status_code == 304
    script.write_text("new();" * 100)
    os.utime(script, (1, 1))  # An installer may set any date.
    assert site.http.get("main.js", headers=cached).text.startswith("new")


@pytest.mark.parametrize(
    "path",
    [
        "%2e%2e/web/art/logo.svg",
        "art%5clogo.svg",
        "art",
        "art/",
        "kit/words.toml",
        "x" * 300 + ".js",
    ],
)
def test_only_the_clients_own_files_are_served(site, path):
    assert refusal(site.http.get(path)) == (404, "no_route")


def test_words_gather_the_engines_the_servers_and_the_clients(site):
    english, japanese = (site.http.get(f"api/words/{language}").json() for language in LANGUAGES)
    assert english["common"].keys() == japanese["common"].keys()
    groups = {key.partition(".")[0] for key in english["common"]}
    assert groups >= {"illegal", "server", "ui"}
    assert "cli" not in groups
    assert japanese["games"]["zoo"]["title"] == "ズー・ストック"
    assert english["games"]["zoo"]["ui.tagline"] != english["games"]["cafe"]["ui.tagline"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_words(language):
    source = "".join(path.read_text("utf-8") for path in REPOSITORY.glob("src/**/*.py"))
    keys = re.findall(r'(?:Refusal\(\s*\d+,\s*"|Problem\(\s*"server\.)([\w.]+)"', source)
    assert len(keys) > 40
    on_site = read_words(REPOSITORY / "src/zoocafe/site/words.toml").keys()
    assert {f"server.{key}" for key in keys} <= words_of(language).keys() | on_site


def test_the_catalogue_describes_each_games_options(site):
    catalogue = site.http.get("api/games").json()
    assert (catalogue["ready"], catalogue["invite_base"]) == (True, None)
    for name, game in catalogue["games"].items():
        assert game["defaults"].keys() == game["options"]["properties"].keys()
        seats = ["open", *catalogue["bots"]][: game["players"][-1]]
        assert site.table(name, seats, 0, options=game["defaults"]).look()["status"] == "lobby"


def test_a_qr_path_covers_exactly_the_dark_squares(site):
    text = "http://192.168.1.5:8642/#/table/0123456789abcdef01234567"
    drawn = site.http.post("api/qr", json={"text": text}).json()
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\3z", drawn["path"])]
    rows = list(segno.make_qr(text, error="m").matrix_iter())
    dark = {(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square}
    assert {(x + step, y) for x, y, width in runs for step in range(width)} == dark
    assert drawn["size"] == len(rows)


def test_the_page_and_a_table_come_at_once_while_the_engine_compiles(new_site, monkeypatch):
    compiled, exercise = threading.Event(), threads.exercise
    monkeypatch.setattr(threads, "exercise", lambda *a: (compiled.wait(PATIENCE), exercise(*a)))
    site = new_site(ready=False)
    assert refusal(site.http.get("healthz")) == (503, "preparing")
    assert site.http.get("").is_success
    assert not site.http.get("api/games").json()["ready"]
    table = site.table("cafe", ["open", "novice", "novice"])
    with table.socket(0) as listener:
        assert hear(listener)["status"] == "preparing"
        compiled.set()
        assert hear(listener, lambda seen: seen["status"] == "playing")["view"]["mine"]["hand"]


def test_a_network_is_waited_for_while_it_compiles_and_not_stood_in_for(new_site, monkeypatch):
    compiled, asked, choose = threading.Event(), [], BotThreads.choose

    def exercise(game, bot, usual=threads.exercise):
        usual(game, bot) if bot == "novice" else compiled.wait(PATIENCE)

    def noted(self, name, *rest):
        asked.append((name, compiled.is_set()))
        return choose(self, "novice", *rest)

    monkeypatch.setattr(threads, "exercise", exercise)
    monkeypatch.setattr(BotThreads, "choose", noted)
    table = new_site().table("cafe", ["open", "novice", "expert"])
    until(lambda: table.look()["view"]["sealed"] == [1])
    time.sleep(0.2)
    compiled.set()
    until(lambda: table.look()["view"]["sealed"] == [1, 2])
    assert asked == [("novice", False), ("expert", True)]
