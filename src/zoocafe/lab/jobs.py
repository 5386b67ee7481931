"""A lab run cut into pieces that any thread or machine can do, and the tally of those done."""

import contextlib
import hashlib
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from zoocafe.engine.definition import GameDefinition
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.plans import Arm, Bench
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import study_of
from zoocafe.lab.transcripts import Tally, Transcripts
from zoocafe.text import files

PROGRESS_FORMAT = 1
_EXAMPLES = ("close", "from_last", "ties")


@dataclass(frozen=True)
class Results:
    """What the first so many deals showed."""

    deals: int
    sums: Sums
    examples: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By measure, the record of the first game in which it came up."""

    def plus(self, later: Self) -> Self:
        examples = later.examples | self.examples
        return type(self)(self.deals + later.deals, self.sums.plus(later.sums), examples)


@dataclass(frozen=True)
class Job:
    game: GameDefinition
    players: int
    arms: tuple[Arm, ...]
    seed: int
    deals: int
    run_size: int
    examples: bool = True
    keys: tuple[str, ...] | None = None
    """The measures to keep, if not all. Their sums grow with the square of the number of arms."""

    def nothing_yet(self) -> Results:
        return Results(0, Sums([arm.name for arm in self.arms]))

    def work(self, first_deal: int) -> Results:
        deals = range(first_deal, min(first_deal + self.run_size, self.deals))
        tallies: dict[str, dict[str, Tally]] = {}
        examples = {}
        for arm in self.arms:
            bench = Bench(self.game, self.players, arm, self.seed, deals)
            measured = bench.tallies().items()
            tallies[arm.name] = {k: t for k, t in measured if self.keys is None or k in self.keys}
            if self.examples and arm is self.arms[0]:
                examples = self._examples(bench.games, tallies[arm.name])
        return Results(len(deals), Sums.of(tallies), examples)

    def _examples(self, games: Transcripts, tallies: dict[str, Tally]) -> dict[str, Any]:
        main, wanted = self.arms[0], (*_EXAMPLES, *study_of(self.game).examples)
        places = {
            key: int(np.argmax(tally.found > 0))
            for key, tally in tallies.items()
            if (key in wanted or key.startswith("ruling.")) and tally.found.any()
        }
        notes = {"names": [Path(main.player.name).name] * self.players}
        records = {
            place: counterfactuals.game_in(games, place, main.options).to_record() | notes
            for place in set(places.values())
        }
        return {key: records[place] for key, place in places.items()}

    @property
    def fingerprint(self) -> str:
        """Equal for two jobs only if they would give the same figures."""
        facts: list[object] = [code_digest(), self.game.name, self.players, self.seed]
        facts += [self.deals, self.run_size, self.keys]
        for arm in self.arms:
            bots = (arm.player, arm.weaker, *arm.retrained.values())
            facts += [arm.name, arm.options.to_dict(), arm.experiments, arm.luck_of, *arm.retrained]
            facts += [player.fingerprint for player in bots]
        return hashlib.sha256(repr(facts).encode()).hexdigest()


@cache
def code_digest() -> str:
    """It changes with any code that could change a figure."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for folder in ("kernel", "engine", "games", "bots", "simulation", "training", "lab"):
        for path in sorted((package / folder).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())  # As text, for Windows' line ends.
    return digest.hexdigest()


class Bookmark:
    """Where an unfinished job keeps its results, so that the same command carries on."""

    def __init__(self, folder: Path, job: Job) -> None:
        self._job, self._fingerprint = job, job.fingerprint
        # Named for the job, so that a mistyped command doesn't cost hours of another.
        self._path = folder / f"unfinished-{self._fingerprint[:12]}.json"

    def read(self) -> Results:
        results = self._job.nothing_yet()
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(self._path.read_bytes())
            if (kept["format"], kept["job"]) == (PROGRESS_FORMAT, self._fingerprint):
                sums = Sums(results.sums.arms, kept["sums"])
                results = Results(int(kept["deals"]), sums, dict(kept["examples"]))
        return results

    def write(self, results: Results) -> None:
        kept = {
            "format": PROGRESS_FORMAT,
            "job": self._fingerprint,
            "deals": results.deals,
            "sums": {key: sums.tolist() for key, sums in results.sums.products.items()},
            "examples": results.examples,
        }
        files.write_text(self._path, json.dumps(kept))

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
