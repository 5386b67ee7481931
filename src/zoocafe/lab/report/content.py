"""What a lab run found: figures, verdicts and findings for each arm, and all that as JSON."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from zoocafe.engine.definition import GameDefinition
from zoocafe.lab.experiments.measures import scale_of
from zoocafe.lab.experiments.plans import Arm
from zoocafe.lab.jobs import Results
from zoocafe.lab.learning import TRAINED, Training
from zoocafe.lab.playtests import Playtest
from zoocafe.lab.report import findings
from zoocafe.lab.request import AGAINST, MAIN, PEOPLE, RIVAL, WEAKER, Request
from zoocafe.lab.statistics import significance
from zoocafe.lab.statistics.significance import Verdict
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Evidence, Figure, Finding, Scale, Tone, study_of
from zoocafe.text.messages import Message, Speaker

REPORT_FORMAT = 1
_ABOUT_THE_PLAYERS = ("strength", "repeat.weaker")
"""These depend on the opponents, which differ between arms, so they aren't compared."""


def figures_of(game: GameDefinition, sums: Sums, arm: str) -> dict[str, Figure]:
    study = study_of(game)
    found = {key: sums.figure(key, scale_of(key, study).unit, arm) for key in sums.products}
    return {key: figure for key, figure in found.items() if figure}


class Reading(NamedTuple):
    """What one arm shows."""

    figures: dict[str, Figure]
    verdicts: list[Verdict]
    findings: list[Finding]
    answers: list[Finding]

    @property
    def flags(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.tone is Tone.FLAG]


class Shift(NamedTuple):
    """What other players say instead of a finding or an answer."""

    topic: str
    arm: str
    said: tuple[Message, ...]


class Report:
    def __init__(
        self,
        request: Request,
        arms: Sequence[Arm],
        results: Results,
        training: Training | None = None,
        playtest: Playtest | None = None,
    ) -> None:
        self.request, self.training, self.playtest = request, training, playtest
        self.arms = {arm.name: arm for arm in arms}
        self.deals, self.examples = results.deals, results.examples
        self.study, self._sums = study_of(request.game), results.sums
        self.readings = {name: self._read(self._sums, name) for name in self.arms}
        if playtest:
            self.readings[PEOPLE] = self._read(playtest.sums, PEOPLE)
        self.keys = list(self._sums.products)
        self.main = self.readings[MAIN]
        self.other_players = [name for name in self.arms if name.startswith((WEAKER, TRAINED))]

    def scale(self, key: str) -> Scale:
        return scale_of(key, self.study)

    def gaps(self, arm: str, other: str) -> dict[str, Figure]:
        found = {key: self._sums.gap(key, arm, other) for key in self._sums.products}
        return {key: gap for key, gap in found.items() if gap}

    def differences(self, other: str) -> dict[str, Figure]:
        """The main arm's figures less another's, where they differ beyond chance; widest first."""
        gaps = self.gaps(MAIN, other)
        if other == WEAKER:
            gaps = {key: gap for key, gap in gaps.items() if key not in _ABOUT_THE_PLAYERS}
        keys = significance.beyond_chance(gaps)
        keys.sort(key=lambda key: -abs(gaps[key].value) / self.scale(key).margin)
        return {key: gaps[key] for key in keys}

    def noticeable(self, gaps: dict[str, Figure]) -> dict[str, Figure]:
        return {key: gap for key, gap in gaps.items() if abs(gap.value) >= self.scale(key).margin}

    @cached_property
    def shifts(self) -> list[Shift]:
        shifts = []
        for arm in self.other_players:
            theirs, differing = self.readings[arm], set(self.differences(arm))
            topics = findings.overturned(self.main.verdicts, theirs.verdicts, differing)
            topics -= {"skill"} if arm == WEAKER else set()
            shifts += [Shift(f.topic, arm, f.said) for f in theirs.findings if f.topic in topics]
            for ours, answer in zip(self.main.answers, theirs.answers, strict=True):
                said = findings.contradictions(ours, answer)
                if said and not ours.sides and differing.intersection(ours.evidence):
                    shifts.append(Shift(answer.topic, arm, said))
        return shifts

    def _read(self, sums: Sums, name: str) -> Reading:
        game, players, arm = self.request.game, self.request.players, self.arms.get(name)
        figures = figures_of(game, sums, name)
        if name.startswith(RIVAL):
            return Reading(figures, [], [], [])
        options = arm.options if arm else self.request.options
        ranked = arm is not None and arm.player.name != arm.weaker.name
        checks = significance.checks_for(self.study, players, options, ranked=ranked)
        verdicts = significance.judge(list(checks), figures)
        found = list(findings.findings_of(figures, verdicts, players))
        rivals = [rival for rival in self.arms if rival.startswith(RIVAL)]
        evidence = Evidence(options, figures, found[0], self.gaps(*rivals) if rivals else {})
        return Reading(figures, verdicts, found, list(self.study.answers(evidence)))

    def to_dict(self) -> dict[str, Any]:
        request = self.request
        report = {
            "format": REPORT_FORMAT,
            "game": request.game.name,
            "players": request.players,
            "options": request.options.to_dict(),
            "seed": request.seed,
            "deals": self.deals,
            "flags": self._flags(MAIN),
            "findings": list(map(self._finding, self.main.findings)),
            "answers": list(map(self._finding, self.main.answers)),
            "shifts": [
                {"topic": shift.topic, "arm": shift.arm, "text": self._english(shift.said)}
                for shift in self.shifts
            ],
        }
        if AGAINST in self.arms:
            noticed = self.noticeable(differences := self.differences(AGAINST))
            report["differences"] = [
                {"measure": key, "noticeable": key in noticed, **_plain(gap)}
                for key, gap in differences.items()
            ]
        if self.training:
            trials = {arm: _plain(trial) for arm, trial in self.training.trials.items()}
            report["training"] = {"steps": self.training.steps, "trials": trials}
        arms = {name: self._arm(name) for name in self.readings}
        return report | {"arms": arms, "examples": self.examples}

    def _arm(self, name: str) -> dict[str, Any]:
        about: dict[str, Any] = {}
        if arm := self.arms.get(name):
            about = {"options": arm.options.to_dict(), "bot": arm.player.name}
            about |= {"weights": arm.player.training or None, "opponent": arm.weaker.name}
        elif self.playtest:
            about = {"games": self.playtest.games, "left_out": self.playtest.left_out}
        figures = {key: _plain(figure) for key, figure in self.readings[name].figures.items()}
        return about | {"flags": self._flags(name), "figures": figures}

    def _flags(self, arm: str) -> list[dict[str, Any]]:
        return [
            {"kind": check.kind, "subject": check.subject, "measure": check.key}
            | {"limit": round(check.limit, 6), **_plain(figure)}
            for check, figure, _ in self.readings[arm].flags
        ]

    def _finding(self, finding: Finding) -> dict[str, Any]:
        about = {"topic": finding.topic, "verdict": str(finding.tone)}
        return about | {"text": self._english(finding.said), "evidence": list(finding.evidence)}

    def _english(self, said: Sequence[Message]) -> str:
        return " ".join(Speaker("en").say(part, self.request.game.name) for part in said)


def _plain(figure: Figure) -> dict[str, Any]:
    value, low, high = (round(number, 6) for number in figure[:3])
    return {"value": value, "interval": [low, high], "deals": figure.deals}
