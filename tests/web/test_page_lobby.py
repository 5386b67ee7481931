"""The lobby: its ways out, its controls, and sitting down once."""

import pytest
from harness import Server
from people import (
    accept,
    bearer,
    button,
    choose,
    document_of,
    host_a_lobby,
    open_seat,
    seat_friends,
    table_of,
)
from playwright.sync_api import expect
from screens import check_screen


def lobby_of(server, joining):
    return seat_friends(server, ["open"] * 4, joining, lobby=True)


def names_at(server, table):
    return [seat["name"] for seat in document_of(server, table)["seats"] if not seat["open"]]


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_guest_hosts_when_the_host_leaves_and_can_close_the_table(server, new_page):
    host, guest = new_page(), new_page("phone")
    table, tokens = lobby_of(server, 3)
    open_seat(host, server, table, tokens[0])
    open_seat(guest, server, table, tokens[1])
    button(host, "Leave the table").click()
    expect(host.get_by_role("dialog")).to_contain_text("Ben will be the host")
    button(host, "Leave").click()
    expect(host.locator(".shelf")).to_be_visible()
    expect(host.locator(".game-row, .toast")).to_have_count(0)

    expect(guest.get_by_text("You are the host now.")).to_be_visible()
    check_screen(guest)
    open_seat(host, server, table, tokens[2])
    button(guest, "Close the table").click()
    button(guest, "Close for everyone").click()
    expect(guest.locator(".shelf")).to_be_visible()
    expect(host.get_by_role("heading", name="This table is closed")).to_be_visible()
    host.get_by_role("link", name="Home").click()
    expect(host.locator(".shelf")).to_be_visible()
    expect(host.locator(".game-row")).to_have_count(0)


@pytest.mark.slow
def test_a_guest_takes_over_from_an_absent_host_who_is_told(new_page, tmp_path):
    host, guest = new_page(failing_requests=True), new_page("phone", failing_requests=True)
    with Server(tmp_path) as server:
        made = server.api.post("tables", json={"game": "zoo", "seats": ["open"] * 3, "lobby": True})
        table, host_token = made.json()["table"], made.json()["host_token"]
        key = f"localStorage['zoocafe.table.{table}']"
        host.add_init_script(
            f"""try {{ {key} ??= '{{"hostToken": "{host_token}"}}' }} catch {{}}"""
        )
        accept(host, f"{server.url}#/table/{table}", "Aki")
        accept(guest, host.url, "Ben")
        host.goto("about:blank")
        button(guest, "Take over as host").click()
        expect(button(guest, "Start with bots")).to_be_visible()

        host.goto(guest.url)
        expect(host.get_by_text("Someone else is the host now.")).to_be_visible()
        expect(host.locator(".seat-row", has_text="You")).to_contain_text("Aki")
        expect(host.locator(".lobby select")).to_have_count(0)
        assert host_token not in host.evaluate(key)


def test_a_refused_or_failed_change_shows_what_the_table_has(server, new_page):
    page = new_page(failing_requests=True)
    table, tokens = lobby_of(server, 4)
    open_seat(page, server, table, tokens[0])
    players = page.get_by_role("radiogroup", name="Players")
    players.get_by_role("radio", name="3").click()
    expect(page.locator(".toast")).to_contain_text("free a seat first")
    expect(players.get_by_role("radio", name="4")).to_be_checked()

    button(page, "Remove Dan").click()
    expect(page.get_by_label("Seat 4")).to_be_visible()
    page.route("**/api/tables/**", lambda route: route.abort())
    page.get_by_label("Turn timer").select_option(label="5 minutes")
    page.get_by_label("Seat 4").select_option(label="Beginner bot")
    expect(page.get_by_label("Turn timer")).to_have_value("Off")
    expect(page.get_by_label("Seat 4")).to_have_value("For a friend")


def test_changes_go_one_at_a_time_and_each_sends_only_its_option(server, new_page):
    page = new_page()
    table, [token] = lobby_of(server, 1)
    open_seat(page, server, table, token)
    held = []
    page.route(f"**/api/tables/{table}", lambda route: held.append(route))
    choose(page, "Rounds", "4")
    choose(page, "Discards", "1")
    choose(page, "Rounds", "3")
    for count in (1, 2, 3):
        while len(held) < count:
            page.evaluate("new Promise(requestAnimationFrame)")
        assert len(held) == count
        with page.expect_response(f"**/api/tables/{table}"):
            held[-1].continue_()
    sent = [route.request.post_data_json["change_options"] for route in held]
    assert sent == [{"rounds": 4}, {"discards": 1}, {"rounds": 3}]
    options = document_of(server, table)["settings"]["options"]
    assert (options["rounds"], options["discards"]) == (3, 1)
    for group, value in (("Rounds", "3"), ("Discards", "1")):
        radios = page.get_by_role("radiogroup", name=group)
        expect(radios.get_by_role("radio", name=value)).to_be_checked()


@pytest.mark.parametrize("menu", ["Who starts", "Seat 4"])
def test_the_hosts_open_menu_stays_open_when_a_guest_sits_down(server, new_page, menu):
    page = new_page()
    table, [token] = lobby_of(server, 1)
    open_seat(page, server, table, token)
    page.get_by_label(menu).click()
    page.locator("select:open").wait_for()
    server.api.post(f"tables/{table}/join", json={"name": "Ben"})
    expect(page.get_by_label("Who starts")).to_contain_text("Ben")
    assert page.locator("select:open").get_attribute("aria-label") == menu


def test_a_guest_sees_who_starts_and_keeps_a_half_typed_name(server, new_page):
    page = new_page("phone")
    table, [token] = lobby_of(server, 1)
    page.goto(f"{server.url}#/table/{table}?openExternalBrowser=1")
    page.get_by_label("Your name").fill("Ch")
    server.api.post(f"tables/{table}/join", json={"name": "Ben"})
    server.api.patch(f"tables/{table}", json={"first": 1}, headers=bearer(token))
    expect(page.get_by_text("Who starts: Ben")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Ch")
    expect(page.get_by_label("Your name")).to_be_focused()


def test_two_tabs_sit_down_and_leave_as_one(server, new_page):
    first = new_page()
    second = first.context.new_page()
    table, _ = lobby_of(server, 1)
    second.goto(f"{server.url}#/table/{table}")
    expect(second.get_by_label("Your name")).to_be_visible()
    accept(first, second.url, "Ben")
    expect(second.locator(".seat-row", has_text="You")).to_contain_text("Ben")
    assert names_at(server, table) == ["Aki", "Ben"]
    button(second, "Leave the table").click()
    expect(button(first, "Sit down")).to_be_visible()
    expect(second.locator(".shelf")).to_be_visible()
    expect(second.locator(".game-row")).to_have_count(0)


@pytest.mark.parametrize("reload", [False, True])
def test_a_lost_answer_to_sitting_down_loses_no_seat(server, new_page, reload):
    page = new_page(failing_requests=True)
    table, _ = lobby_of(server, 1)

    page.route("**/join", lose_the_answer, times=None if reload else 1)
    page.goto(f"{server.url}#/table/{table}")
    page.get_by_label("Your name").fill("Ben")
    with page.expect_event("requestfailed"):
        page.keyboard.press("Enter")
    if reload:
        page.reload()
    expect(page.locator(".seat-row", has_text="You")).to_contain_text("Ben")
    assert names_at(server, table) == ["Aki", "Ben"]


def test_a_lost_answer_loses_no_host_their_seat(server, new_page):
    page = new_page(failing_requests=True)
    page.route("**/join", lose_the_answer, times=1)
    host_a_lobby(page, server)
    expect(page.locator(".seat-row", has_text="You")).to_contain_text("Host")
    assert names_at(server, table_of(page)) == ["Aki"]
