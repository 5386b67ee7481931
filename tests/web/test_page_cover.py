import re

import pytest
from hosting import on_both_transports
from people import (
    GAMES,
    SHORT,
    button,
    document_of,
    driver_of,
    move_by_api,
    seen_by,
    table_of,
    tokens_of,
)
from playwright.sync_api import expect
from screens import sit_down, step, wait_for

WATCH_FOR_A_HAND = """new MutationObserver(() => {
  window.sawHand ||= Boolean(document.querySelector('.hand [data-card]'));
}).observe(document.body, {childList: true, subtree: true})"""


def spellings(card: str, words: dict[str, str]) -> str:
    """A pattern for a card, as the page's markup or its text would give it away."""
    suit = card.rstrip("0123456789")
    number = card.removeprefix(suit)
    return rf"(?<![a-z])(?<!red )({suit}|{words[f'name.{suit}']} ){number}(?![0-9])"


def seats_given_away(page, server) -> set[int]:
    """The seats of this device that have a card of their hand anywhere in the page."""
    views = [document_of(server, table_of(page), token)["view"] for token in tokens_of(page)]
    words = server.api.get("words/en").json()["games"][views[0]["game"]]
    markup = page.content()
    return {
        view["seat"]
        for view in views
        for card in view["mine"]["hand"]
        if re.search(spellings(card, words), markup, re.IGNORECASE)
    }


@pytest.mark.parametrize("game", GAMES)
@on_both_transports
def test_no_other_hand_is_ever_in_the_page(server, new_page, game):
    page = new_page()
    sit_down(page, server, game, ["open", "open", "novice"], options=SHORT[game])
    met = []

    while (state := wait_for(page)) != "over" and len(met) < 14:
        if state == "cover":
            assert seats_given_away(page, server) == set()
        elif state == "deciding":
            looking = page.locator(".table-screen").get_attribute("data-decision").split(":")[0]
            assert seats_given_away(page, server) == {int(looking)}
        met.append(step(page, driver_of(game)))
    assert met[0] == "cover"
    assert met.count("cover") >= 4


def ends_a_stage(view) -> bool:
    """Whether the seat to move is the last before a sheet that everyone reads."""
    if view["game"] == "zoo":
        return sum(view["table"]["hand_sizes"]) == 1
    return view["phase"] == "bid" and len(view["to_move"]) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_that_everyone_reads_has_no_hand_on_it_or_after_it(server, new_page, game):
    page = new_page()
    options = SHORT[game] | ({"rounds": 2} if game == "zoo" else {})
    table = sit_down(page, server, game, ["open"] * 3, options=options)
    tokens = tokens_of(page)
    page.goto("about:blank")
    while not ends_a_stage(view := document_of(server, table)["view"]):
        # The last bid on the list is of no cards. Owners with none left would have no move to come.
        move_by_api(server, table, tokens[view["to_move"][0]], -1 if view["phase"] == "bid" else 0)
    page.goto(f"{server.url}#/table/{table}")
    while wait_for(page) != "holding":
        step(page, driver_of(game))
    hands = page.locator(".table-root .hand [data-card]")
    expect(hands).to_have_count(0)
    expect(page.locator(".table-log")).not_to_contain_text("You")
    page.evaluate(WATCH_FOR_A_HAND)

    step(page, driver_of(game))
    assert wait_for(page) == "cover"
    assert not page.evaluate("window.sawHand")
    step(page, driver_of(game))
    assert wait_for(page) == "deciding"
    assert page.evaluate("window.sawHand")


@on_both_transports
def test_a_device_that_loses_the_holders_seat_covers_the_other_hand(server, new_page):
    page = new_page()
    table = sit_down(page, server, "zoo", ["open", "open", "novice"])
    step(page, driver_of("zoo"))
    wait_for(page, "deciding")
    page.evaluate(
        "key => { const kept = JSON.parse(localStorage[key]); kept.tokens.shift();"
        " localStorage[key] = JSON.stringify(kept) }",
        f"zoocafe.table.{table}",
    )
    page.reload()
    assert wait_for(page) == "cover"
    assert seats_given_away(page, server) == set()


@on_both_transports
def test_each_person_is_told_what_happened_since_their_last_look(server, new_page):
    page = new_page("phone")
    sit_down(page, server, "zoo", ["open", "open", "novice"], first=0)
    for _ in range(2):
        step(page, driver_of("zoo"))
    expect(page.get_by_role("heading", name="Pass the device to Ben")).to_be_visible()
    for _ in range(2):
        step(page, driver_of("zoo"))

    for _ in range(2):
        expect(page.get_by_role("heading", name="Pass the device to Aki")).to_be_visible()
        news = page.get_by_role("list", name="Since your last look")
        expect(news).to_contain_text("Ben chose 3 cards to discard.")
        expect(news).to_contain_text("is trump")
        expect(news).not_to_contain_text("Aki chose")
        page.reload()

    button(page, "I’m Aki: show my cards").click()
    wait_for(page, "deciding")
    hand = seen_by(page, server)["view"]["mine"]["hand"]
    expect(page.locator(".hand [data-card]")).to_have_count(len(hand))


@on_both_transports
def test_the_set_up_sheet_seats_people_on_one_device(server, new_page):
    page = new_page("phone")
    page.goto(server.url)
    button(page.locator("[data-game=zoo]"), "Custom game").click()
    page.get_by_label("Seat 3").select_option(label="Person")
    page.get_by_label("Name of player 3").fill("Chie")
    button(page, "Start the game").click()
    expect(page.get_by_role("heading", name="Pass the device to Player 1")).to_be_visible()
    for _ in range(2):
        step(page, driver_of("zoo"))
    expect(page.get_by_role("heading", name="Pass the device to Chie")).to_be_visible()
