"""The sheets as a printer would get them. A PDF's text can be right while its picture is not."""

import subprocess

import pytest
from phones import open_phone
from PIL import Image, ImageChops, ImageFilter

from zoocafe.engine.definition import find_game
from zoocafe.printing.paper import CARD_HEIGHT, CARD_WIDTH, PAPERS
from zoocafe.printing.sheets import render_sheets

DOTS_PER_MM = 3
TOLERANCE = 0.03


def printed(phone, page):
    phone.open(page.as_uri())
    folder = page.with_name(type(phone).__name__)
    folder.mkdir()
    command = ["pdftoppm", "-r", str(DOTS_PER_MM * 25.4), "-", folder / "sheet"]
    subprocess.run(command, input=phone.print(), check=True)
    return [Image.open(path).convert("RGB") for path in sorted(folder.iterdir())]


def cards_on(sheet, paper):
    for row in range(3):
        for column in range(3):
            x, y = paper.left + column * CARD_WIDTH, paper.top + row * CARD_HEIGHT
            yield sheet.crop([mm * DOTS_PER_MM for mm in (x, y, x + CARD_WIDTH, y + CARD_HEIGHT)])


def share_unlike(one, other):
    """Blurred first, since no two browsers set type on quite the same pixels."""
    blurred = (card.filter(ImageFilter.GaussianBlur(DOTS_PER_MM)) for card in (one, other))
    counts = ImageChops.difference(*blurred).convert("L").histogram()
    return sum(counts[32:]) / sum(counts)


@pytest.mark.slow
@pytest.mark.parametrize("phone", ["firefox"], indirect=True)
@pytest.mark.parametrize(("paper", "language"), [(PAPERS["a4"], "ja"), (PAPERS["letter"], "en")])
def test_firefox_prints_every_card_as_chromium_does(phone, tmp_path, paper, language):
    game, page = find_game("cafe"), tmp_path / "sheets.html"
    page.write_text(render_sheets(game, game.options.read({}), paper, language), "utf-8")
    sheets = printed(phone, page)
    with open_phone("chromium") as chromium:
        models = printed(chromium, page)

    assert len(sheets) == len(models) == 4 + 4 + 1
    for sheet in sheets:
        size = [dots / DOTS_PER_MM for dots in sheet.size]
        assert size == pytest.approx([paper.width, paper.height], abs=1)
    cards, model_cards = (
        [card for sheet in each[:8] for card in cards_on(sheet, paper)] for each in (sheets, models)
    )
    unlike = list(map(share_unlike, cards, model_cards))
    assert max(unlike) < TOLERANCE
    assert share_unlike(*model_cards[:2]) > TOLERANCE, "a hedgehog would pass for a rabbit"
