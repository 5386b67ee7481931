"""Makes the Animal Café's moves as a player would: by touch on a phone, by mouse otherwise."""

from playwright.sync_api import Locator, Page
from screens import press

CARDS = ".cafe-hands .hand-card[aria-disabled=false]"
OPTIONS = ".cafe-option[aria-disabled=false]"
CONFIRM = ".cafe-confirm"


def phase_of(page: Page) -> str | None:
    return page.locator(".cafe-table").get_attribute("data-phase")


def plan_move(page: Page) -> Locator:
    """Choose the first card and target that are allowed. Gives the button that makes the move."""
    if phase_of(page) == "answer":
        return page.locator(".cafe-buttons [data-key=accept]")
    for choices in (page.locator(CARDS), page.locator(OPTIONS)):
        if choices.count() and choices.first.get_attribute("aria-pressed") != "true":
            press(choices.first)
    return page.locator(CONFIRM)


def commit(button: Locator) -> None:
    """Press a move's button, again if it came so soon that the table took it for a double tap."""
    screen = button.page.locator(".table-screen")
    decision = screen.get_attribute("data-decision")
    for _ in range(20):
        press(button)
        if screen.get_attribute("data-decision") != decision:
            return
    raise AssertionError("the button makes no move")


def make_move(page: Page) -> None:
    commit(plan_move(page))
