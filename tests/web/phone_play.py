"""Playing either game on a `Phone`, by clicks alone."""

from collections.abc import Callable

from phones import Phone
from screens import SETTLED

FREE_CARDS = ".hand-card[aria-disabled=false][aria-pressed=false]"
FREE_OPTIONS = ".cafe-option[aria-disabled=false][aria-pressed=false]"
CONFIRM = ":is(.zoo-confirm, .cafe-confirm)[aria-disabled=false], .cafe-buttons [data-key=accept]"
CHOSEN_CARD = ".cafe-hands .hand-card[aria-pressed=true]"
STILL = "*, ::before, ::after { animation: none !important; transition: none !important }"


def set_settings(phone: Phone, **settings: str) -> None:
    phone.run("(s) => { localStorage['zoocafe.settings'] = JSON.stringify(s) }", settings)
    phone.reload()
    if settings.get("speed") == "instant":  # With no GPU, drawing frames is most of a test's time.
        phone.run("(rule) => document.styleSheets[0].insertRule(rule)", STILL)


def screen_of(phone: Phone) -> dict[str, str]:
    """The table's `state` and `decision`, once there is a table."""
    return phone.wait_until(
        "() => { const data = document.querySelector('.table-screen')?.dataset;"
        " return data?.state && { ...data } }"
    )


def make_move(phone: Phone) -> None:
    """Choose the first things allowed until the move is whole, and confirm it."""
    decision = screen_of(phone)["decision"]
    for _ in range(40):
        if phone.has(CONFIRM):
            phone.click(CONFIRM)
        elif phone.has(CHOSEN_CARD) or not phone.has(FREE_CARDS):
            phone.click(FREE_OPTIONS)
        else:
            phone.click(FREE_CARDS)
        if screen_of(phone).get("decision") != decision:
            return
    raise AssertionError("the clicks make no move")


def play(phone: Phone, moves: int | None = None, friends: Callable[[], object] = bool) -> int:
    """Make some moves, or play until the result shows. Gives the number made.

    `friends` is called whenever the phone waits for others.
    """
    made = 0

    def is_asked() -> bool:
        friends()
        return screen_of(phone)["state"] in SETTLED

    while made != moves:
        phone.poll(is_asked, "the table to ask for something")
        state = screen_of(phone)["state"]
        if state == "over":
            break
        if state == "deciding":
            make_move(phone)
            made += 1
        elif state in SETTLED:
            phone.click("[data-proceed]")
    return made
