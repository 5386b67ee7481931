"""The static site, from a plain file server, in Chromium at phone size.

    python run.py bench site [--slow] [PART ...]

The parts are `first`, `again`, `taps`, `review`, `games`, and `expert` and `lab` from `wasm.py`.
`--slow` slows the whole browser four times, and first checks that a worker feels it. A time is by
the clock; the processor time beside it, of all the browser's processes, shows a busy machine up.
"""

import gzip
import json
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))

import wasm
from harness import SIZES, launch_chromium
from hosting import FileHost, Site, build
from page import STOPWATCH
from people import GAMES, button, choose, driver_of
from screens import play_to_the_end, sit_down, step, wait_for
from support.slowing import browser_processes, slowed

import zoocafe
from zoocafe.site.archives import Files

SLOWDOWN = 4
TRIES = 3
LEVELS = ("Beginner", "Intermediate", "Advanced", "Expert")
INSTANT = """localStorage["zoocafe.settings"] = '{"speed": "instant"}'"""
SPIN_IN_A_WORKER = """() => new Promise((done) => {
    const spin = `const began = performance.now(); let x = 1;
        for (let i = 0; i < 3e8; i++) x = Math.imul(x, 1103515245) + 12345 | 0;
        postMessage([performance.now() - began, x])`;
    new Worker(URL.createObjectURL(new Blob([spin]))).onmessage = ({ data }) => done(data[0]);
})"""
# The worker answers in order, so while this waits, a bot is thinking.
ASK_THE_WORKER = """async () => {
    const { request } = await import("./app/transport.js");
    window.waiting = true;
    request("tables/none").then(() => { window.waiting = false });
}"""


def cpu_seconds() -> float:
    total = 0.0
    for process in browser_processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class Stopwatch:
    def __init__(self) -> None:
        self._laps: list[tuple[float, float]] = []

    @contextmanager
    def lap(self) -> Iterator[None]:
        cpu, began = cpu_seconds(), time.monotonic()
        yield
        self._laps.append((time.monotonic() - began, cpu_seconds() - cpu))

    def __str__(self) -> str:
        clock, cpu = map(statistics.median, zip(*self._laps, strict=True))
        return f"{clock:.1f} s ({cpu:.1f} s of processor time)"


class Bench:
    def __init__(self, playwright: Playwright, files: Files, slowdown: int) -> None:
        self._playwright, self._files, self._slowdown = playwright, files, slowdown

    @contextmanager
    def phone(self, profile: str = "", *, instant: bool = False) -> Iterator[Page]:
        """A browser that has just started, and keeps its data on disk: in `profile`, or afresh."""
        motion = "reduce" if instant else "no-preference"
        with launch_chromium(
            self._playwright, profile, **SIZES["phone"], locale="en", reduced_motion=motion
        ) as device:
            device.set_default_timeout(wasm.LONGEST_MS)
            if instant:
                device.add_init_script(INSTANT)
            yield device.pages[0]

    @contextmanager
    def visit(self, *, instant: bool = False) -> Iterator[tuple[Page, Site]]:
        with self.phone(instant=instant) as page, Site(self._files, page.context.browser) as site:
            page.goto(site.url)
            page.wait_for_function("navigator.serviceWorker.controller")
            with slowed(self._slowdown):
                yield page, site

    def check_slowdown(self) -> None:
        with self.phone() as page:
            usual = min(page.evaluate(SPIN_IN_A_WORKER) for _ in range(TRIES))
            with slowed(self._slowdown):
                slow = min(page.evaluate(SPIN_IN_A_WORKER) for _ in range(TRIES))
        print(f"A loop in a worker takes {slow / usual:.1f}× as long as usual.")

    def first(self) -> None:
        """From the address to the first move, saved and shown, at 10 Mbit/s."""
        home, move = Stopwatch(), Stopwatch()
        for _ in range(TRIES):
            with self.phone() as page, FileHost(self._files) as host:
                host.bits_per_second = 10_000_000
                with slowed(self._slowdown), move.lap():
                    with home.lap():
                        page.goto(host.url, wait_until="commit")
                        page.locator("[data-game=zoo]").wait_for()
                    play_now(page, "zoo")
                    step(page, driver_of("zoo"))
                    page.locator(".story", has_text="You discarded").wait_for(state="attached")
        print(f"First visit, to Home: {home}")
        print(f"First visit, to the first move: {move}; target 12 s")

    def again(self) -> None:
        """In a browser that was closed, from the address, by way of Home, to a decision."""
        watch = Stopwatch()
        with tempfile.TemporaryDirectory() as profile, FileHost(self._files) as host:
            with self.phone(profile, instant=True) as page:
                page.goto(host.url)
                play_now(page, "zoo")
                for _ in range(8):
                    step(page, driver_of("zoo"))
                page.wait_for_function("navigator.serviceWorker.controller")
                page.evaluate("localStorage.removeItem('zoocafe.settings')")
            host.cut = "*"
            for _ in range(TRIES):
                with self.phone(profile) as page, slowed(self._slowdown), watch.lap():
                    page.goto(host.url, wait_until="commit")
                    page.locator(".resume a").dispatch_event("click")
                    wait_for(page, "deciding")
        print(f"Offline, back in a game: {watch}; target 2.5 s")

    def taps(self) -> None:
        """Choosing cards, while experts play nearby. A tap counts if one thinks all through it."""
        with self.visit() as (page, site):
            sit_down(page, site, "zoo", ["open", *["expert"] * 3])
            wait_for(page, "deciding")
            site.api.post("tables", json={"game": "zoo", "seats": ["expert"] * 4})
            page.evaluate(STOPWATCH)
            times = []
            for tap in range(30):
                page.evaluate(ASK_THE_WORKER)
                page.locator(".hand-card").nth(tap // 2 % 8).tap()
                page.wait_for_function("times.tap.length")
                taken, thinking = page.evaluate("[times.tap.pop(), waiting]")
                times += [taken] * thinking
        print(
            f"A tap while a bot thinks: {statistics.median(times):.0f} ms at the median, and "
            f"{max(times):.0f} ms at worst, of {len(times)}; target 100 ms"
        )

    def review(self) -> None:
        """Of one seat, in a whole game of four beginners."""
        with self.visit() as (page, site):
            for game in GAMES:
                played, novice = zoocafe.new(game, 4, seed=1), zoocafe.bot("novice", seed=1)
                while seats := played.to_move:
                    played.play(seats[0], novice.choose(played.view(seats[0])))
                record = json.dumps(played.to_record()).encode()
                page.goto(f"{site.url}#/")
                file = {"name": "game.json", "mimeType": "text/plain", "buffer": record}
                page.locator("input[type=file]").set_input_files(file)
                button(page, "Review").wait_for()
                with (watch := Stopwatch()).lap():
                    button(page, "Review").tap()
                    page.locator(".graph").wait_for()
                print(f"{game:<5} review: {watch}; target 30 s")

    def games(self) -> None:
        """Ten whole games in one page, at every level, each with a hint. Two are reviewed."""
        megabytes = []
        with self.visit(instant=True) as (page, site):
            for number, level in enumerate([*LEVELS, LEVELS[2]]):
                for game in GAMES:
                    page.goto(f"{site.url}#/")
                    choose(page, "Bots’ level", level)
                    play_now(page, game)
                    wait_for(page, "deciding")
                    button(page, "Hint").tap()
                    button(page.locator(".advice.good"), "Choose").tap()
                    play_to_the_end(page, driver_of(game))
                    if number == 0:
                        page.get_by_role("link", name="Review with the coach").tap()
                        page.locator(".graph").wait_for()
                    megabytes.append(page_megabytes())
            sent = [self._files[path] for path in site.sent]
        plain = sum(map(len, sent)) / 1e6
        packed = sum(min(len(file), len(gzip.compress(file))) for file in sent) / 1e6
        print(f"Sent: {packed:.2f} MB by a host that gzips, else {plain:.2f} MB; target 8 MB")
        print(f"Memory after each game: {', '.join(map(str, megabytes))} MB; target 250 MB")

    def expert(self) -> None:
        with launch_chromium(self._playwright) as browser, FileHost(self._files) as host:
            wasm.expert(browser, host, lambda: slowed(self._slowdown))

    def lab(self) -> None:
        with (
            launch_chromium(self._playwright) as browser,
            FileHost(self._files) as host,
            slowed(self._slowdown),
        ):
            wasm.report("Quick", browser, host)


def play_now(page: Page, game: str) -> None:
    button(page.locator(f"[data-game={game}]"), "Play now").tap()


def page_megabytes() -> int:
    """The proportional set size of the page's process, which holds its workers too."""
    renderers = [p for p in browser_processes() if "--type=renderer" in " ".join(p.cmdline())]
    return round(max(process.memory_full_info().pss for process in renderers) / 1e6)


PARTS = ("first", "again", "taps", "review", "games", "expert", "lab")


def main(arguments: list[str]) -> None:
    slow, parts = "--slow" in arguments, [name for name in arguments if name != "--slow"]
    if set(parts) - set(PARTS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        files = build(Path(folder))
    with sync_playwright() as playwright:
        with launch_chromium(playwright) as browser:
            print(f"Chromium {browser.version} on {platform.platform()}")
        bench = Bench(playwright, files, SLOWDOWN if slow else 1)
        if slow:
            bench.check_slowdown()
        # Neither bytes nor memory depend on the processor.
        for name in parts or [part for part in PARTS if not (slow and part == "games")]:
            getattr(bench, name)()


if __name__ == "__main__":
    main(sys.argv[1:])
