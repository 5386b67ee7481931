"""Leaving, abandoning, stand-ins and the timer, as everyone at the table sees them."""

import json
import re

import pytest
from hosting import on_both_transports
from people import (
    GAMES,
    button,
    document_of,
    driver_of,
    finish_by_api,
    move_by_api,
    play_together,
    seat_friends,
    table_of,
)
from playwright.sync_api import Page, expect
from screens import check_screen, step, wait_for

SEATS = ["open", "open", "novice"]
REVIEW_MS = 300_000


def sit(page: Page, server, table: str, *tokens: str) -> Page:
    page.goto(f"{server.url}#/table/{table}/seat/{'/'.join(tokens)}")
    wait_for(page)
    return page


def choose_from_menu(page: Page, choice: str, confirmation: str) -> None:
    button(page, "Players and settings").click()
    button(page, choice).click()
    button(page, confirmation).click()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_friends_finish_a_game_that_someone_leaves_half_way(server, new_page, game):
    table, tokens = seat_friends(server, ["open"] * 3, game=game)
    aki, ben, chie = pages = [new_page(), new_page("phone"), new_page("phone")]
    for page, token in zip(pages, tokens, strict=True):
        sit(page, server, table, token)
    play_together(pages, game, moves=9)

    button(ben, "Players and settings").click()
    button(ben, "Leave the game").click()
    expect(ben.get_by_role("dialog")).to_contain_text("A bot will finish the game in your seat")
    check_screen(ben)
    button(ben, "Leave for good").click()
    for page in (aki, chie):
        expect(page.locator(".toast")).to_contain_text("Ben left the game.")
    expect(button(ben.locator(f"[data-game={game}]"), "Play now")).to_be_visible()
    expect(ben.locator(".game-row")).to_have_count(0)

    play_together([aki, chie], game)
    expect(aki.locator(".podium li", has_text="Left the game").locator("bdi")).to_have_text("Ben")
    marked = aki.locator(".table-log [data-autoplayed=left]")
    expect(marked.first).to_contain_text("Left the game")
    in_the_game = marked.count()
    aki.get_by_role("link", name="Replay").click()
    expect(aki.get_by_label("Point of view")).to_contain_text("As Ben")
    button(aki, "To the end").click()
    expect(marked).to_have_count(in_the_game)


@pytest.mark.slow
def test_a_game_is_abandoned_once_everyone_agrees(server, new_page):
    table, tokens = seat_friends(server, SEATS)
    aki = sit(new_page(), server, table, tokens[0])
    ben = sit(new_page("phone"), server, table, tokens[1])
    choose_from_menu(aki, "Propose abandoning", "Propose it")
    expect(aki.locator(".request")).to_contain_text("Waiting for Ben to answer.")
    expect(ben.locator(".request")).to_contain_text("Aki would like to abandon the game.")
    expect(ben).to_have_title(re.compile("Abandon the game?"))
    button(ben, "Keep playing").click()
    expect(aki.locator(".toast")).to_contain_text("won\u2019t be abandoned")
    expect(aki.locator(".request")).to_have_count(0)

    choose_from_menu(ben, "Propose abandoning", "Propose it")
    button(aki, "Agree").click()
    for page in (aki, ben):
        sheet = page.get_by_role("dialog", name="Game abandoned")
        expect(sheet.get_by_role("link", name="Home")).to_be_visible()
    check_screen(ben)
    button(aki, "Rematch").click()
    button(ben, "Take your seat").click()
    for page in (aki, ben):
        wait_for(page, "deciding")
    assert table_of(aki) == table_of(ben) != table


@pytest.mark.slow
def test_someone_away_cannot_block_a_vote(server, new_page):
    table, tokens = seat_friends(server, SEATS, game="cafe")
    aki = sit(new_page("phone"), server, table, tokens[0])
    choose_from_menu(aki, "Propose abandoning", "Propose it")
    button(aki.locator(".request"), "Let a bot play").click()
    expect(aki.get_by_role("dialog", name="Game abandoned")).to_be_visible()

    watcher = new_page()
    watcher.goto(aki.url)
    watcher.get_by_role("dialog").get_by_role("link", name="Home").click()
    expect(watcher.locator(".table-screen")).to_have_count(0)


@on_both_transports
def test_people_on_one_device_abandon_from_under_the_cover(server, new_page):
    page = new_page()
    table, tokens = seat_friends(server, SEATS)
    sit(page, server, table, *tokens)
    choose_from_menu(page, "Abandon the game", "Abandon it")
    expect(page.get_by_role("dialog", name="Game abandoned")).to_be_visible()
    expect(page.locator(".cover, .hand [data-card]")).to_have_count(0)


@pytest.mark.slow
def test_an_idle_player_is_warned_stood_in_for_and_takes_the_seat_back(server, new_page):
    table, tokens = seat_friends(server, SEATS)
    aki = sit(new_page(), server, table, tokens[0])
    ben = sit(new_page("phone"), server, table, tokens[1])
    step(aki, driver_of("zoo"))
    button(ben, "Log").click()
    button(aki, "Warn them").click()
    warning = ben.get_by_role("alertdialog", name="Are you still there?")
    expect(warning.get_by_role("timer")).to_have_text(re.compile(r"0:[23]\d"))
    expect(ben).to_have_title(re.compile("Are you still there?"))
    expect(aki.locator(".status")).to_contain_text("A bot will play for Ben unless they answer.")
    check_screen(ben)

    expect(aki.locator(".toast")).to_contain_text("A bot is standing in for Ben.")
    expect(warning).to_have_count(0)
    line = ben.locator("[data-autoplayed=stand_in]").first
    expect(line).to_contain_text("Stand-in A bot playing for you discarded")
    ben.keyboard.press("Escape")
    button(ben, "Take my seat back").click()
    expect(aki.locator(".toast")).to_contain_text("Ben is back.")
    assert not document_of(server, table)["seats"][1]["stand_in"]


def test_im_here_answers_a_warning_over_any_sheet(server, new_page):
    table, tokens = seat_friends(server, SEATS)
    page = new_page("phone")

    def warn(message: str) -> str:
        """A real warning takes half a minute to earn."""
        document = json.loads(message)
        if document.get("view") and 0 not in document["view"]["to_move"]:
            document["seats"][1]["warning"] = 30
        return json.dumps(document)

    page.route_web_socket(
        "**/socket",
        lambda socket: socket.connect_to_server().on_message(lambda sent: socket.send(warn(sent))),
    )
    sit(page, server, table, tokens[1])
    button(page, "Rules").click()
    move_by_api(server, table, tokens[0])
    with page.expect_response("**/seats/1/stand-in") as answer:
        button(page.get_by_role("alertdialog"), "I\u2019m here").click()
    assert answer.value.request.method == "DELETE"
    assert answer.value.ok


def test_the_timer_ignores_a_change_of_the_devices_clock(server, new_page):
    table, tokens = seat_friends(server, SEATS, turn_seconds=300)
    page = sit(new_page(), server, table, tokens[0])
    timer = page.get_by_role("timer")
    shown = timer.text_content()
    page.evaluate("const now = Date.now; Date.now = () => now() + 3600_000; null")
    expect(timer).not_to_have_text(shown)
    assert re.fullmatch(r"[34]:\d\d", timer.text_content())


@pytest.mark.slow
@pytest.mark.usefixtures("networks")
def test_a_move_by_the_timer_is_told_as_such_and_not_judged(server, new_page):
    table, tokens = seat_friends(server, SEATS, game="cafe", turn_seconds=10)
    page = sit(new_page(), server, table, tokens[0])
    move_by_api(server, table, tokens[1])
    expect(page.locator(".toast")).to_contain_text("Time ran out, so a bot moved for you.")
    log = page.locator(".table-log")
    expect(log).to_contain_text("Out of time A bot playing for you chose")
    expect(log).to_contain_text("Out of time A bot playing for you opened with")
    expect(log).not_to_contain_text("You opened")

    page.goto("about:blank")
    finish_by_api(server, table, *tokens)
    page.goto(f"{server.url}#/replay/{table}/review")
    skipped = "A bot made 1 move for you. It was not judged."
    expect(page.locator(".review")).to_contain_text(skipped, timeout=REVIEW_MS)
