"""The PDF that Chromium makes of the sheets, measured."""

import io
import itertools

import pytest
from pypdf import PageObject, PdfReader

from zoocafe.engine.definition import find_game
from zoocafe.printing.paper import PAPERS
from zoocafe.printing.sheets import render_sheets

MM = 25.4 / 72
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
WORDIEST = {
    "a4": {"effect": "add", "target": "matching", "points": 20},
    "letter": {"effect": "flip", "target": "matching"},
}
ANIMALS = ("hedgehog", "rabbit", "cat", "owl", "dog", "crocodile")
LONGEST_STEP = {"effect": "flip", "target": "matching", "cafe": "rival"}
CROWDED = {
    "opening": "in-turn",
    "bidding": "in-turn",
    "bid_cards": "one-suit",
    "accept_bonus": 6,
    "refuse_bonus": 6,
    "free_capacity": 12,
    "quarrels": [["crocodile", animal] for animal in ANIMALS],
    "skills": dict.fromkeys(ANIMALS, (LONGEST_STEP, LONGEST_STEP | {"target": "other-suit"}))
    | {"cat": {"effect": "remove", "target": "lowest"}},
}

BOXES = """(selector) => [...document.querySelectorAll(selector)].map((card) => {
    const [box, leaf] = [card, card.closest(".leaf")].map((each) => each.getBoundingClientRect());
    const mm = [box.x - leaf.x, box.y - leaf.y, box.width, box.height].map((px) => px * 25.4 / 96);
    return [card.firstElementChild.dataset.cafe ?? null, ...mm];
})"""
SPILLING = """() => [...document.querySelectorAll(".rules, .signboard, .cafe-paper-face > *")]
    .filter((box) => box.matches(".rules, p, ol")
        ? box.scrollHeight > box.clientHeight + 1 : box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.textContent)"""


def cuts_on(sheet: PageObject) -> tuple[list[float], list[float]]:
    """Where the 5 mm crop marks point, in mm from the left and from the top."""
    across, down, pen = set(), set(), [0.0, 0.0]

    def follow(operator, operands, matrix, _):
        if operator not in (b"m", b"l"):
            return
        a, b, c, d, e, f = matrix
        x, y = map(float, operands)
        x, y = (a * x + c * y + e) * MM, (sheet.mediabox.height - (b * x + d * y + f)) * MM
        stroke = (round(abs(x - pen[0]), 2), round(abs(y - pen[1]), 2))
        if operator == b"l" and stroke == (0, 5):
            across.add(round(x, 2))
        if operator == b"l" and stroke == (5, 0):
            down.add(round(y, 2))
        pen[:] = x, y

    sheet.extract_text(visitor_operand_before=follow)
    return sorted(across), sorted(down)


@pytest.mark.parametrize(("paper", "language"), [("a4", "ja"), ("letter", "en")])
def test_cards_print_at_their_size_with_backs_behind_them(new_page, paper, language):
    game, (width, height) = find_game("cafe"), SIZES[paper]
    options = game.options.read({"skills": dict.fromkeys(ANIMALS, WORDIEST[paper])})
    page = new_page()
    page.set_content(render_sheets(game, options, PAPERS[paper], language))
    page.emulate_media(media="print")
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages

    assert len(sheets) == 4 + 4 + 1
    for sheet in sheets:
        size = (sheet.mediabox.width * MM, sheet.mediabox.height * MM)
        assert size == pytest.approx((width, height), abs=0.2)
    across, down = cuts_on(sheets[0])
    assert across == pytest.approx([width / 2 + 63 * n for n in (-1.5, -0.5, 0.5, 1.5)], abs=0.05)
    assert down == pytest.approx([height / 2 + 88 * n for n in (-1.5, -0.5, 0.5, 1.5)], abs=0.05)

    fronts, backs = (page.evaluate(BOXES, f".{side} .slot") for side in ("fronts", "backs"))
    places = itertools.cycle(itertools.product(down[:3], across[:3]))
    for (cafe, *front), (behind, *back), (y, x) in zip(fronts, backs, places, strict=False):
        assert front == pytest.approx([x, y, 63, 88], abs=0.05)
        assert back == pytest.approx([width - x - 63, y, 63, 88], abs=0.05)
        assert behind == cafe
    assert (len(fronts), len(backs)) == (36, 36)
    assert page.evaluate(SPILLING) == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_rules_fit_one_page_under_any_variants(new_page, language):
    game, page = find_game("cafe"), new_page()
    page.emulate_media(media="print")
    short_skills = CROWDED | {"skills": dict.fromkeys(ANIMALS, WORDIEST["letter"])}
    for rules in (CROWDED, short_skills, {"skills": CROWDED["skills"]}, *game.options.named_rules):
        options = game.options.read(rules)
        page.set_content(render_sheets(game, options, PAPERS["letter"], language, backs=False))
        assert page.evaluate(SPILLING) == []
