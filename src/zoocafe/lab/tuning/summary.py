"""What a finished search leaves in its folder: the finalists' rules, and a page about them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import rules_text
from zoocafe.lab.report.page import templates
from zoocafe.lab.report.page.labels import Labels
from zoocafe.lab.study import Goal
from zoocafe.lab.tuning.aims import Aims
from zoocafe.lab.tuning.journal import Journal
from zoocafe.lab.tuning.tuner import CLOSER_LOOK, FINALISTS
from zoocafe.lab.tuning.verdict import MARGIN, Estimate, Standing
from zoocafe.text import files
from zoocafe.text.messages import Message, message


class _Row(NamedTuple):
    key: str
    goal: Message
    cells: list[tuple[Estimate | None, bool]]
    """For each rule set: the figure, and whether it falls short."""


def rules_files(folder: Path) -> list[Path]:
    return [folder / f"best-{rank}.toml" for rank in range(1, FINALISTS + 1)]


def conclusions(standings: Sequence[Standing]) -> Iterator[Message]:
    start, *finalists = standings
    yield message("tune.verdict.start", score=_spelled(start.score))
    for path, each in zip(rules_files(Path()), finalists, strict=False):
        figures = {"score": _spelled(each.score), "gain": _spelled(each.gain, "+")}
        yield message(f"tune.verdict.{each.verdict}", name=path.name, **figures)
    if not finalists:
        yield message("tune.verdict.none")


def write_all(folder: Path, journal: Journal, standings: Sequence[Standing], language: str) -> Path:
    """Gives the page's path."""
    plan, game, paths = journal.plan, find_game(journal.plan.game), rules_files(folder)
    for path, finalist in zip(paths, standings[1:], strict=False):
        files.write_text(path, rules_text(game, finalist.options))
    words = Labels(game, language)
    method = {"trials": len(journal.trials), "rounds": standings[0].rounds, "seed": plan.seed}
    method |= {"minutes": round(sum(journal.seconds.values()) / 60), "margin": round(MARGIN)}
    large = {"games": plan.games, "closer": CLOSER_LOOK * plan.games, "steps": plan.steps}
    page = templates().get_template("tuning.html")
    text = page.render(
        language=language,
        words=words,
        say=lambda key, **values: words.say(Message(f"tune.{key}", values)),
        standings=standings,
        aims={
            aim: words.say(message(f"tune.aim.{aim}")) if aim in plan.aims else f"--goal {aim}"
            for aim in standings[0].aims
        },
        names=[path.name for path in paths[: len(standings) - 1]],
        conclusions=conclusions(standings),
        rules=[dict(words.rules(each.options)) for each in standings],
        figures={
            players: list(_rows(plan.to_aims(), players, standings)) for players in plan.players
        },
        method=method | {name: f"{number:,}" for name, number in large.items()},
    )
    files.write_text(path := folder / "summary.html", text)
    return path


def _rows(aims: Aims, players: int, standings: Sequence[Standing]) -> Iterator[_Row]:
    keys = dict.fromkeys(key for each in standings for size, key in each.figures if size == players)
    for goals in aims.goals(players).values():
        for goal in goals:
            for key in filter(goal.covers, keys):
                found = [each.figures.get((players, key)) for each in standings]
                cells = [(f, f is not None and goal.attained(f.value) < 1) for f in found]
                yield _Row(key, _goal(goal), cells)


def _goal(goal: Goal) -> Message:
    if goal.centre is None:
        side = "least" if goal.enough > goal.poor else "most"
        return message(f"tune.goal.{side}", limit=f"{100 * goal.enough:.0f}")
    least, most = (f"{round(100 * (goal.centre + s * goal.enough), 1) + 0:g}" for s in (-1, 1))
    return message("tune.goal.between", least=least, most=most)


def _spelled(estimate: Estimate, sign: str = "") -> str:
    return f"{estimate.value:{sign}.1f} ± {estimate.reach:.1f}".replace("-", "−")
