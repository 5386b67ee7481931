"""Makes Zoo Stock's moves as a player would: by touch on a phone, by mouse otherwise."""

from playwright.sync_api import Page
from screens import press

FREE_CARDS = ".hand-card[aria-disabled=false][aria-pressed=false]"
READY = ".zoo-confirm[aria-disabled=false]"


def make_move(page: Page) -> None:
    """Choose the last cards allowed, or keep the columns' order, and confirm."""
    confirm = page.locator(".zoo-confirm")
    while confirm.get_attribute("aria-disabled") == "true":
        press(page.locator(FREE_CARDS).last)
    press(confirm)
