"""A result says who won what, and why."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import check_screen

import zoocafe

CASES = Path(__file__).parents[1] / "cases"
NAMES = ["Aki", "Ben", "Chie", "Dan"]


def game_with(winners, name, **options):
    """The first seeded game between novices that this many players win."""
    for seed in range(1000):
        game, bot = zoocafe.new(name, 3, seed, options), zoocafe.bot("novice", seed)
        while not game.result:
            game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
        if len(game.result.winners) == winners:
            return game
    raise AssertionError("no such game")


def named(seats):
    *others, last = (NAMES[seat] for seat in seats)
    return f"{', '.join(others)} and {last}" if others else last


def event_of(game, kind):
    return next(event for event in game.view(None).events() if event["type"] == kind)


@pytest.fixture
def summary_of(new_page, server):
    """Shows a finished game's summary in a sheet, as a spectator gets it."""
    page = new_page("phone")
    page.goto(server.url)
    page.locator("[data-game]").first.wait_for()

    def show(game):
        page.evaluate(
            """async ([view, names]) => {
              const { summary } = await import(`./games/${view.game}/index.js`);
              const { openSheet } = await import("./kit/sheet.js");
              document.querySelector("dialog")?.remove();
              openSheet("Result", summary(view, { names, you: null }));
            }""",
            [game.view(None).to_dict(), NAMES],
        )
        return page.locator("dialog")

    return show


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_it_tells_a_plain_win_from_a_shared_one(summary_of, name):
    game = game_with(1, name)
    sheet = summary_of(game)
    top = max(game.result.scores)
    expect(sheet).to_contain_text(f"wins: {named(game.result.winners)}, with {top} points.")
    expect(sheet).not_to_contain_text("Level")

    game = game_with(2, name)
    expect(summary_of(game)).to_contain_text(f": {named(game.result.winners)}. The win is shared.")


def test_it_says_when_more_cafes_broke_a_tie(summary_of):
    game = zoocafe.load(CASES / "cafe-more-cafes-wins.json")
    tie = event_of(game, "tie_broken")
    sheet = summary_of(game)
    expect(sheet.locator(".cafe-result")).to_have_text(
        f"Level on {max(game.result.scores)} points: {named(tie['tied'])}. "
        f"Owning more cafés breaks the tie, and {named(game.result.winners)} owned {tie['cafes']}."
    )
    check_screen(sheet.page)


def test_it_says_when_an_extra_round_broke_a_tie(summary_of):
    game = zoocafe.load(CASES / "zoo-extra-round.json")
    sheet = summary_of(game)
    tied = named(event_of(game, "extra_round")["tied"])
    expect(sheet).to_contain_text(f": {tied}. So everyone played one extra round.")
    expect(sheet.locator("caption").first).to_have_text("Extra round")


@pytest.mark.parametrize(
    ("case", "why"),
    [("tie-goes-to-holder", "A tie: the holder keeps it"), ("tie-leaves-no-owner", "no owner.")],
)
def test_each_cafe_has_its_name_its_stakes_and_the_reason_for_a_tie(summary_of, case, why):
    game = zoocafe.load(CASES / f"cafe-{case}.json")
    sheet = summary_of(game)
    expect(sheet).to_contain_text(why)
    expect(sheet.locator("[data-suit=sakura] > .cafe-sum-name")).to_have_text("Sakura Café")
    for name, cafe in game.view(None).to_dict()["table"]["cafes"].items():
        chips = sheet.locator(f".cafe-sum[data-suit={name}] + p .cafe-stake").all_text_contents()
        stakes = [f"{NAMES[seat]}{stake}" for seat, stake in enumerate(cafe["stakes"]) if stake]
        assert sorted(chips) == stakes
