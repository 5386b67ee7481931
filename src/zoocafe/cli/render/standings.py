"""The arena's results as tables."""

from collections.abc import Iterable
from typing import Any

from rich.table import Table

from zoocafe.cli import terminal
from zoocafe.cli.terminal import say
from zoocafe.simulation.matches import Match
from zoocafe.text.messages import Message


def show_shares(match: Match, seed: int, standings: dict[str, Any]) -> None:
    fair, table = 1 / len(match.bots), _table(["bot"], ["share", "interval", "score"])
    for bot in standings["bots"]:
        _add_share(table, [bot["name"]], bot, fair)
    terminal.out.print(_heading(match, seed, standings), "", table, "", sep="\n")
    terminal.out.print(say("cli.arena.footing", fair=f"{fair:.1%}", seatings=len(match.seatings)))


def show_ratings(match: Match, seed: int, standings: dict[str, Any]) -> None:
    """`match` is any of the round robin's."""
    fair, ratings = 1 / len(match.bots), _table(["bot"], ["rating", "interval"])
    matches = _table(["alone", "against"], ["share", "interval"])
    ranked = sorted(standings["bots"], key=lambda bot: -bot["rating"])
    for bot in ranked:
        low, high = map(round, bot["interval"])
        reach = say("cli.arena.between", low=f"{low:+}", high=f"{high:+5}")
        ratings.add_row(bot["name"], f"{round(bot['rating']):+}", reach)
    places = {bot["name"]: place for place, bot in enumerate(ranked)}
    for met in sorted(
        standings["matches"], key=lambda m: (places[m["name"]], places[m["against"]])
    ):
        shown = {key: met[key] for key in ("win_share", "interval")}
        _add_share(matches, [met["name"], met["against"]], shown, fair)
    terminal.out.print(_heading(match, seed, standings), "", ratings, "", matches, "", sep="\n")
    terminal.out.print(say("cli.arena.rated", fair=f"{fair:.1%}"))


def _table(names: Iterable[str], numbers: Iterable[str]) -> Table:
    table = Table(box=None, header_style="bold", padding=(0, 2, 0, 0), pad_edge=False)
    for heading in names:
        table.add_column(say(f"cli.arena.{heading}"), overflow="fold")
    for heading in numbers:
        table.add_column(say(f"cli.arena.{heading}"), justify="right", no_wrap=True)
    return table


def _add_share(table: Table, names: list[str], bot: dict[str, Any], fair: float) -> None:
    low, high = bot["interval"]
    verdict, colour = ("above", "green") if low > fair else ("below", "red")
    clear = not low <= fair <= high
    table.add_row(
        *names,
        f"{bot['win_share']:.1%}",
        f"{low:.1%} – {high:5.1%}",
        *([f"{bot['mean_score']:.2f}"] if "mean_score" in bot else []),
        say(f"cli.arena.{verdict}") if clear else "",
        style=colour if clear else None,
    )


def _heading(match: Match, seed: int, standings: dict[str, Any]) -> str:
    title, games = Message("title", game=match.game.name), f"{standings['games']:,}"
    return say("cli.arena.heading", title=title, players=len(match.bots), games=games, seed=seed)
