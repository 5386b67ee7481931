"""The static site as an installed app: its first visit, offline, updates, tabs and troubles."""

import io
import json
from urllib.parse import urljoin

import pytest
from hosting import SUB_PATH
from people import SHORT, button, document_of, table_of, tokens_of
from PIL import Image
from playwright.sync_api import expect
from screens import check_screen, play_to_the_end, sit_down, step, wait_for
from zoo_driver import make_move

import zoocafe
from zoocafe.site.archives import matches
from zoocafe.site.build import client_files, versioned

pytestmark = pytest.mark.slow

SOLO = ["open", "novice", "novice"]
STORED_MOVES = """async (table) => {
    const { readTable } = await import("./site/database.js");
    return JSON.parse(await readTable(table)).moves.map(([move]) => move);
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((wake) => setTimeout(wake, 50));
    return Boolean(registration.waiting);
}"""


def play_now(page, game="zoo"):
    button(page.locator(f"[data-game={game}]"), "Play now").click()


def wait_until_installed(page):
    page.wait_for_function("navigator.serviceWorker.controller")


def hand_of(page):
    wait_for(page, "deciding")
    return page.locator(".hand").aria_snapshot()


def with_script(site, path, script):
    return site.files | {path: script.encode() + b"\n" + site.files[path]}


def next_version(files, server=""):
    """The same engine, with a client whose first and late scripts both say that they are new."""
    parts = client_files() | {
        path: content
        for path, content in files.items()
        if matches(path, "engine/*") and not matches(path, "engine/client-*")
    }
    for name, path in {"main": "app/main.js", "replay": "app/replay/replay.js"}.items():
        parts[path] += f"\n(window.renewed ??= []).push('{name}');".encode()
    return versioned(parts, server)


def test_a_page_that_lost_a_script_tries_again_by_itself(site, new_page):
    page = new_page("phone", failing_requests=True)
    site.cut = "app/router.js"
    page.goto(site.url)
    expect(page.get_by_text("Trying to connect…")).to_be_visible()
    site.cut = ""
    expect(page.locator("[data-game=zoo]")).to_be_visible()


def test_a_first_visit_reads_the_rules_meanwhile_and_retries_a_failed_download(site, new_page):
    page = new_page("phone", failing_requests=True)
    site.cut = "engine/python-*"
    site.may_cut.clear()
    page.goto(site.url)
    news = page.locator(".engine-news")
    expect(news).to_contain_text("Downloading the games…")
    bundles = json.loads(site.files["engine/bundles.json"]).values()
    total = sum(bundle["bytes"] for bundle in bundles if not bundle["late"])
    expect(news).to_contain_text(f"of {total / 1e6:.1f} MB")
    page.evaluate("location.hash = '#/rules/zoo'")
    expect(page.locator(".rules")).to_contain_text("trump")

    site.may_cut.set()
    expect(news).to_contain_text("The download didn’t finish")
    check_screen(page)
    page.go_back()
    site.cut, site.sent = "", []
    button(news, "Try again").click()
    play_now(page)
    wait_for(page, "deciding")
    expect(news).to_be_empty()
    assert not [path for path in site.sent if path.startswith("engine/runtime-")]


def test_it_installs_and_a_killed_tab_goes_on_offline(site, new_page):
    page = new_page("phone", failing_requests=True)
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true }")
    table = sit_down(page, site, "zoo", ["open", "search", "learned"], options=SHORT["zoo"])
    for _ in range(2):
        step(page, make_move)
    hand = hand_of(page)
    assert page.evaluate("window.asked")
    wait_until_installed(page)
    session = page.context.new_cdp_session(page)
    found = session.send("Page.getAppManifest")
    assert not found["errors"]
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == site.url
    for icon in json.loads(found["data"])["icons"]:
        path = urljoin(found["url"], icon["src"]).partition(SUB_PATH)[2]
        assert "{}x{}".format(*Image.open(io.BytesIO(site.files[path])).size) == icon["sizes"]

    page.close()
    site.cut = "*"
    page = page.context.new_page()
    page.goto(site.url)
    page.locator(".resume a").click()
    assert (table_of(page), hand_of(page)) == (table, hand)
    button(page, "Hint").click()
    button(page.locator(".advice.good"), "Choose").click()
    play_to_the_end(page, make_move)
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("slider")).to_be_visible()


def test_starts_from_one_snapshot_deal_differently_and_a_spoilt_one_is_replaced(site, new_page):
    page, hands = new_page(failing_requests=True), set()
    spoil = """async (root) => {
        const cache = await caches.open(`zoocafe ${root} engine`);
        const key = (await cache.keys()).find(({ url }) => url.endsWith(".snapshot"));
        const { headers } = await cache.match(key);
        await cache.put(key, new Response(new Uint8Array(64), { headers }));
    }"""
    for visit in range(4):
        page.goto(site.url)
        play_now(page)
        hands.add(hand_of(page))
        wait_until_installed(page)
        if visit == 2:
            page.evaluate(spoil, site.url)
    assert len(hands) == 4


def test_a_new_version_comes_whole_and_between_games(site, new_page):
    page = new_page(failing_requests=True)
    table = sit_down(page, site, "zoo", SOLO, options=SHORT["zoo"])
    step(page, make_move)
    wait_until_installed(page)
    newer = next_version(site.files, server="https://games.example/zoocafe/")
    [client] = (path for path in newer if path.startswith("engine/client-"))

    site.files = newer | {client: newer[client][:-100]}  # The host is half-way through an upload.
    assert not page.evaluate(UPDATE)
    site.files = newer
    assert page.evaluate(UPDATE)
    other = page.context.new_page()
    other.goto(site.url)
    button(other, "Update").click()
    expect(other.locator(".toast")).to_contain_text("open in another tab")
    other.close()

    page.reload()
    play_to_the_end(page, make_move)
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("slider")).to_be_visible()
    assert page.evaluate("window.renewed") is None

    site.cut = "*"
    page.goto(f"{site.url}#/")
    with page.expect_navigation():
        button(page, "Update").click()
    button(page.locator("[data-game=zoo]"), "With friends").click()
    link = page.get_by_role("link", name="Go to that server")
    expect(link).to_have_attribute("href", "https://games.example/zoocafe/")
    page.goto(f"{site.url}#/replay/{table}")
    expect(page.get_by_role("slider")).to_be_visible()
    assert page.evaluate("window.renewed") == ["main", "replay"]
    assert len(page.evaluate("caches.keys()")) == 2  # This version's client, and the engine.


def test_two_tabs_on_one_game_lose_and_double_nothing(site, new_page):
    first = new_page()
    table = sit_down(first, site, "zoo", SOLO, options=SHORT["zoo"])
    step(first, make_move)
    second = first.context.new_page()
    second.goto(first.url)
    assert hand_of(first) == hand_of(second)

    # Both send a move for one decision at the same moment, with different cards if they can.
    [token] = tokens_of(first)
    document = document_of(site, table, token)
    race = """async ([table, token, body, when]) => {
        const { call } = await import("./app/api.js");
        window.raced = new Promise((go) => setTimeout(go, when - Date.now()))
            .then(() => call("POST", `tables/${table}/moves`, { token, body }))
            .then(() => body.move, () => null);
    }"""
    when = first.evaluate("Date.now() + 1000")
    for page, place in ((first, 0), (second, -1)):
        body = {"move": document["legal_moves"][place], "decision": document["decision"]}
        page.evaluate(race, [table, token, body, when])
    [accepted] = {page.evaluate("raced") for page in (first, second)} - {None}
    assert first.evaluate(STORED_MOVES, table).count(f"0 {accepted}") == 1

    tabs, made = [first, second], document["decision"]
    while not (document := document_of(site, table, token))["result"]:
        if (document["decision"] or 0) > made:
            tabs.reverse()
            made = document["decision"]
            tabs[0].locator(f"[data-decision='0:{made}']").wait_for()
            step(tabs[0], make_move)
        first.wait_for_timeout(50)
    for page in tabs:
        play_to_the_end(page, make_move)
    assert first.inner_text(".podium") == second.inner_text(".podium")
    record = site.api.get(f"tables/{table}/record").json()
    assert record["moves"] == second.evaluate(STORED_MOVES, table)
    assert zoocafe.load(record).result


def test_a_full_device_says_so_and_shows_no_move_that_it_could_not_store(site, new_page):
    page = new_page("phone", failing_requests=True)
    session, origin = page.context.new_cdp_session(page), site.url.removesuffix(SUB_PATH)
    page.goto(f"{site.url}site/version.json")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.goto(site.url)
    play_now(page)
    expect(page.locator(".engine-news")).to_contain_text("no room to save")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    play_now(page)
    step(page, make_move)
    hand, table = hand_of(page), table_of(page)
    stored = page.evaluate(STORED_MOVES, table)

    # Chromium would take half a minute to notice a new quota.
    page.workers[0].evaluate(
        "void (IDBObjectStore.prototype.put = () => {"
        " throw new DOMException('', 'QuotaExceededError') })"
    )
    make_move(page)
    expect(page.locator(".status")).to_contain_text("no room to save")
    assert page.evaluate(STORED_MOVES, table) == stored
    expect(page.locator(".hand-card")).to_have_count(12)
    page.reload()
    assert hand_of(page) == hand
    step(page, make_move)
    assert hand_of(page) != hand


@pytest.mark.parametrize(
    ("sabotage", "said"),
    [
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError') };", "won’t let"),
        ("indexedDB.open('zoocafe', 99);", "saved by a newer version"),
        ("delete self.WebAssembly; console.error = () => {};", "can’t start in this browser"),
    ],
    ids=["blocked", "newer", "no WebAssembly"],
)
def test_an_engine_that_cannot_start_says_why_on_every_screen(site, new_page, sabotage, said):
    page = new_page("phone")
    site.files = with_script(site, "site/worker.js", sabotage)
    page.goto(site.url)
    expect(page.locator(".engine-news")).to_contain_text(said)
    for path in ("learn/zoo", "table/abc"):
        page.goto(f"{site.url}#/{path}")
        expect(page.locator(".notice.trouble")).to_contain_text(said)
        page.get_by_role("link", name="Home").click()


def test_an_engine_that_hangs_is_given_up(site, new_page):
    page = new_page("phone")
    site.files = with_script(site, "site/worker.js", "await new Promise(() => {});")
    page.clock.install()
    page.goto(f"{site.url}#/table/abc")
    expect(page.locator(".engine-news")).to_contain_text("Getting the games ready…")
    page.clock.fast_forward("03:00")
    expect(page.locator(".notice.trouble")).to_contain_text("can’t start in this browser")


def test_with_friends_says_what_it_needs_and_offers_this_device(site, new_page):
    page = new_page("phone")
    page.goto(site.url)
    button(page.locator("[data-game=cafe]"), "With friends").click()
    expect(page.get_by_role("dialog")).to_contain_text("needs a zoocafe server")
    check_screen(page)
    button(page, "Share this device instead").click()
    expect(page.get_by_label("Seat 2")).to_be_visible()
