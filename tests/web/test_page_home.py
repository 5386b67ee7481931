import json
import re

import pytest
from hosting import on_both_transports
from people import (
    GAMES,
    SHORT,
    bearer,
    button,
    choose,
    document_of,
    driver_of,
    finish_by_api,
    move_by_api,
    open_seat,
    seat_friends,
    seen_by,
    table_of,
    tokens_of,
)
from playwright.sync_api import expect
from screens import check_screen, sit_down, step, wait_for

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError") } })"""


@pytest.mark.parametrize("game", GAMES)
@on_both_transports
def test_one_click_starts_a_game_that_home_then_offers_again(server, new_page, game):
    page = new_page("phone")
    page.goto(server.url)
    button(page.locator(f"[data-game={game}]"), "Play now").click()
    wait_for(page, "deciding")
    address = page.url
    table = seen_by(page, server)
    assert table["game"] == game
    assert [seat["bot"] for seat in table["seats"]] == [None, "novice", "novice", "novice"]
    expect(page).to_have_title(re.compile("Your turn"))

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name=re.compile("Your turn")).click()
    wait_for(page, "deciding")
    assert page.url == address


@on_both_transports
def test_the_set_up_sheet_decides_seats_bots_starter_and_options(server, new_page):
    page = new_page()
    page.goto(server.url)
    button(page.locator("[data-game=zoo]"), "Custom game").click()
    choose(page, "Players", "3")
    page.get_by_label("Your name").fill("Aki")
    page.get_by_label("Seat 2").select_option(label="Intermediate bot")
    page.get_by_label("Seat 3").select_option(label="Beginner bot")
    page.get_by_label("Who starts").select_option(label="Kuri")
    page.get_by_text("Options", exact=True).click()
    choose(page, "Rounds", "4")
    choose(page, "Discards", "1")
    button(page, "Start the game").click()
    wait_for(page, "deciding")

    table = seen_by(page, server)
    seats = [seat["bot"] or seat["name"] for seat in table["seats"]]
    options = table["view"]["options"]
    assert seats == ["Aki", "search", "novice"]
    assert (table["view"]["first"], options["rounds"], options["discards"]) == (2, 4, 1)

    page.goto(server.url)
    button(page.locator("[data-game=zoo]"), "Custom game").click()
    expect(page.get_by_label("Seat 2")).to_have_value("Intermediate bot")


@on_both_transports
def test_the_cafe_can_be_set_up_without_skills_and_from_memory(server, new_page):
    page = new_page()
    words = server.api.get("words/en").json()["games"]["cafe"]
    page.goto(server.url)
    button(page.locator("[data-game=cafe]"), "Custom game").click()
    page.get_by_text("Options", exact=True).click()
    choose(page, words["ui.option.skills"], words["ui.option.skills.none"])
    choose(page, words["ui.memory"], "On")
    button(page, "Start the game").click()
    wait_for(page, "deciding")
    settings = seen_by(page, server)["settings"]
    assert (settings["options"]["skills"], settings["memory"]) == ({}, True)
    expect(page.locator(".table-log")).to_contain_text("chose an opening card")
    expect(page.locator(".table-log")).not_to_contain_text("Your hand")


@on_both_transports
def test_a_finished_game_has_a_result_another_game_and_a_place_in_the_past(server, new_page):
    page = new_page()
    table = sit_down(page, server, "zoo", ["open", "random", "random"], options=SHORT["zoo"])
    wait_for(page, "deciding")
    token = tokens_of(page)[0]
    page.goto("about:blank")
    result = finish_by_api(server, table, token)["result"]
    page.goto(f"{server.url}#/table/{table}")
    scores = sorted(result["scores"], reverse=True)
    expect(page.locator(".podium-step b")).to_have_text([str(score) for score in scores])

    button(page, "Play again").click()
    wait_for(page, "deciding")
    assert table_of(page) != table

    page.goto(server.url)
    past = page.locator("[data-list=past]")
    expect(past.get_by_role("link", name="Replay")).to_have_attribute("href", f"#/replay/{table}")
    button(past, "Remove from this list").click()
    button(page, "Remove").click()
    expect(past).to_be_hidden()
    assert f"zoocafe.table.{table}" not in page.evaluate("Object.keys(localStorage)")


def test_the_language_follows_the_browser_and_settings_last(server, new_page):
    page = new_page(language="ja")
    page.goto(server.url)
    page.get_by_label("設定", exact=True).click()
    choose(page, "テーマ", "ダーク")
    page.get_by_role("radio", name="English").click()
    choose(page, "Sound", "Muted")
    page.reload()
    expect(page.get_by_role("heading", name="Zoo Stock")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    button(page, "Settings").click()
    expect(page.get_by_role("radio", name="Muted")).to_be_checked()


@on_both_transports
def test_a_game_survives_a_reload_without_local_storage(server, new_page):
    page = new_page()
    page.add_init_script(BLOCK_STORAGE)
    page.goto(server.url)
    button(page.locator("[data-game=zoo]"), "Play now").click()
    wait_for(page, "deciding")
    hand = page.locator(".hand").aria_snapshot()
    page.reload()
    wait_for(page, "deciding")
    assert page.locator(".hand").aria_snapshot() == hand


def test_the_first_compile_gets_a_friendly_wait(server, new_page):
    page = new_page()
    held = []

    def hold_back(socket):
        def relay(message):
            held.append(lambda: socket.send(message))
            if len(held) == 1:
                waiting = {"status": "preparing", "view": None, "legal_moves": []}
                socket.send(json.dumps(json.loads(message) | waiting))

        socket.connect_to_server().on_message(relay)

    page.route_web_socket("**/socket", hold_back)
    sit_down(page, server, "zoo", ["open", "random", "random"])
    expect(page.get_by_role("heading", name="Setting the table…")).to_be_visible()
    expect(page.get_by_role("link", name="Home")).to_be_visible()
    check_screen(page)
    button(page, "Read the rules meanwhile").click()
    expect(page.get_by_role("dialog", name="How to play Zoo Stock")).to_be_visible()
    for release in held:
        release()
    wait_for(page, "deciding")


@on_both_transports
def test_skip_ends_the_moves_at_once_and_a_screen_reader_hears_them_all(server, new_page):
    page = new_page(speed="slow")
    page.clock.install()
    sit_down(page, server, "zoo", ["open", "random", "random"], first=1)
    wait_for(page, "deciding")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    driver_of("zoo")(page)
    wait_for(page, "animating")
    button(page, "Skip").click()
    wait_for(page, "deciding")
    log = page.locator(".table-log li").all_text_contents()
    assert sum(" played " in line or " locked " in line for line in log) == 2
    heard = page.locator("#announcer p").all_text_contents()
    assert set(log[-5:]) < set(heard)
    assert heard[-1] == page.locator(".status-text").text_content()


def test_a_refused_move_is_explained_and_can_be_made_again(server, new_page):
    page = new_page(failing_requests=True)
    sit_down(page, server, "zoo", ["open", "random", "random"])
    full = {"reason": "", "message": {"key": "server.disk", "values": {}}}
    page.route("**/moves", lambda route: route.fulfill(status=507, json=full), times=1)
    wait_for(page, "deciding")
    driver_of("zoo")(page)
    expect(page.locator(".status")).to_contain_text("disk")
    assert step(page, driver_of("zoo")) == "deciding"
    expect(page.locator(".table-log")).to_contain_text("You discarded")


@pytest.mark.parametrize(
    ("status", "kind", "body"),
    [
        (521, "text/html", "<h1>Web server is down</h1>"),
        (530, "application/json", '{"message": "Tunnel error"}'),
        (200, "text/html", "<h1>Sign in to the Wi-Fi</h1>"),
    ],
)
def test_a_move_that_a_proxy_answers_is_sent_again(server, new_page, status, kind, body):
    page = new_page(failing_requests=True)
    sit_down(page, server, "zoo", ["open", "random", "random"])
    answer = {"status": status, "content_type": kind, "body": body}
    page.route("**/moves", lambda route: route.fulfill(**answer), times=1)
    assert step(page, driver_of("zoo")) == "deciding"
    expect(page.locator(".table-log")).to_contain_text("You discarded")


def test_back_closes_a_sheet_and_only_then_leaves_the_game(server, new_page):
    page = new_page("phone")
    page.goto(server.url)
    button(page.locator("[data-game=zoo]"), "Play now").click()
    wait_for(page, "deciding")
    address, sheets = page.url, page.locator("dialog[open]")
    button(page, "Players and settings").click()
    button(page, "Move to another device").click()
    for left in (1, 0):
        page.wait_for_function("history.state.sheet === 'open'")
        page.go_back()
        expect(sheets).to_have_count(left)
        assert page.url == address

    button(page, "Players and settings").click()
    page.keyboard.press("Escape")
    page.evaluate("history.back()")
    expect(page.locator(".resume")).to_be_visible()


@pytest.mark.slow
def test_home_learns_that_the_bots_have_moved_and_dates_by_the_server(server, new_page):
    page = new_page()
    page.clock.set_system_time("2001-02-03")
    table, [token] = seat_friends(server, ["open", "random", "random"])
    open_seat(page, server, table, token)
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".resume")).to_contain_text("Your turn")
    assert page.evaluate(f"JSON.parse(localStorage['zoocafe.table.{table}']).glance.when") > 1.7e12
    finish_by_api(server, table, token)
    expect(page.locator("[data-list=past] .game-row")).to_have_count(1)
    expect(page.locator(".resume .game-row")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["Table closed", "You have no seat", "Abandoned", "You left"])
def test_home_says_what_became_of_a_table_without_being_there(server, new_page, fate):
    page = new_page(failing_requests=True)
    lobby = fate in ("Table closed", "You have no seat")
    table, (aki, ben) = seat_friends(server, ["open", "open", "random"], lobby=lobby)
    open_seat(page, server, table, ben)
    page.goto(f"{server.url}#/")
    expect(page.locator(".resume .game-row")).to_be_visible()
    signed = []
    page.on("request", lambda request: signed.append("authorization" in request.headers))
    requests = {
        "Table closed": [("DELETE", "", aki, None)],
        "You have no seat": [("PUT", "/seats/1", aki, {"occupant": "open"})],
        "Abandoned": [("POST", "/abandon", token, {"agree": True}) for token in (aki, ben)],
        "You left": [("POST", "/leave", ben, None)],
    }
    for method, path, token, body in requests[fate]:
        address = f"tables/{table}{path}"
        server.api.request(method, address, json=body, headers=bearer(token)).raise_for_status()
    expect(page.locator("[data-list=past] .chip")).to_have_text(fate)
    assert set(signed) == {False}


def test_removing_a_game_with_friends_leaves_it_to_a_bot(server, new_page):
    page = new_page()
    table, (aki, ben) = seat_friends(server, ["open", "open", "random"])
    open_seat(page, server, table, ben)
    page.goto(f"{server.url}#/")
    button(page, "Remove from this list").click()
    button(page, "Leave and remove").click()
    expect(page.locator(".game-row")).to_have_count(0)
    assert document_of(server, table)["seats"][1]["left"]
    assert finish_by_api(server, table, aki)["result"]


def test_what_the_first_release_stored_is_listed_and_opens(server, new_page):
    table, (aki, ben) = seat_friends(server, ["open", "open", "random"])
    move_by_api(server, table, aki)
    seats = [{"name": name, "bot": None, "open": False} for name in ("Aki", "Ben")]
    seats.append({"name": None, "bot": "random", "open": False})
    glance = {"game": "zoo", "status": "playing", "seats": seats, "mine": [1], "yourTurn": False}
    stored = {"tokens": [ben], "id": table, "glance": glance | {"result": None, "when": 1.7e12}}
    page = new_page()
    page.add_init_script(f"localStorage['zoocafe.table.{table}'] ??= '{json.dumps(stored)}'")
    page.goto(server.url)
    page.get_by_role("link", name=re.compile("Your turn")).click()
    wait_for(page, "deciding")


@pytest.mark.parametrize(("vendor", "asks"), [("Apple Computer, Inc.", True), ("", False)])
def test_only_safari_is_asked_to_keep_the_seats(server, new_page, vendor, asks):
    page = new_page()
    page.add_init_script(f"""Object.defineProperty(navigator, "vendor", {{value: "{vendor}"}});
        window.asked = false; navigator.storage.persist = async () => {{ asked = true }}""")
    sit_down(page, server, "zoo", ["open", "random", "random"])
    wait_for(page, "deciding")
    assert page.evaluate("asked") == asks


@pytest.mark.parametrize("path", ["nowhere", "table/no-such-table", "rules/chess", "table/../x"])
@on_both_transports
def test_a_bad_address_leads_back_home(server, new_page, path):
    page = new_page()
    page.goto(f"{server.url}#/{path}")
    expect(page.get_by_role("heading", name="That didn’t work")).to_be_visible()
    page.get_by_role("link", name="Home").click()
    expect(button(page, "Play now")).to_have_count(len(GAMES))
