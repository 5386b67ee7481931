"""`zoocafe train`: teach a network a game by self-play."""

import dataclasses
import shlex
import time
from pathlib import Path
from typing import Annotated

import typer

from zoocafe.bots.network.weights import Weights, load_weights
from zoocafe.bots.registry import Entrant
from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import MAX_STEPS, File, Number
from zoocafe.cli.progress import counting
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.engine.options import Options
from zoocafe.system.extras import needing
from zoocafe.text import files
from zoocafe.text.folding import as_number
from zoocafe.text.messages import Problem, printable

_CHECKPOINT_SECONDS = 20
_LARGEST = {"width": 256, "depth": 8}

BotName = Annotated[str | None, typer.Option(metavar="BOT")]


def train(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    players: Number = None,
    rules: File = None,
    steps: Annotated[str, typer.Option(metavar="N")] = "10000000",
    seed: Annotated[str, typer.Option(metavar="S")] = "0",
    out: File = None,
    start: BotName = None,
    against: BotName = None,
    general: Annotated[bool, typer.Option("--general")] = False,
    width: Number = None,
    depth: Number = None,
) -> None:
    with needing("train"):
        from zoocafe.training import trainer
    if general and (players or rules or against):
        raise Problem("cli.train.general")
    if start is not None and (width or depth):
        raise Problem("cli.train.size")
    given = {"width": width, "depth": depth}
    sizes = {n: arguments.number_in(v, f"--{n}", _LARGEST[n]) for n, v in given.items() if v}
    definition = find_game(game)
    size = definition.check_players(as_number(players or max(definition.players)))
    options = arguments.options_in(rules, definition)
    goal = arguments.number_in(steps, "--steps", MAX_STEPS)
    run_seed = arguments.whole_number(seed, "--seed")
    path = Path(out or f"{definition.name}-{'general' if general else size}.npz")
    if path.suffix.lower() != ".npz":
        raise files.in_file(Problem("cli.train.suffix"), path)
    rival = None if against is None else _network(against, definition, size, options)

    if path.exists():
        weights = load_weights(path)
        known = (weights.game, weights.players, weights.options, weights.general)
        if known != (definition, size, options, general):
            raise files.in_file(Problem("cli.train.other_table"), path)
        terminal.note("cli.train.resuming", steps=f"{weights.steps:,}")
    elif start is not None:
        begun = _network(start, definition, size, options)
        weights = dataclasses.replace(
            begun, players=size, options=options, general=general, steps=0, extras={}
        )
    else:
        weights = trainer.fresh_weights(
            definition, size, options, run_seed, general=general, **sizes
        )

    flags = {"players": None if general else size, "rules": rules, "steps": goal, "seed": run_seed}
    command = _command(definition.name, flags | sizes | {"start": start, "against": against})
    command += " --general" * general
    if command not in weights.commands[-1:]:
        weights = dataclasses.replace(weights, commands=(*weights.commands, command))
    saved = _save(weights, path)
    try:
        with counting(terminal.say("cli.train.learning"), goal) as show:
            for weights in trainer.train(weights, goal, run_seed, rival):  # noqa: B020
                show(min(weights.steps, goal))
                if time.monotonic() > saved + _CHECKPOINT_SECONDS:
                    saved = _save(weights, path)
    except KeyboardInterrupt:
        _save(weights, path)
        terminal.note("cli.train.stopped", path=printable(str(path)))
        raise
    _save(weights.finished(), path)
    terminal.tell("cli.train.done", path=printable(str(path)))


def _network(name: str, game: GameDefinition, players: int, options: Options) -> Weights:
    if weights := Entrant(name).weights(game, players, options):
        return weights
    raise Problem("cli.train.no_network", got=printable(name))


def _command(game: str, flags: dict[str, object]) -> str:
    """The command as the weights will remember it, without the folders of this machine."""
    given = [(f"--{flag}", Path(str(v)).name) for flag, v in flags.items() if v is not None]
    return shlex.join(["zoocafe", "train", game, *(word for pair in given for word in pair)])


def _save(weights: Weights, path: Path) -> float:
    with files.naming(path):
        weights.save(path)
    return time.monotonic()
