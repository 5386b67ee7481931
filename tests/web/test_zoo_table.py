"""The Zoo Stock table, played as a person plays it. A `lesson` number fixes the deal."""

from itertools import groupby, takewhile

import pytest
from hosting import on_both_transports
from playwright.sync_api import Page, expect
from screens import check_screen, play_to_the_end, press, sit_down, step, wait_for
from zoo_driver import FREE_CARDS, READY, make_move

CAN_LOCK = ".zoo-lock[aria-disabled=false]"
SHOWN = """() => [...document.querySelectorAll(".zoo-park .zoo-zoo")]
    .sort((a, b) => a.dataset.seat - b.dataset.seat)
    .map(zoo => ({
        score: Number(zoo.querySelector(".zoo-score b").textContent),
        columns: [...zoo.querySelectorAll(".zoo-pen[data-suit]")].map(pen => [
            [...pen.querySelectorAll("[data-card]")].map(card => card.dataset.card),
            pen.classList.contains("locked"),
        ]),
    }))"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
        ".zoo-zoo, .zoo-ex-species, .zoo-trump, .zoo-spot, .zoo-tile, .hand-card, .zoo-bar .button"
    )].filter(part => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    }).map(part => part.className)"""


def start(page, server, players=3, deal=421, **options):
    seats = ["open"] + ["novice"] * (players - 1)
    table = sit_down(page, server, "zoo", seats, lesson=deal, first=1, options=options)
    wait_for(page, "deciding")
    return table


def public_view(server, table):
    return server.api.get(f"tables/{table}").json()["view"]


def play_until(page, selector):
    while wait_for(page) and not page.locator(selector).count():
        assert step(page, make_move) != "over", f"the game ended without {selector}"


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    )


def assert_shows(page, table):
    assert page.evaluate(SHOWN) == [
        {"score": score, "columns": [[c["cards"], c["locked"]] for c in zoo["columns"]]}
        for zoo, score in zip(table["zoos"], table["live_scores"], strict=True)
    ]
    assert cards_in(page, ".zoo-ex") == [card for cards in table["ex"].values() for card in cards]
    assert page.locator(".zoo-ex .zoo-trump b").inner_text() == str(table["trump"] or "?")


@pytest.mark.parametrize(
    ("size", "language", "players"),
    [("phone", "ja", 4), pytest.param("desktop", "en", 3, marks=pytest.mark.slow)],
)
@on_both_transports
def test_a_whole_game_shows_what_the_server_has(new_page, server, size, language, players):
    page = new_page(size, language)
    table = start(page, server, players)

    def look_and_move(page):
        view = public_view(server, table)
        if view["phase"] != "discard":  # The bots may still be discarding.
            assert_shows(page, view["table"])
        assert page.evaluate(OUT_OF_SIGHT) == []
        make_move(page)

    assert play_to_the_end(page, look_and_move).count("holding") == 1
    view = public_view(server, table)
    scored = [event for event in view["events"] if event["type"] == "column_scored"]
    sums = page.locator(".zoo-summary .zoo-sums")
    expect(sums).to_have_count(2)
    assert sums.first.locator("td > b").all_inner_texts() == [str(s) for s in view["scores"]]
    terms = [term for i in (1, 0) for term in sums.nth(i).locator(".zoo-term").all_text_contents()]
    assert terms == [f"{e['count']}\u00d7{e['worth']}{e['points']}" for e in scored]


def tab_to(page, selector, key="Tab"):
    for _ in range(12):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reached {selector}")


def type_move(page: Page):
    """Lock at the first chance, always swap new columns, and otherwise play what has the focus."""
    keys = page.keyboard
    if page.locator(".zoo-planner").count():
        expect(page.locator(".zoo-swap:focus")).to_have_count(1)
        keys.press("Enter")
        tab_to(page, READY)
        keys.press("Enter")
        return
    expect(page.locator(".hand-card[aria-disabled=false]:focus")).to_have_count(1)
    if page.locator(CAN_LOCK).count():
        tab_to(page, CAN_LOCK)
        keys.press("Enter")
        tab_to(page, ".hand-card", "Shift+Tab")
    keys.press("Enter")
    while not page.locator(READY).count():
        keys.press("ArrowRight")
        keys.press("Space")
    keys.press("Enter")


def test_a_game_by_keyboard_alone(new_page, server):
    page = new_page()
    table = start(page, server, rounds=1)
    play_to_the_end(page, type_move, keyboard=True)
    moves = server.api.get(f"tables/{table}/record").json()["moves"]
    verbs = {move.split()[1] for move in moves if move.startswith("0 ")}
    assert verbs == {"discard", "play", "lock", "house"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "language", "theme"), [("phone", "en", "light"), ("desktop", "ja", "dark")]
)
def test_every_phase_is_accessible_and_survives_a_reload(new_page, server, size, language, theme):
    page = new_page(size, language, theme)
    start(page, server)
    for phase in (".zoo-confirm", ".zoo-spot.winning", ".zoo-planner", CAN_LOCK):
        play_until(page, phase)
        before = page.evaluate(SHOWN), cards_in(page, ".hand"), cards_in(page, ".zoo-middle")
        page.reload()
        wait_for(page, "deciding")
        expect(page.locator(phase)).to_be_visible()
        assert (
            page.evaluate(SHOWN),
            cards_in(page, ".hand"),
            cards_in(page, ".zoo-middle"),
        ) == before
        if phase == CAN_LOCK:
            press(page.locator(CAN_LOCK))
        check_screen(page)

    play_until(page, ".zoo-round")
    check_screen(page)
    arithmetic = page.locator(".zoo-sums").text_content()
    page.reload()
    wait_for(page, "deciding")
    press(page.locator(".zoo-last"))
    assert page.locator("dialog .zoo-sums").text_content() == arithmetic
    check_screen(page)


def test_a_tap_plays_nothing_and_a_refused_card_says_why(new_page, server):
    page = new_page("phone")
    table = start(page, server)
    play_until(page, ".hand-card.refused")
    before = public_view(server, table)
    led = before["table"]["trick"]["led"]

    page.locator(".hand-card.refused").first.tap(force=True)
    expect(page.locator(".status-text")).to_contain_text(f"{led}, so you must play one.")
    card = page.locator(".hand-card[aria-disabled=false]").first
    card.tap()
    expect(card).to_have_attribute("aria-pressed", "true")
    card.tap()
    expect(card).to_have_attribute("aria-pressed", "false")
    assert public_view(server, table) == before

    trump, trick = before["table"]["trump"], before["table"]["trick"]
    trumps = [card for card in cards_in(page, ".hand") if card.endswith(str(trump))]
    assert trumps
    assert cards_in(page, ".hand-card:has(.trump)") == trumps
    winning = [play["card"] for play in trick["plays"] if play["seat"] == trick["winner"]]
    assert cards_in(page, ".zoo-spot.winning") == winning


def test_the_preview_of_an_order_comes_true(new_page, server):
    page = new_page("phone")
    table = start(page, server, enclosures=2)
    play_until(page, ".zoo-tile.leaving")
    suits = "tiles => tiles.map(tile => tile.dataset.suit)"
    order = page.locator(".zoo-tile.fresh").evaluate_all(suits)
    page.locator(".zoo-swap").first.tap()
    assert page.locator(".zoo-tile.fresh").evaluate_all(suits)[:2] == [order[1], order[0]]
    staying = page.locator(".zoo-tile:not(.leaving)").evaluate_all(suits)
    leaving = page.locator(".zoo-tile.leaving").evaluate_all(suits)
    expect(page.locator(".zoo-notes.preview")).to_contain_text(" pt")
    seen = public_view(server, table)["event_count"]

    step(page, make_move)
    wait_for(page)
    events = public_view(server, table)["events"][seen:]
    at_home = takewhile(lambda event: event.get("seat") == 0, events)
    assert [event["species"] for event in at_home if event["type"] == "column_moved"] == leaving
    assert page.locator(".yours .zoo-pen").evaluate_all(suits) == staying


def test_a_lock_is_previewed_and_can_be_called_off(new_page, server):
    page = new_page("phone")
    table = start(page, server)
    play_until(page, f".zoo-table:has(.yours .zoo-pen + .zoo-pen[data-suit]) {CAN_LOCK}")
    page.locator(CAN_LOCK).tap()
    expect(page.locator(".yours .zoo-pen.locked")).to_have_count(1)
    page.locator(".zoo-lock").tap()
    expect(page.locator(".yours .zoo-pen.locked")).to_have_count(0)

    page.locator(CAN_LOCK).tap()
    page.locator(".yours .zoo-pen").nth(1).tap()
    column = public_view(server, table)["table"]["zoos"][0]["columns"][1]
    expect(page.locator(".zoo-notes.preview")).to_contain_text(f"{column['points']} pt now")
    face_down = cards_in(page, FREE_CARDS)[-1]
    step(page, make_move)
    wait_for(page, "deciding")
    locks = [e for e in public_view(server, table)["events"] if e["type"] == "locked"]
    assert {"type": "locked", "seat": 0, "species": column["species"]} in locks
    page.locator(".yours .zoo-look").tap()
    assert cards_in(page, "dialog .zoo-own") == [face_down]


@pytest.mark.slow
def test_migration_is_shown_zoo_by_zoo(new_page, server):
    """Every stop of every journey appears on the table, in the order in which it happened."""
    page = new_page()
    table = start(page, server, rounds=1, enclosures=2)
    page.evaluate(
        """() => {
            window.stops = [];
            const note = ({addedNodes, target}) => addedNodes.forEach(node => {
                if (node.matches?.(".zoo-banner")) stops.push("trump");
                if (node.matches?.(".zoo-tray")) stops.push(target.parentNode.dataset.seat ?? "ex");
            });
            new MutationObserver(changes => changes.forEach(note))
                .observe(document.querySelector(".zoo-table"), {childList: true, subtree: true});
        }"""
    )
    play_to_the_end(page, make_move)
    expected = []
    for event in public_view(server, table)["events"]:
        if event["type"] == "trick_won":
            expected.append(str(event["seat"]))
        elif "to" in event:
            expected.append("ex" if event["to"] is None else str(event["to"]))
        elif "trump" in event:
            expected.append("trump")
    assert expected.count("ex")
    assert expected.count("trump") > 1
    shown = page.evaluate("stops")
    assert [stop for stop, _ in groupby(shown)] == [stop for stop, _ in groupby(expected)]


def test_cards_fly_from_the_hand_to_the_trick(new_page, server):
    page = new_page(speed="fast")
    start(page, server)
    play_until(page, ".zoo-spot.winning")
    page.evaluate(
        """() => new MutationObserver(() => {
            window.flown ??= document.querySelector(".flight [data-card]")?.dataset.card;
        }).observe(document.body, {childList: true})"""
    )
    card = cards_in(page, FREE_CARDS)[-1]
    page.locator(FREE_CARDS).last.dblclick()
    assert page.wait_for_function("() => window.flown").json_value() == card
    wait_for(page)
    expect(page.locator(".flight, [data-flying]")).to_have_count(0)


@pytest.mark.parametrize(("players", "enclosures"), [(3, 4), (4, 2)])
def test_everything_fits_any_screen(new_page, server, players, enclosures):
    page = new_page("phone")
    start(page, server, players, enclosures=enclosures)
    for width, height in [(360, 640), (640, 360), (768, 1024), (1024, 768), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OUT_OF_SIGHT) == [], (width, height)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        first, second = (page.locator(".hand-card").nth(i).bounding_box() for i in (0, 1))
        assert second["x"] - first["x"] >= 34, "each card leaves room for a thumb"


@on_both_transports
def test_a_spectator_sees_no_hand_and_a_replay_sees_them_all(new_page, server):
    page = new_page("phone")
    made = server.api.post("tables", json={"game": "zoo", "seats": ["random"] * 4})
    table = made.raise_for_status().json()["table"]
    page.goto(f"{server.url}#/table/{table}")
    while wait_for(page) != "over":
        assert cards_in(page, ".zoo-hands") == []
        page.keyboard.press("Enter")
    assert_shows(page, public_view(server, table)["table"])
    assert cards_in(page, ".zoo-hands") == []

    page.goto(f"{server.url}#/replay/{table}")
    expect(page.locator(".zoo-open-hand")).to_have_count(4)
    deal = server.api.get(f"tables/{table}/record").json()["deals"][0]
    hands = [cards_in(page, f".zoo-open-hand:nth-child({seat + 1})") for seat in range(4)]
    assert hands == deal
    assert page.evaluate(OUT_OF_SIGHT) == []
