"""Whether the coach's explanations hold, what they cost, and whether the puzzles' answers stand.

    python run.py bench why [--size 1] [--seed 1] [--only claims|answers|opening] [--show]

Every deal is new. --size multiplies the number of games and puzzles, and --show prints each
explanation in both languages. `opening` builds the static site, and drives Chromium at phone size.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import zoocafe
from zoocafe.coach import review as reviewing
from zoocafe.coach.evidence import Evidence
from zoocafe.coach.puzzles import mining
from zoocafe.coach.puzzles.collection import shipped
from zoocafe.coach.why import WHY_DEALS, Explanation, explain
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import Game
from zoocafe.engine.view import View
from zoocafe.server.workers.threads import exercise
from zoocafe.simulation.intervals import share_interval
from zoocafe.text.messages import LANGUAGES, Speaker

VARIANTS = [
    "second-draft",
    {"skills": "tuned", "refuse_bonus": 2, "free_capacity": 3, "bidding": "in-turn"},
    {"accept_bonus": 2, "quarrels": [["cat", "dog"], ["owl", "crocodile"]], "bid_cards": "one"},
    {"opening": "in-turn", "residents": "face-up", "bid_cards": "none"},
]
TABLES: dict[str, tuple[str, list[Any], int]] = {
    "Zoo Stock": ("zoo", [None], 6),
    "Café": ("cafe", [{"skills": "tuned"}], 12),
    "Café's variants": ("cafe", VARIANTS, 8),
}
FRESH_DEALS = 3 * WHY_DEALS
PUZZLES, OPENED = 40, 12
NAMES = ["Aki", "Ben", "Chie", "Dan"]

# From the change of address to the end of the first frame in which a move can be made.
OPEN = """(address) => new Promise((done) => {
    const began = performance.now(), id = address.split("/").at(-1);
    location.hash = address;
    const look = () => requestAnimationFrame(() => {
        if (!document.querySelector(`[data-decision="${id}"]`)) return look();
        setTimeout(() => done(performance.now() - began));
    });
    look();
})"""


class Reviewed(NamedTuple):
    seconds: float
    seconds_on_why: float
    faults: list[tuple[View, Explanation]]


def beginners_game(name: str, players: int, options: Any, rng: random.Random) -> Game:
    """`novice` in seat 0, among `learned` ones."""
    if isinstance(options, str):
        options = GAMES[name].options.named_rules[options]
    game = zoocafe.new(name, players, rng.getrandbits(62), options)
    bots = [zoocafe.bot(bot, rng.getrandbits(62)) for bot in ("novice", "learned")]
    while game.to_move:
        seat = game.to_move[0]
        game.play(seat, bots[seat > 0].choose(game.view(seat)))
    return game


def reviewed(game: Game) -> Reviewed:
    """A review without its reasons is the same work, less the calls of `explain`."""
    faults, spans = [], []

    def timed(view: View, *args: Any) -> Explanation | None:
        began = time.process_time()
        faults.append((view, why := explain(view, *args)))
        spans.append(time.process_time() - began)
        return why

    with mock.patch.object(reviewing, "explain", timed):
        began = time.process_time()
        reviewing.review(game, 0).to_dict()
    return Reviewed(time.process_time() - began, sum(spans), faults)


def holding(view: View, why: Explanation, rng: random.Random) -> Iterator[bool]:
    """Each figure as it is told, against the precision that is printed under it."""
    if why.claims:
        fresh = Evidence(view, why.better, why.worse, FRESH_DEALS, rng.getrandbits(62))
    for claim in why.claims:
        truth = fresh.mean(fresh.values(claim.measure, claim.side))
        yield abs(truth - claim.told) <= why.within(claim.in_points) + 1e-9


def rate(hits: list[bool]) -> str:
    low, high = share_interval(share := statistics.fmean(hits), 0, len(hits))
    return f"{sum(hits)} of {len(hits)}: {share:.1%} ({low:.1%} to {high:.1%})"


def measure_claims(title: str, size: float, show: bool, rng: random.Random) -> list[bool]:
    name, rules, count = TABLES[title]
    games = (
        beginners_game(name, 4 - number // len(rules) % 2, rules[number % len(rules)], rng)
        for number in range(max(1, round(size * count)))
    )
    reviews = [reviewed(game) for game in games]
    faults = [fault for each in reviews for fault in each.faults]
    held = [holds for view, why in faults for holds in holding(view, why, rng)]
    print(f"\n{title}: {len(reviews)} reviews, {len(faults)} explanations")
    for _, why in faults if show else ():
        print(f"  {why.better} > {why.worse} ({why.theme})")
        for language in LANGUAGES:
            print(f"    {why.text(Speaker(language, NAMES, 0))}")
    print("  claims that hold:", rate(held))
    print("  explanations with a cause:", rate([bool(why.causes) for _, why in faults]))
    rates, points = (
        statistics.median(filter(None, (why.within(kind) for _, why in faults)))
        for kind in (False, True)
    )
    print(f"  median precision: ±{rates:.0%}, ±{points:g} points")
    ratios = [each.seconds / (each.seconds - each.seconds_on_why) for each in reviews]
    print(f"  time with reasons: median {statistics.median(ratios):.2f}×, most {max(ratios):.2f}×")
    return held


def measure_answers(name: str, size: float, rng: random.Random) -> None:
    """A third search, as large as the second."""
    puzzles, stands, apart = list(shipped(GAMES[name]).values()), [], []
    for puzzle in rng.sample(puzzles, min(len(puzzles), round(size * PUZZLES))):
        view = puzzle.game().view(puzzle.seat)
        verdicts = mining.search(view, mining.SECOND_DEALS, rng.getrandbits(62))
        right = [each.chance for each in verdicts if each.move in puzzle.best]
        wrong = [each.chance for each in verdicts if each.move not in puzzle.best]
        stands.append(min(right) > max(wrong))
        apart.append(max(right) - max(wrong))
    print(f"\n{name}: every right move ahead of every wrong one in", rate(stands))
    print(f"  the best move's lead: median {statistics.median(apart):.1%}, least {min(apart):.1%}")


def measure_opening(rng: random.Random) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))
    from harness import SIZES, Server, launch_chromium
    from hosting import FileHost, build
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for host in (Server(Path(folder)), FileHost(build(Path(folder) / "site"))):
            with host, browser.new_context(**SIZES["phone"]) as device:
                page = device.new_page()
                page.goto(host.url)
                page.locator(".shelf").wait_for()
                ask = "import('./app/transport.js').then(({request}) => request('tables/x', {}))"
                page.evaluate(f"{ask}.then(() => {{}})")  # It is answered once the engine is up.
                for name, game in GAMES.items():
                    chosen = rng.sample(list(shipped(game)), OPENED)
                    first, *rest = (page.evaluate(OPEN, f"#/puzzle/{name}/{n}") for n in chosen)
                    later = f"median {statistics.median(rest):.0f} ms, most {max(rest):.0f} ms"
                    print(f"{type(host).__name__}, {name}: the first {first:.0f} ms; then {later}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=float, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["claims", "answers", "opening"])
    parser.add_argument("--show", action="store_true")
    asked = parser.parse_args()
    for name, game in GAMES.items():  # Compiling and importing are no part of any figure.
        exercise(name, "learned")
        game.tool("causes")
    if asked.only in (None, "claims"):
        rng = random.Random(f"claims {asked.seed}")
        held = [h for title in TABLES for h in measure_claims(title, asked.size, asked.show, rng)]
        print("\nAll claims that hold:", rate(held))
    if asked.only in (None, "answers"):
        rng = random.Random(f"answers {asked.seed}")
        for name in GAMES:
            measure_answers(name, asked.size, rng)
    if asked.only in (None, "opening"):
        measure_opening(random.Random(f"opening {asked.seed}"))


if __name__ == "__main__":
    main()
