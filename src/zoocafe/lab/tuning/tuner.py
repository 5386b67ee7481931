"""The three stages of a search. No stage uses the deals of another.

The best of many noisy trials is partly just the luckiest, so a shortlist is measured again. Its
best may only exploit the general players, so the finalists meet players trained for them.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from zoocafe.engine.definition import find_game
from zoocafe.engine.options import Options
from zoocafe.kernel.streams import key_of
from zoocafe.lab.tuning.aims import Values
from zoocafe.lab.tuning.journal import Confirmed, Journal, Scored, SearchPlan
from zoocafe.lab.tuning.proposals import Proposals
from zoocafe.lab.tuning.space import Space

FINALISTS = 3
CLOSER_LOOK = 4
"""How many times a trial's deals the later stages play."""
FEWEST_ROUNDS = 2
_SHORTLIST, _TRIALS_A_PLACE = 12, 8
_SEARCH_SHARE = 0.5

Progress = Callable[[str, int, int], None]


class Judge(Protocol):
    def __call__(self, players: int, options: Options, deals: int, seed: int, steps: int) -> Values:
        """The lab's figures, with players who first train for so many steps on these rules."""


class Budget(NamedTuple):
    """Upper limits. The time includes earlier runs, and is overrun to reach any result at all."""

    seconds: float
    trials: int
    rounds: int


class Tuner:
    def __init__(self, plan: SearchPlan, folder: Path, judge: Judge) -> None:
        game = find_game(plan.game)
        self.plan, self.aims = plan, plan.to_aims()
        self.space = Space(game, game.options.read(plan.rules), plan.vary, plan.changes)
        self.journal = Journal.open(folder, plan)
        self._folder, self._judge = folder, judge
        self.journal.save(folder)

    def run(self, budget: Budget, progress: Progress) -> list[Confirmed]:
        """Gives the starting rules and then the finalists, all with the same rounds."""
        self._search(budget, progress)
        finalists = self._best(self._shortlist(progress))[:FINALISTS]
        return self._confirm([self.space.start, *finalists], budget, progress)

    def _search(self, budget: Budget, progress: Progress) -> None:
        trials, proposals = self.journal.trials, Proposals(self.space, self.plan.seed)
        allowed = budget.seconds * _SEARCH_SHARE
        while len(trials) < budget.trials:
            spent = self.journal.seconds.get("search", 0.0)
            if spent >= allowed and len(trials) > FINALISTS:
                break
            fitting = math.ceil(len(trials) * allowed / spent) if spent else 1
            progress("search", len(trials), min(budget.trials, max(fitting, len(trials) + 1)))
            with self._working("search"):
                options = proposals.after(trials)
                trials.append(self._scored(options, self.plan.games, f"trial {len(trials)}"))

    def _shortlist(self, progress: Progress) -> list[Scored]:
        trials, known = self.journal.trials, self.journal.shortlist
        size = min(_SHORTLIST, max(FINALISTS, len(trials) // _TRIALS_A_PLACE))
        chosen = self._best(trials)[:size]
        for done, options in enumerate(chosen):
            if all(entry.options != options.to_dict() for entry in known):
                progress("shortlist", done, len(chosen))
                with self._working("shortlist"):
                    known.append(self._scored(options, CLOSER_LOOK * self.plan.games, "shortlist"))
        return known

    def _confirm(self, rules: list[Options], budget: Budget, progress: Progress) -> list[Confirmed]:
        entries = [self._entry_of(options) for options in rules]
        while (done := min(len(entry.rounds) for entry in entries)) < (
            goal := self._rounds_that_fit(entries, budget)
        ):
            for place, (options, entry) in enumerate(zip(rules, entries, strict=True)):
                if len(entry.rounds) == done:
                    progress("confirm", done * len(rules) + place, goal * len(rules))
                    with self._working("confirm"):
                        deals, purpose = CLOSER_LOOK * self.plan.games, f"round {done}"
                        entry.rounds.append(self._measure(options, deals, purpose, self.plan.steps))
        return [Confirmed(options=entry.options, rounds=entry.rounds[:done]) for entry in entries]

    def _rounds_that_fit(self, entries: Sequence[Confirmed], budget: Budget) -> int:
        seconds = self.journal.seconds
        played = sum(len(entry.rounds) for entry in self.journal.confirmed)
        each = seconds.get("confirm", 0.0) / max(1, played)
        more = max(0.0, budget.seconds - sum(seconds.values())) / each if each else math.inf
        fitting = (sum(len(entry.rounds) for entry in entries) + more) / len(entries)
        return max(FEWEST_ROUNDS, int(min(budget.rounds, fitting)))

    def _entry_of(self, options: Options) -> Confirmed:
        known = self.journal.confirmed
        if all(entry.options != options.to_dict() for entry in known):
            known.append(Confirmed(options=options.to_dict()))
        return next(entry for entry in known if entry.options == options.to_dict())

    def _best(self, scored: Sequence[Scored]) -> list[Options]:
        """Distinct rules other than the start, by their mean score."""
        scores: dict[Options, list[float]] = {}
        for each in scored:
            scores.setdefault(self.space.game.options.read(each.options), []).append(each.score)
        scores.pop(self.space.start, None)
        return sorted(scores, key=lambda options: -sum(scores[options]) / len(scores[options]))

    def _scored(self, options: Options, deals: int, purpose: str) -> Scored:
        score = self.aims.score(self._measure(options, deals, purpose))
        score -= self.space.cost(options)
        return Scored(options=options.to_dict(), score=score)

    def _measure(
        self, options: Options, deals: int, purpose: str, steps: int = 0
    ) -> dict[int, dict[str, float]]:
        seed, measured = key_of(self.plan.seed, f"tune {purpose}") % 2**63, {}
        for players in self.plan.players:
            values = self._judge(players, options, deals, seed, steps)
            measured[players] = {
                key: values[key] for _, key, _ in self.aims.attainments(players, values)
            }
        return measured

    @contextmanager
    def _working(self, stage: str) -> Iterator[None]:
        """One step, which is saved with its time, or else is done again after an interruption."""
        began, seconds = time.monotonic(), self.journal.seconds
        yield
        seconds[stage] = seconds.get(stage, 0.0) + time.monotonic() - began
        self.journal.save(self._folder)
