"""Moves at the Animal Café's table, made as a player makes them."""

from playwright.sync_api import Locator, Page

CARDS = ".cafe-hands .hand-card[aria-disabled=false]"
OPTIONS = ".cafe-option[aria-disabled=false]"
CONFIRM = ".cafe-confirm"


def phase_of(page: Page) -> str | None:
    return page.locator(".cafe-table").get_attribute("data-phase")


def press(target: Locator) -> None:
    """A tap on a touch screen, and a click elsewhere."""
    if target.page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()


def plan_move(page: Page) -> Locator:
    """Choose the first card and target that are allowed. Gives the button that makes the move."""
    if phase_of(page) == "answer":
        return page.locator(".cafe-buttons [data-key=accept]")
    for choices in (page.locator(CARDS), page.locator(OPTIONS)):
        if choices.count() and choices.first.get_attribute("aria-pressed") != "true":
            press(choices.first)
    return page.locator(CONFIRM)


def make_move(page: Page) -> None:
    """Make one legal move. The table must be waiting for the player's decision."""
    press(plan_move(page))
