import re

import pytest
from harness import Server
from people import (
    GAMES,
    SHORT,
    accept,
    button,
    choose,
    document_of,
    driver_of,
    host_a_lobby,
    play_together,
    seen_by,
    table_of,
    tokens_of,
)
from playwright.sync_api import Page, expect
from screens import check_screen, step, wait_for

MARKUP = "<img src=x>&amp;"
NO_CLIPBOARD = """delete Navigator.prototype.clipboard;
    addEventListener("copy", ({target}) => {
        window.copied = target.value.slice(target.selectionStart, target.selectionEnd) })"""


class Line:
    """A page's sockets, which the test can cut, or leave looking open while nothing arrives."""

    def __init__(self, page: Page) -> None:
        self.sockets = []
        self.silent = []
        self.down = False
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, near) -> None:
        if self.down:
            return
        far = near.connect_to_server()
        far.on_message(lambda message: None if near in self.silent else near.send(message))
        self.sockets.append((near, far))

    def go_silent(self) -> None:
        self.silent = [near for near, _ in self.sockets]

    def cut(self) -> None:
        self.down = True
        for end in self.sockets.pop():
            end.close()


def start_with_a_guest(host: Page, guest: Page, server: Server) -> str:
    invitation = host_a_lobby(host, server)
    accept(guest, invitation, "Ben")
    expect(host.get_by_text("Waiting for 1 more…")).to_be_visible()
    button(host, "Start with bots").click()
    for page in (host, guest):
        wait_for(page, "deciding")
    return invitation


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_friends_play_through_a_dropped_connection_and_a_crash_to_a_rematch(
    new_page, tmp_path, game
):
    host = new_page("desktop", failing_requests=True)
    guest = new_page("phone", failing_requests=True)
    line = Line(guest)
    pages = [host, guest]
    with Server(tmp_path) as server:
        words = server.api.get("words/en").json()["games"][game]
        accept(guest, host_a_lobby(host, server, game), "Ben")
        table = table_of(host)
        for option, value in SHORT[game].items():
            label = words[f"ui.option.{option}"]
            choose(host, label, str(value))
            expect(guest.locator(".chips")).to_contain_text(f"{label}: {value}")
        host.get_by_label("Seat 3").select_option(label="Beginner bot")
        button(host, "Start the game").click()
        play_together(pages, game, moves=3)

        line.cut()
        expect(guest.get_by_text("Reconnecting…")).to_be_visible()
        expect(host.locator(".seat-badge.away").first).to_contain_text("Ben")
        line.down = False
        expect(host.locator(".seat-badge.away")).to_have_count(0)
        play_together(pages, game, moves=2)

        heard = guest.locator(".table-log li").all_text_contents()
        server.kill()
        for page in pages:
            expect(page.get_by_text("Reconnecting…")).to_be_visible()
        server.start()
        play_together(pages, game)

        assert guest.locator(".table-log li").all_text_contents()[: len(heard)] == heard
        result = document_of(server, table)["result"]
        scores = [str(score) for score in sorted(result["scores"], reverse=True)]
        for page in pages:
            expect(page.locator(".podium-step b")).to_have_text(scores)

        button(guest, "Rematch").click()
        button(host, "Take your seat").click()
        for page in pages:
            wait_for(page, "deciding")
        assert table_of(host) == table_of(guest) != table
        button(guest, "Players and settings").click()
        wins = ["1 win" if seat in result["winners"] else "0 wins" for seat in range(3)]
        expect(guest.locator(".seat-row > .chip")).to_have_text(wins)


def test_the_host_runs_the_lobby_and_names_stay_text(server, new_page):
    host, guest = new_page(), new_page("phone")
    host.add_init_script(NO_CLIPBOARD)
    invitation = host_a_lobby(host, server)
    expect(host.locator(".qr path")).to_be_visible()
    button(host, "Copy link").click()
    expect(button(host, "Copied")).to_be_visible()
    assert host.evaluate("copied") == invitation
    assert invitation == f"{server.url}?openExternalBrowser=1#/table/{table_of(host)}"

    accept(guest, invitation, MARKUP)
    expect(guest.locator(".lobby select")).to_have_count(0)
    button(host, f"Remove {MARKUP}").click()
    expect(guest.get_by_text(re.compile("host.* removed you"))).to_be_visible()
    button(guest, "Sit down").click()
    button(guest, "Leave the table").click()
    expect(host.get_by_text("Waiting for 2 more…")).to_be_visible()
    expect(guest.locator(".game-row")).to_have_count(0)

    accept(guest, invitation, MARKUP)
    host.get_by_label("Turn timer").select_option(label="5 minutes")
    expect(guest.get_by_text("Turn timer: 5 minutes")).to_be_visible()
    button(host, "Start with bots").click()
    expect(host.locator(".seat-badge bdi", has_text=MARKUP).first).to_be_visible()
    expect(guest.get_by_role("timer")).to_have_text(re.compile(r"[345]:\d\d"))


def test_reactions_spectators_and_a_stand_in(server, new_page):
    host, guest, watcher = new_page(), new_page("phone"), new_page("phone")
    invitation = start_with_a_guest(host, guest, server)
    watcher.goto(invitation)
    button(watcher, "Watch").click()
    assert watcher.locator(".table-root .hand [data-card]").count() == 0
    button(guest, "Send a reaction").click()
    button(guest, "Hello!").click()
    expect(host.locator("#announcer")).to_contain_text("Ben: Hello!")

    guest.goto("about:blank")
    step(host, driver_of("zoo"))
    expect(host.locator(".status")).to_contain_text("Waiting for Ben, who is away.")
    expect(host).to_have_title("Zoo Stock · zoocafe")
    button(host, "Let a bot play").click()
    wait_for(host, "deciding")
    expect(host).to_have_title(re.compile("Your turn"))
    expect(watcher.locator(".table-log")).to_contain_text("Ben chose 3 cards")

    button(host, "Players and settings").click()
    expect(host.get_by_role("dialog")).to_contain_text("1 watching")
    ben = host.locator(".seat-row", has_text="Ben")
    expect(ben).to_contain_text("a bot standing in")
    guest.goto(server.url)
    expect(guest.locator(".game-row")).to_contain_text("In progress")
    assert seen_by(host, server)["seats"][1]["stand_in"]
    guest.get_by_role("link", name="In progress").click()
    expect(ben).to_contain_text("Connected")


@pytest.mark.slow
def test_a_seat_moves_by_private_link_or_with_the_hosts_approval(server, new_page):
    host, guest, second, third = (new_page() for _ in range(4))
    invitation = start_with_a_guest(host, guest, server)
    hand = guest.locator(".hand").aria_snapshot()
    token = tokens_of(guest)[0]
    button(guest, "Players and settings").click()
    button(guest, "Move to another device").click()
    asked = []
    second.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    second.goto(guest.get_by_label("Link", exact=True).input_value())
    wait_for(second, "deciding")
    assert second.locator(".hand").aria_snapshot() == hand
    assert second.url == invitation
    assert not any(token in url for url in asked)

    third.goto(invitation)
    button(third, "Get my seat back").click()
    button(third, "That’s me: Ben").click()
    button(host, "Refuse").click()
    expect(third.get_by_text("turned down")).to_be_visible()
    button(third, "That’s me: Ben").click()
    expect(button(host, "Let them in")).to_be_visible()
    expect(guest.locator(".request")).to_contain_text("That is your seat.")
    button(host, "Let them in").click()
    wait_for(third, "deciding")
    assert third.locator(".hand").aria_snapshot() == hand
    expect(button(second, "Watch")).to_be_visible()
    expect(second.locator(".hand [data-card]")).to_have_count(0)


@pytest.mark.slow
def test_a_phone_wakes_to_a_dead_socket_and_a_lost_answer(server, new_page):
    host, guest = new_page(), new_page("phone", failing_requests=True)
    line = Line(guest)
    start_with_a_guest(host, guest, server)
    line.go_silent()
    step(host, driver_of("zoo"))
    guest.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(guest.locator(".table-log")).to_contain_text("Aki chose 3 cards")
    assert len(line.sockets) > len(line.silent)

    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    guest.route("**/moves", lose_the_first_answer)
    with guest.expect_response("**/moves") as answer:
        step(guest, driver_of("zoo"))
    assert answer.value.ok
    assert sent[0] == sent[1]
    events = seen_by(guest, server)["view"]["events"]
    assert sum(event["type"] == "discarded" and event["seat"] == 1 for event in events) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_lobby_fits_a_phone_in_japanese(new_page, server, game):
    page = new_page("phone", "ja")
    page.goto(server.url)
    button(page.locator(f"[data-game={game}]"), "友だちと遊ぶ").tap()
    page.get_by_label("あなたの名前").fill("あき")
    button(page, "テーブルを作る").tap()
    expect(page.locator("[data-key=start]")).to_be_in_viewport(ratio=1)
    check_screen(page)
