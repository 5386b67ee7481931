"""Getting a seat back, and being found by a rematch."""

import pytest
from people import (
    accept,
    bearer,
    button,
    document_of,
    finish_by_api,
    host_a_lobby,
    open_seat,
    seat_friends,
    table_of,
    tokens_of,
)
from playwright.sync_api import expect
from screens import check_screen, wait_for

SEATS = ["open", "open", "random"]


def claimed_seats(server, table, token):
    return [claim["seat"] for claim in document_of(server, table, token)["claims"]]


def ask_for(page, server, table, name):
    page.goto(f"{server.url}#/table/{table}")
    button(page.get_by_role("dialog").last, "Get my seat back").click()
    button(page, f"That’s me: {name}").click()


def rematch_of(server, table, token):
    asked = server.api.post(f"tables/{table}/rematch", headers=bearer(token))
    return asked.raise_for_status().json()["table"]


def test_choosing_another_seat_or_withdrawing_ends_the_request(server, new_page):
    page = new_page("phone", failing_requests=True)
    table, (aki, *_) = seat_friends(server, ["open"] * 3)
    ask_for(page, server, table, "Ben")
    expect(page.get_by_text("Waiting for the host, Aki,")).to_be_visible()
    check_screen(page)
    assert claimed_seats(server, table, aki) == [1]
    button(page, "Choose another seat").click()
    expect(button(page, "That’s me: Chie")).to_be_visible()
    assert claimed_seats(server, table, aki) == []
    button(page, "That’s me: Chie").click()
    expect(page.get_by_text("Waiting for the host, Aki,")).to_be_visible()
    assert claimed_seats(server, table, aki) == [2]
    page.reload()
    button(page, "Withdraw the request").click()
    expect(page.locator(".claim")).to_have_count(0)
    assert claimed_seats(server, table, aki) == []


@pytest.mark.slow
def test_the_claimant_is_told_when_nobody_can_answer(server, new_page):
    page, guest = new_page(), new_page()
    table, (_, ben) = seat_friends(server, SEATS)
    ask_for(page, server, table, "Aki")
    expect(page.locator(".claim")).to_contain_text("Nobody who can answer is at the table")
    open_seat(guest, server, table, ben)
    expect(page.locator(".claim")).to_contain_text("can let you back in: Ben")
    button(guest, "Let them in").click()
    wait_for(page, "deciding")


@pytest.mark.slow
def test_a_seat_comes_back_after_the_game_through_the_hosts_result_sheet(server, new_page):
    host, page = new_page("phone"), new_page()
    table, tokens = seat_friends(server, SEATS)
    finish_by_api(server, table, *tokens)
    open_seat(host, server, table, tokens[0])
    expect(host.locator("dialog.result")).to_be_visible()
    ask_for(page, server, table, "Ben")
    button(host.locator("dialog.result"), "Let them in").click()
    button(page, "Rematch").click()
    wait_for(page, "deciding")
    assert document_of(server, table_of(page), tokens_of(page)[0])["seat"] == 1


def test_the_browser_whose_seat_moved_is_told_and_hosts_no_more(server, new_page):
    old, new = new_page(), new_page()
    new.goto(host_a_lobby(old, server))
    button(new, "Already sat down in another browser?").click()
    button(new, "That’s me: Aki").click()
    button(old, "Let them in").click()
    expect(button(new, "Start with bots")).to_be_visible()
    expect(old.locator(".lobby-ended")).to_contain_text("another device")
    expect(old.locator(".lobby select")).to_have_count(0)
    assert "hostToken" not in old.evaluate("JSON.stringify(localStorage)")
    accept(old, old.url, "Ben")
    expect(old.locator(".seat-row", has_text="Ben")).not_to_contain_text("Host")


@pytest.mark.slow
@pytest.mark.parametrize("elsewhere", ["", "rules/cafe", "replay/{table}"])
def test_a_rematch_finds_a_player_anywhere_in_the_app(server, new_page, elsewhere):
    page = new_page("phone")
    table, (aki, ben) = seat_friends(server, SEATS)
    finish_by_api(server, table, aki, ben)
    open_seat(page, server, table, ben)
    page.goto(f"{server.url}#/{elsewhere.format(table=table)}")
    rematch = rematch_of(server, table, aki)
    join = page.locator(".rematch-call").get_by_role("link", name="Join")
    expect(join).to_be_visible()
    assert not document_of(server, rematch)["seats"][1]["connected"]
    if not elsewhere:
        expect(page.locator(".resume")).to_contain_text("Rematch waiting for you")
        check_screen(page)
    join.click()
    wait_for(page, "deciding")
    assert table_of(page) == rematch
    expect(join).to_have_count(0)


@pytest.mark.slow
def test_a_rematch_is_declined_from_a_sheet_at_another_table(server, new_page):
    page = new_page()
    table, (aki, ben) = seat_friends(server, SEATS)
    open_seat(page, server, table, ben)
    other, [token] = seat_friends(server, ["open", "random", "random"])
    open_seat(page, server, other, token)
    page.wait_for_url(f"**/{other}")
    finish_by_api(server, table, aki, ben)
    rematch = rematch_of(server, table, aki)
    button(page, "Players and settings").click()
    button(page.get_by_role("dialog"), "Decline").click()
    button(page, "Give up my seat").click()
    expect(button(page, "Decline")).to_have_count(0)
    assert document_of(server, rematch)["seats"][1]["left"]
    assert table_of(page) == other
    page.goto(server.url)
    expect(page.locator("[data-list=past] .game-row")).to_have_count(1)
    expect(page.locator(".game-row")).to_have_count(2)
