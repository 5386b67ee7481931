"""What people do around a table, in the English page."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any

from harness import Server
from playwright.sync_api import Locator, Page, expect
from screens import SETTLED, state_of, step

GAMES = ("zoo", "cafe")
SHORT = {"zoo": {"rounds": 1, "discards": 4}, "cafe": {"end_hand": 4}}


def driver_of(game: str) -> Callable[[Page], object]:
    return importlib.import_module(f"{game}_driver").make_move


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def choose(page: Page, group: str, choice: str) -> None:
    """In a row of radio buttons, or in a menu."""
    radios, menu = (page.get_by_role(r, name=group, exact=True) for r in ("radiogroup", "combobox"))
    radios.or_(menu).wait_for()
    if menu.count():
        menu.select_option(label=choice)
    else:
        radios.get_by_role("radio", name=choice, exact=True).check()


def table_of(page: Page) -> str:
    page.wait_for_url("**/*#/table/*")
    return page.url.rpartition("/")[2]


def tokens_of(page: Page) -> list[str]:
    key = f"zoocafe.table.{table_of(page)}"
    return page.evaluate("key => JSON.parse(localStorage[key]).tokens", key)


def document_of(server: Server, table: str, token: str | None = None) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return server.api.get(f"tables/{table}", headers=headers).raise_for_status().json()


def seen_by(page: Page, server: Server) -> dict[str, Any]:
    """What the server says to the page's first seat."""
    return document_of(server, table_of(page), tokens_of(page)[0])


def move_by_api(server: Server, table: str, token: str, place: int = 0) -> bool:
    """Make one of a seat's legal moves, by default the first, if it has any."""
    document = document_of(server, table, token)
    if document["legal_moves"]:
        move = {"move": document["legal_moves"][place], "decision": document["decision"]}
        headers = {"Authorization": f"Bearer {token}"}
        server.api.post(f"tables/{table}/moves", json=move, headers=headers).raise_for_status()
    return bool(document["legal_moves"])


def finish_by_api(server: Server, table: str, *tokens: str) -> dict[str, Any]:
    while not (document := document_of(server, table))["result"]:
        for token in tokens:
            move_by_api(server, table, token)
    return document


def host_a_lobby(page: Page, server: Server, game: str = "zoo", name: str = "Aki") -> str:
    """Make a lobby of three from the home page, and give its invitation."""
    page.goto(server.url)
    button(page.locator(f"[data-game={game}]"), "With friends").click()
    choose(page, "Players", "3")
    page.get_by_label("Your name").fill(name)
    button(page, "Make a table").click()
    return page.get_by_label("Link", exact=True).input_value()


def accept(page: Page, invitation: str, name: str) -> None:
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".seat-row", has_text="You")).to_contain_text(name)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def seat_friends(
    server: Server,
    seats: list[str],
    joining: int | None = None,
    game: str = "zoo",
    names: Sequence[str] = ("Aki", "Ben", "Chie", "Dan"),
    **more: Any,
) -> tuple[str, list[str]]:
    """Make a short game through the API. Gives its id and the seats' tokens, the host's first."""
    plan = {"game": game, "seats": seats, "options": SHORT[game], **more}
    made = server.api.post("tables", json=plan).raise_for_status().json()
    tokens = []
    for name in names[: seats.count("open")][:joining]:
        headers = {} if tokens else bearer(made["host_token"])
        path = f"tables/{made['table']}/join"
        joined = server.api.post(path, json={"name": name}, headers=headers)
        tokens.append(joined.raise_for_status().json()["token"])
    return made["table"], tokens


def open_seat(page: Page, server: Server, table: str, token: str) -> None:
    page.goto(f"{server.url}#/table/{table}/seat/{token}")
    page.locator(".lobby, .table-screen").wait_for()


def play_together(pages: list[Page], game: str, moves: int | None = None) -> None:
    """Let whoever is asked act, for a number of moves or until everyone sees the result."""
    for _ in range(3000):
        states = [state_of(page) for page in pages]
        if moves == 0 or set(states) == {"over"}:
            return
        asked = [p for p, state in zip(pages, states, strict=True) if state in SETTLED[:-1]]
        if not asked:
            pages[0].evaluate("new Promise(requestAnimationFrame)")
        elif step(asked[0], driver_of(game)) == "deciding" and moves:
            moves -= 1
    raise AssertionError("the game stalled")
