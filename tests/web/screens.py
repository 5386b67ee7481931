"""What any browser test does at a table, whatever the game."""

from collections.abc import Callable
from typing import Any

from axe_playwright_python.sync_playwright import Axe
from harness import Server
from playwright.sync_api import Locator, Page

SETTLED = ("deciding", "holding", "tip", "cover", "over")


def sit_down(page: Page, server: Server, game: str, seats: list[str], **more: Any) -> str:
    """Make a table through the API and open it in the page, which gets every open seat."""
    made = server.api.post("tables", json={"game": game, "seats": seats, **more})
    table = made.raise_for_status().json()["table"]
    names = ["Aki", "Ben", "Chie", "Dan"][: seats.count("open")]
    joined = [server.api.post(f"tables/{table}/join", json={"name": name}) for name in names]
    tokens = [answer.raise_for_status().json()["token"] for answer in joined]
    page.goto(f"{server.url}#/table/{table}/seat/{'/'.join(tokens)}")
    return table


def wait_for(page: Page, *states: str) -> str:
    """Wait until the table is in one of the states, by default any that needs a person."""
    wanted = ",".join(f".table-screen[data-state={state}]" for state in states or SETTLED)
    found = page.wait_for_function(
        "wanted => document.querySelector(wanted)?.dataset.state", arg=wanted
    )
    return found.json_value()


def state_of(page: Page) -> str | None:
    return page.locator(".table-screen").get_attribute("data-state")


def step(page: Page, make_move: Callable[[Page], object], keyboard: bool = False) -> str:
    """Do the one thing that the table next asks of a person, and say which state that was."""
    state = wait_for(page)
    if state == "deciding":
        decision = page.locator(".table-screen").get_attribute("data-decision")
        make_move(page)
        page.wait_for_function(
            "was => document.querySelector('.table-screen').dataset.decision !== was", arg=decision
        )
    elif state != "over":
        if keyboard:
            page.keyboard.press("Enter")
        else:
            page.locator("[data-proceed]:visible").click()
    return state


def play_to_the_end(
    page: Page, make_move: Callable[[Page], object], keyboard: bool = False
) -> list[str]:
    """Play until the result shows. Gives the states met on the way, in order."""
    states = [step(page, make_move, keyboard)]
    while states[-1] != "over":
        states.append(step(page, make_move, keyboard))
    return states


def press(target: Locator) -> None:
    if target.page.viewport_size["width"] < 500:
        target.tap()
    else:
        target.click()


def check_screen(page: Page) -> None:
    """Fail on a serious or critical axe finding, or if the page scrolls sideways."""
    page.evaluate(
        "document.getAnimations()"
        ".filter(a => a.effect.getComputedTiming().endTime < Infinity).forEach(a => a.finish())"
    )
    findings = [
        f"{found['id']}: {node['target']}: {node['failureSummary']}"
        for found in Axe().run(page).response["violations"]
        if found["impact"] in ("serious", "critical")
        for node in found["nodes"]
    ]
    assert not findings, "\n".join(findings)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
