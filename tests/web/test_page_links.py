"""Sending rules and games as links, and opening them on another device."""

from hosting import on_both_transports
from people import button, choose, finish_by_api, open_seat, seat_friends
from playwright.sync_api import Page, expect
from samples import case
from screens import check_screen

import zoocafe
from zoocafe.formats.envelope import Envelope, seal
from zoocafe.formats.links import game_link

MARKUP = "<img src=x onerror=alert(1)>"


def sent_link(page: Page, label: str) -> str:
    button(page, label).click()
    return page.get_by_label("Link", exact=True).input_value()


def test_rules_are_sent_and_the_receivers_own_are_kept(server, new_page):
    designer, friend = new_page(), new_page("phone")
    designer.goto(f"{server.url}#/workshop/cafe")
    designer.get_by_label("Rabbit: target").select_option(label="Odd")
    link = sent_link(designer, "Send these rules")
    friend.goto(f"{server.url}#/workshop/cafe")
    choose(friend, "Room in a café", "6")
    own = friend.get_by_text("Room in a café: 6")

    friend.goto(link.replace("#/link/", "%23%2Flink%2F") + ")。")
    theirs = friend.get_by_text("Rabbit: +1 for each odd number.")
    expect(theirs).to_be_visible()
    expect(friend.get_by_text("You have a version of your own")).to_be_visible()
    check_screen(friend)
    button(friend, "Play here").click()
    button(friend, "Start the game").click()
    friend.locator(".table-screen").wait_for()
    friend.goto(f"{server.url}#/workshop/cafe")
    expect(own).to_be_visible()

    friend.goto(link)
    button(friend, "Open in the workshop").click()
    expect(friend.locator(".toast")).to_contain_text("Undo brings back")
    expect(theirs).to_be_visible()
    button(friend, "Undo").click()
    expect(own).to_be_visible()


@on_both_transports
def test_a_game_opens_in_the_replay_and_is_sent_on(server, new_page):
    record = case() | {"names": [MARKUP, "あき", "Ben", "Chie"][: case()["players"]]}
    code = game_link(zoocafe.load(record))
    page = new_page()
    page.goto(f"{server.url}#/link/{code}.")
    expect(page.get_by_role("slider")).to_have_attribute("max", str(len(record["moves"])))
    expect(page.get_by_label("Point of view")).to_contain_text(MARKUP)
    assert sent_link(page, "Send this game").endswith(f"#/link/{code}")


def test_a_result_sends_its_game(server, new_page):
    table, tokens = seat_friends(server, ["open", "novice", "novice"], game="cafe")
    finish_by_api(server, table, *tokens)
    page = new_page("phone")
    open_seat(page, server, table, tokens[0])
    code = sent_link(page, "Send").rpartition("/")[2]
    carried = server.api.post("links/open", json={"code": code}).json()["record"]
    played = server.api.get(f"tables/{table}/record").json()
    assert {"autoplayed": []} | carried == played


@on_both_transports
def test_a_bad_link_says_why_and_its_text_stays_text(server, new_page, monkeypatch):
    page = new_page(failing_requests=True)
    strange = Envelope({"kind": "rules", "game": "zoo", "options": {MARKUP: 1}})
    whole = seal(strange)
    bad = {whole: MARKUP, whole[:-3]: "is missing", "z" * 50_000: "larger"}
    bad[whole[:2] + whole[2:].swapcase()] = "was damaged"
    monkeypatch.setattr("zoocafe.formats.envelope.LINK_FORMAT", 99)
    bad[seal(strange)] = "made by a newer zoocafe"
    for code, said in bad.items():
        page.goto(f"{server.url}#/link/{code}")
        expect(page.get_by_role("main")).to_contain_text(said)
        expect(page.get_by_role("heading")).to_have_text("This link can’t be opened")
    expect(page.get_by_role("link", name="Home")).to_be_visible()
