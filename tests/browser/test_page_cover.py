import re

import pytest
from people import GAMES, SHORT, button, document_of, driver_of, seen_by, tokens_of
from playwright.sync_api import expect
from screens import sit_down, step, wait_for


def spellings(card: str, words: dict[str, str]) -> str:
    """A pattern for a card, as the page's markup or its text would give it away."""
    suit = card.rstrip("0123456789")
    number = card.removeprefix(suit)
    return rf"(?<![a-z])(?<!red )({suit}|{words[f'name.{suit}']} ){number}(?![0-9])"


@pytest.mark.parametrize("game", GAMES)
def test_no_other_hand_is_ever_in_the_page(server, new_page, game):
    words = server.api.get("words/en").json()["games"][game]
    page = new_page()
    table = sit_down(page, server, game, ["open", "open", "novice"], options=SHORT[game])
    tokens = tokens_of(page)
    met = []

    def seats_given_away() -> set[int]:
        hands = [document_of(server, table, token)["view"]["mine"]["hand"] for token in tokens]
        markup = page.content()
        return {
            seat
            for seat, hand in enumerate(hands)
            if any(re.search(spellings(card, words), markup, re.IGNORECASE) for card in hand)
        }

    while (state := wait_for(page)) != "over" and len(met) < 14:
        if state == "cover":
            assert seats_given_away() == set()
        elif state == "deciding":
            looking = page.locator(".table-screen").get_attribute("data-decision").split(":")[0]
            assert seats_given_away() == {int(looking)}
        met.append(step(page, driver_of(game)))
    assert met[0] == "cover"
    assert met.count("cover") >= 4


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
