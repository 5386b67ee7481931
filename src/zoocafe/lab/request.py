"""What someone asks of the lab, and the arms that it takes to answer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from zoocafe.bots.registry import Kind
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.engine.options import Options, hint_for
from zoocafe.lab.experiments.plans import Arm
from zoocafe.lab.players import Player
from zoocafe.lab.study import study_of
from zoocafe.text.messages import Message, Problem, message, printable, quoted

MAIN, WEAKER, AGAINST, PEOPLE = "main", "weaker", "against", "people"
RIVAL = "rival."
"""With a name added, an arm that plays one of the rule sets that the game's study compares."""

MAX_DEALS = 1_000_000_000
_FEWEST_DEALS = 20
_RUNS = 64
_WITH_AGAINST, _WITH_SWEEP = 0.6, 0.7


@dataclass(frozen=True)
class Request:
    game: GameDefinition
    players: int
    options: Options
    against: Options | None = None
    games: int | None = None
    """How many deals. By default, as many as take two cores under a minute."""
    seed: int = 0
    bots: Sequence[str] = ()
    """The players whose games are measured, and weaker ones to set beside them."""
    learn: bool = False
    steps: int | None = None
    """How long each player is trained for, with `learn`."""
    suggest: bool = True
    """Whether to try changes against the faults that are found."""
    sweep: str | None = None
    """An option to try at each of its values."""
    names: tuple[Message | None, Message | None] = (None, None)
    """What their owner calls `options` and `against`."""


def workshop_request(asked: Mapping[str, Any]) -> Request:
    """What the body of a `POST api/lab` asks for."""
    game = find_game(asked["game"])
    against = None if asked["against"] is None else game.options.read(asked["against"])
    options = game.options.read(asked["options"])
    ours, theirs = (
        message("lab.side.run", number=number) if number else None
        for number in (asked.get("number"), asked.get("against_number"))
    )
    return Request(
        game,
        asked["players"],
        options,
        against,
        asked["games"],
        learn=asked["learn"],
        sweep=asked.get("sweep"),
        names=(ours, theirs),
    )


def swept_option(request: Request) -> str | None:
    """The name of the option to sweep, however it was typed."""
    if request.sweep is None:
        return None
    options, name = request.options, request.options.name_of(request.sweep)
    plain = [each for each in type(options).model_fields if options.values_of(each)]
    if name not in plain:
        hint = hint_for(request.sweep, plain, options.terms(plain))
        raise Problem("lab.bad.sweep", got=quoted(request.sweep), hint=hint)
    if name in study_of(request.game).idle_options(options):
        raise Problem(Message("lab.bad.sweep_idle", {"name": name}, request.game.name))
    return name


def arms_of(request: Request) -> list[Arm]:
    """The main arm comes first."""
    game, players, options = request.game, request.players, request.options
    names = _levels(request)

    def arm(name: str, rules: Options, *, general: bool, level: int = 0) -> Arm:
        one, weaker = (Player.named(b, game, players, rules, general) for b in names[level:][:2])
        return Arm(name, rules, one, weaker)

    # Rule sets that are compared need the same players, or a gap may be only theirs.
    usual = [arm(MAIN, rules, general=False) for rules in (options, request.against or options)]
    built_in = usual[0].player.spec is not None and usual[0].weaker.spec is not None
    even = built_in and len({(a.player.fingerprint, a.weaker.fingerprint) for a in usual}) > 1
    if request.learn and not (built_in and usual[0].player.weights):
        raise Problem("lab.bad.learner", got=printable(",".join(names[:2])))

    arms = [arm(MAIN, options, general=even), arm(WEAKER, options, general=even, level=1)]
    if request.against is not None:
        arms.append(arm(AGAINST, request.against, general=even))
    for name, rules in study_of(game).rivals(options).items():
        rival = arm(RIVAL + name, rules, general=built_in)
        arms.append(Arm(rival.name, rules, rival.player, rival.weaker, ("strength",)))
    return arms


def _levels(request: Request) -> list[str]:
    """Three bots, each to be set against the next."""
    if len(request.bots) > 2:
        raise Problem("lab.bad.bots", got=len(request.bots))
    names = list(request.bots) or ["learned" if request.game.network else "search"]
    if len(names) == 1:
        names.append("random" if names[0] in ("novice", "random") else "novice")
    return [*names, "random"]


def default_deals(request: Request, main: Arm) -> int:
    deals = _affordable(request.game, main) * (1 if request.against is None else _WITH_AGAINST)
    deals *= _WITH_SWEEP if request.sweep else 1
    return max(_FEWEST_DEALS, int(float(f"{deals:.2g}")))


def run_size(game: GameDefinition, main: Arm) -> int:
    """How many deals make one piece of work. It doesn't depend on who does the work."""
    return math.ceil(_affordable(game, main) / _RUNS)


def _affordable(game: GameDefinition, main: Arm) -> float:
    cost = max(1, main.player.cost + (main.weaker.cost if _thinks(main.weaker) else 0))
    return study_of(game).deals(main.options) / cost


def _thinks(player: Player) -> bool:
    return player.spec is None or player.spec.kind > Kind.NOVICE
