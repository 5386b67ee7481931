"""Whole games at phone size, in Chromium, Firefox and WebKit."""

import pytest
from hosting import FileHost
from people import GAMES, SHORT, document_of, move_by_api
from phone_play import play, set_settings
from phones import HEIGHT, WIDTH

pytestmark = pytest.mark.slow
# Fewer than any deal gives a seat. In a short Café for four, that may be only an opening and a bid.
FIRST_MOVES = {"zoo": 2, "cafe": 1}


def table_of(phone):
    return phone.wait_until("() => location.hash.match(/^#.table.([\\w-]+)/)?.[1]")


def join(server, table, name):
    return server.api.post(f"tables/{table}/join", json={"name": name}).json()["token"]


def open_home(phone, server, game, **settings):
    """The home page, with a short game in place of the usual one."""
    phone.open(server.url)
    phone.wait_for(f"[data-game={game}]")  # Leaving a page half loaded can log errors.
    set_settings(phone, **settings)
    phone.wait_for(f"[data-game={game}]")
    shorten = """async (game, options) => {
        const { catalogue } = await import(new URL("app/catalogue.js", location.href));
        Object.assign(catalogue.games[game].defaults, options);
    }"""
    phone.run(shorten, game, SHORT[game])


def check_fit(phone):
    assert phone.run("() => [innerWidth, innerHeight]") == [WIDTH, HEIGHT]
    assert phone.run("() => document.documentElement.scrollWidth") <= WIDTH


def test_the_driver_hears_every_kind_of_page_error(phone, tmp_path):
    faults = "console.error('logged'); Promise.reject(Error('rejected')); throw Error('thrown')"
    (page := tmp_path / "page.html").write_text(f'<button onclick="{faults}">Fail</button>')
    phone.open(page.as_uri())
    phone.click("button")
    phone.poll(lambda: len(phone.errors()) == 3, "three errors")
    assert phone.errors()[0] == "logged"
    phone.errors().clear()


@pytest.mark.parametrize("phone", ["webkit"], indirect=True)
def test_games_that_are_asked_for_together_all_arrive_whole(phone, server):
    phone.open(server.url)
    phone.wait_for("[data-game]")
    load_all = """async (games) => {
        const { loadGame } = await import("/app/catalogue.js");
        return Promise.all(games.map(async (game) => "lesson" in { ...(await loadGame(game)) }));
    }"""
    assert phone.run(load_all, GAMES * 2) == [True] * 4


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_alone(phone, server, game):
    open_home(phone, server, game, language="ja", speed="fast")
    phone.click(f"[data-game={game}] button", "すぐに遊ぶ")
    table = table_of(phone)
    assert play(phone, FIRST_MOVES[game]) == FIRST_MOVES[game]
    check_fit(phone)

    set_settings(phone, language="ja", speed="instant")
    assert play(phone) > 0
    assert document_of(server, table)["result"]["winners"]
    assert phone.wait_for("[data-key=again]")
    check_fit(phone)


# A start that can't use the snapshot stores a new one, which has no mark.
SNAPSHOT_IS_MARKED = """async (mark) => {
    const cache = await caches.open((await caches.keys()).find((name) => name.endsWith("engine")));
    const key = (await cache.keys()).find(({ url }) => url.endsWith(".snapshot"));
    if (key && mark) {
        const kept = await cache.match(key);
        const headers = [...kept.headers, ["Mark", "yes"]];
        await cache.put(key, new Response(await kept.arrayBuffer(), { headers }));
    }
    return key && (await cache.match(key)).headers.has("Mark");
}"""


def test_the_site_plays_one_game_as_it_arrives_and_the_other_offline(phone, site_files):
    with FileHost(site_files) as host:
        for game, level in zip(GAMES, ("上級", "達人"), strict=True):
            open_home(phone, host, game, language="ja", speed="instant")
            phone.click(".home-level label", level)
            phone.click(f"[data-game={game}] button", "すぐに遊ぶ")
            assert play(phone) > 0
            assert phone.wait_for("[data-key=again]")
            check_fit(phone)
            phone.wait_until("() => Boolean(navigator.serviceWorker.controller)")
            phone.wait_until(SNAPSHOT_IS_MARKED, not host.cut)
            host.cut = "*"
        phone.open(host.url)
        phone.wait_until("() => document.querySelectorAll('.game-row').length === 2")


@pytest.mark.parametrize("phone", ["webkit"], indirect=True)
def test_a_visit_that_is_left_while_it_makes_the_database_locks_nobody_out(phone, site_files):
    script, last_step = "site/database.js", b'database.createObjectStore("kept");'
    dawdle = b'postMessage(["storage", "full"]); for (let t = Date.now(); Date.now() < t + 3e3;);'
    with FileHost(site_files | {script: site_files[script].replace(last_step, dawdle)}) as host:
        phone.open(host.url)
        phone.wait_for(".engine-trouble")
        host.files = site_files
        phone.open("about:blank")
        phone.open(host.url)
        phone.click("[data-game=zoo] button")
        assert table_of(phone)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_with_friends_of_whom_one_leaves(phone, server, game):
    """The phone is first Aki's, who hosts and leaves, and then Ben's, who plays to the end."""
    open_home(phone, server, game, language="en", speed="instant")
    phone.click(f"[data-game={game}] button", "With friends")
    phone.click("dialog input[type=text]")
    phone.type("Aki")
    phone.click("dialog button", "Make a table")
    table = table_of(phone)
    tokens = {name: join(server, table, name) for name in ("Ben", "Chie", "Dan")}
    phone.click("[data-key=start].primary")
    phone.wait_for(".table-screen")

    def friends():
        for token in tokens.values():
            move_by_api(server, table, token)

    assert play(phone, FIRST_MOVES[game], friends) == FIRST_MOVES[game]
    phone.click("[aria-label='Players and settings']")
    phone.click("dialog button", "Leave the game")
    phone.click("dialog button", "Leave for good")
    phone.wait_until("() => document.body.innerText.includes('Pull up a chair')")
    assert not phone.has(".game-row")

    phone.open(f"{server.url}#/table/{table}/seat/{tokens.pop('Ben')}")
    assert play(phone, friends=friends) > 0

    document = document_of(server, table)
    assert document["result"]["winners"]
    assert SHORT[game].items() <= document["settings"]["options"].items()
    assert [seat["name"] for seat in document["seats"] if seat["left"]] == ["Aki"]
    assert {(move["seat"], move["cause"]) for move in document["autoplayed"]} == {(0, "left")}
    assert phone.wait_for("[data-key=again]")
    check_fit(phone)
