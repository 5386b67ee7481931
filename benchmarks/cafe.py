"""The figures on the designer's page, and the strength of the Café's general weights.

    python run.py bench cafe targets [--rules second-draft,mine.toml]
    python run.py bench cafe ideas
    python run.py bench cafe general

`targets` sets rules beside the draft with `tuned` skills, and `ideas` changes one thing in that
draft at a time. In each round, players train afresh from the general weights and play new deals.
The 95% intervals are between rounds, so they include the luck of training. `general` sets the
general weights against `novice` and `search`, under rule sets drawn at random: five with
every option drawn evenly from its range, and then five such as a designer might try.
"""

import argparse
import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from zoocafe.engine.options import Options
from zoocafe.formats.rules_file import read_rules
from zoocafe.games.cafe import GAME
from zoocafe.games.cafe.ai.training_rules import any_options, likely_options
from zoocafe.games.cafe.rules.options import SKILL_TABLES
from zoocafe.kernel.streams import key_of
from zoocafe.lab.learning import adapted
from zoocafe.lab.run import measure
from zoocafe.lab.tuning.verdict import between_rounds
from zoocafe.simulation.arena import run_arena
from zoocafe.simulation.matches import Match
from zoocafe.system.cores import available_cores

DRAFT = {"skills": "tuned"}
RIVAL = {"effect": "remove", "target": "highest", "cafe": "rival"}
IDEAS: list[dict[str, Any]] = [
    {},
    {"skills": "none"},
    {"skills": "starter"},
    {"skills": SKILL_TABLES["tuned"] | {"crocodile": RIVAL}},
    {"capacity": 3},
    {"end_hand": 1},
    {"opening_counts_for": "suit"},
    {"opening": "in-turn"},
    {"bidding": "in-turn"},
    {"bid_cards": "one"},
    {"bid_cards": "one-suit"},
    {"bid_cards": "none"},
    {"residents": "face-up"},
    {"accept_bonus": 3},
    {"refuse_bonus": 1},
    {"refuse_bonus": 3},
    {"quarrels": [["cat", "dog"], ["rabbit", "owl"], ["crocodile", "crocodile"]]},
    {"free_capacity": 0},
    {"free_capacity": 3},
]
RANDOM_RULES = 5
GAMES_AGAINST = {"novice": 2400, "search": 480}

Figures = dict[str, float]


def trained_round(options: Options, players: int, number: int) -> Figures:
    seed = key_of(given.seed, f"round {number}") % 2**63
    weights = adapted(GAME, players, options, given.steps, seed)
    found = measure(
        GAME, players, options, deals=given.games, seed=seed, weights=weights, only=["strength"]
    )
    return {key: figure.value for key, figure in found.items()}


def show_trained(rule_sets: dict[str, Options], pool: ThreadPoolExecutor) -> None:
    tables = {
        f"{name}, {players} players": [
            pool.submit(trained_round, options, players, number) for number in range(given.rounds)
        ]
        for (name, options), players in itertools.product(rule_sets.items(), given.players)
    }
    for title, tasks in tables.items():
        rounds = [task.result() for task in tasks]
        print(title)
        for key in rounds[0]:
            if all(key in each for each in rounds):
                value, reach = between_rounds([each[key] for each in rounds])
                print(f"  {key:20} {value:7.3f} ± {reach:.3f}", flush=True)


def meeting(options: Options, players: int, rival: str) -> str:
    general = str(GAME.require_network().weights / "general.npz")
    match = Match(GAME, options, [general, *[rival] * (players - 1)], given.seed)
    found = run_arena(match, GAMES_AGAINST[rival], workers=1)["bots"][0]
    low, high = (f"{100 * end:.1f}" for end in found["interval"])
    return f"  {players} players, against {rival}: {found['win_share']:.1%} ({low}–{high})"


def show_general(pool: ThreadPoolExecutor) -> None:
    rng = random.Random(given.seed)
    drawn = [draw(rng) for draw in (any_options, likely_options) for _ in range(RANDOM_RULES)]
    tasks = [
        [
            pool.submit(meeting, GAME.options.read(rules), players, rival)
            for players, rival in itertools.product(given.players, GAMES_AGAINST)
        ]
        for rules in drawn
    ]
    for rules, meetings in zip(drawn, tasks, strict=True):
        print(rules, *(task.result() for task in meetings), sep="\n", flush=True)


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("part", choices=["targets", "ideas", "general"])
    flags.add_argument("--rules", default="second-draft", help="for `targets`: names or files")
    flags.add_argument("--players", type=int, nargs="+", default=GAME.players)
    flags.add_argument("--rounds", type=int, default=4)
    flags.add_argument("--steps", type=int, default=5_000_000, help="training, in each round")
    flags.add_argument("--games", type=int, default=10_000, help="deals, in each round")
    flags.add_argument("--seed", type=int, default=2026)
    flags.add_argument("--workers", type=int, default=available_cores())
    given = flags.parse_args()
    with ThreadPoolExecutor(given.workers) as threads:
        if given.part == "general":
            show_general(threads)
        elif given.part == "ideas":
            ideas = {str(idea): GAME.options.read(DRAFT | idea) for idea in IDEAS}
            show_trained(ideas, threads)
        else:
            named = {name: read_rules(name, GAME) for name in given.rules.split(",")}
            show_trained({"the draft": GAME.options.read(DRAFT)} | named, threads)
