"""`zoocafe tune`: search for the rules that best meet some stated aims."""

import re
from pathlib import Path
from typing import Annotated

import typer

import zoocafe.lab.tuning  # noqa: F401  (its words include this command's help)
from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import MAX_STEPS, MAX_WORKERS, File, Number
from zoocafe.cli.old_files import keep_old
from zoocafe.cli.progress import stages
from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import rules_text
from zoocafe.system.cores import available_cores
from zoocafe.text import files
from zoocafe.text.folding import as_key, as_number, suggestion
from zoocafe.text.messages import Problem, printable, quoted

MAX_MINUTES, MAX_TRIALS, MAX_ROUNDS = 10_000, 100_000, 100
MAX_TRIAL_DEALS = 1_000_000

Count = Annotated[str, typer.Option(metavar="N")]


def tune(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    out: Annotated[str, typer.Option(metavar="DIR")],
    rules: File = None,
    vary: Annotated[str | None, typer.Option(metavar="A,B")] = None,
    changes: Number = None,
    goal: Annotated[list[str] | None, typer.Option(metavar="NAME=A:B")] = None,
    players: Number = None,
    minutes: Count = "60",
    trials: Number = None,
    rounds: Count = "8",
    games: Count = "1000",
    steps: Count = "1000000",
    seed: Annotated[str, typer.Option(metavar="S")] = "0",
    workers: Number = None,
) -> None:
    from zoocafe.lab import learning
    from zoocafe.lab.tuning import aims, summary, verdict
    from zoocafe.lab.tuning.journal import Journal, SearchPlan
    from zoocafe.lab.tuning.judge import LabJudge
    from zoocafe.lab.tuning.tuner import FEWEST_ROUNDS, Budget, Tuner

    definition, folder, count = find_game(game), Path(out).expanduser(), arguments.number_in
    sizes = (
        definition.players if players is None else [definition.check_players(as_number(players))]
    )
    try:
        goals = [aims.read_range(text, definition) for text in goal or ()]
        for size in {each.players for each in goals} - {None, *sizes}:
            raise Problem("tune.idle_goal", players=size)
    except Problem as problem:
        raise problem.within("at.option", option="--goal") from None
    known = list(definition.options.model_fields)
    varied, usual = known, list(aims.usual_aims(definition, sizes[0]))
    if earlier := Journal.read(folder):  # A search keeps the options and aims that it began with.
        varied, usual = earlier.plan.vary, earlier.plan.aims or usual
    plan = SearchPlan(
        game=definition.name,
        players=list(sizes),
        rules=arguments.options_in(rules, definition).to_dict(),
        vary=varied if vary is None else _options_named(vary, known),
        changes=None if changes is None else count(changes, "--changes", len(known), least=0),
        goal=goals,
        aims=[] if goals else usual,
        games=count(games, "--games", MAX_TRIAL_DEALS),
        steps=count(steps, "--steps", MAX_STEPS),
        seed=arguments.whole_number(seed, "--seed"),
    )
    budget = Budget(
        60 * count(minutes, "--minutes", MAX_MINUTES),
        MAX_TRIALS if trials is None else count(trials, "--trials", MAX_TRIALS),
        count(rounds, "--rounds", MAX_ROUNDS, least=FEWEST_ROUNDS),
    )
    threads = available_cores() if workers is None else count(workers, "--workers", MAX_WORKERS)
    if rules and Path(rules).resolve() in summary.rules_files(folder.resolve()):
        raise files.in_file(Problem("cli.tune.same_file"), rules)
    learning.trainer()  # Fail now if it isn't installed, and not after the search.

    tuner = Tuner(plan, folder, LabJudge(plan.to_aims(), threads))
    if tuner.journal.trials:
        terminal.note("cli.tune.resuming", trials=len(tuner.journal.trials))
    with stages("cli.tune") as show:
        confirmed = tuner.run(budget, show)
    standings = verdict.standings(confirmed, tuner.space, tuner.aims)
    for path, finalist in zip(summary.rules_files(folder), standings[1:], strict=False):
        # A designer may have edited the last run's rules files in place.
        fresh = rules_text(definition, finalist.options).encode()
        if path.is_file() and path.read_bytes() != fresh:
            keep_old(path)
    page = summary.write_all(folder, tuner.journal, standings, terminal.language())
    for said in summary.conclusions(standings):
        terminal.tell(said)
    terminal.tell("cli.tune.done", path=printable(str(page)))


def _options_named(typed: str, known: list[str]) -> list[str]:
    names = [as_key(name) for name in re.split("[,，、]", typed)]
    for name in names:
        if name not in known:
            problem = Problem("bad.option.unknown", got=quoted(name), hint=suggestion(name, known))
            raise problem.within("at.option", option="--vary")
    return [name for name in known if name in names]
