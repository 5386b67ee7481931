"""What a lab run found: figures, verdicts and findings for each arm, the worst faults, and JSON."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from zoocafe.lab.changes.effects import MOST_FAULTS, Effect, Fault, Yardstick, faults_among
from zoocafe.lab.changes.suggestions import Advice, Suggestion
from zoocafe.lab.changes.sweeps import Sweep
from zoocafe.lab.experiments.measures import figures_of, scale_of
from zoocafe.lab.experiments.plans import Arm
from zoocafe.lab.jobs import Results
from zoocafe.lab.learning import TRAINED, Training
from zoocafe.lab.playtests import Playtest
from zoocafe.lab.report import findings
from zoocafe.lab.request import AGAINST, MAIN, PEOPLE, RIVAL, WEAKER, Request
from zoocafe.lab.statistics import significance
from zoocafe.lab.statistics.significance import Verdict
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Check, Evidence, Figure, Figures, Finding, Scale, Tone, study_of
from zoocafe.text.messages import Message, Speaker

REPORT_FORMAT = 1
_ABOUT_THE_PLAYERS = ("strength", "repeat.weaker")
"""These depend on the opponents, which differ between arms, so they aren't compared."""
_EVIDENCE = {
    "margin_share": ("margin", "score", "close"),
    "comebacks": ("from_last", "lead_changes"),
    "strength": ("repeat", "real", "slip"),
    "ties": ("close", "margin"),
}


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
        self.yardstick = Yardstick(self.study, [verdict.check for verdict in self.main.verdicts])
        faults = faults_among(self.main.flags, self.study)
        self.faults, self.lesser_faults = faults[:MOST_FAULTS], faults[MOST_FAULTS:]
        self.advice: Advice | None = None
        self.sweep: Sweep | None = None

    def scale(self, key: str) -> Scale:
        return scale_of(key, self.study)

    def gaps(self, arm: str, other: str) -> dict[str, Figure]:
        return self._sums.gaps(arm, other)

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
    def effects(self) -> list[Effect]:
        """How the rules under study are better or worse than those that they are compared with.

        The headlines are named beforehand, so they needn't clear the bar of a hundred measures.
        """
        gaps = self.gaps(MAIN, AGAINST)
        headlines = {key: gaps[key] for key in self.study.headlines if key in gaps}
        shown = {key: gaps[key] for key in significance.beyond_chance(headlines)}
        theirs = self.readings[AGAINST].figures
        return self.yardstick.effects(theirs, self.main.figures, shown | self.differences(AGAINST))

    def suggestions(self, fault: Fault) -> list[Suggestion] | None:
        """None if no change was tried for it."""
        return self.advice.by_fault.get(fault.check.key) if self.advice else None

    def evidence(self, check: Check) -> list[str]:
        """The keys of the figures that bear on a failed check, with its own first."""
        family = check.key.partition(".")[0]
        wanted = (family, *self.study.evidence.get(family, _EVIDENCE.get(family, ())))
        keys = (k for each in wanted for k in self.main.figures if each in (k, k.partition(".")[0]))
        return list(dict.fromkeys([check.key, *keys]))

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
            "faults": list(map(self._fault, self.faults)),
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
            ours, theirs = (self.arms[a].options.to_dict(in_full=True) for a in (MAIN, AGAINST))
            report["changed"] = [name for name in ours if ours[name] != theirs[name]]
        if advice := self.advice:
            report["tried"] = {
                "changes": len(advice.screened),
                "screening_deals": advice.screening_deals,
                "deals": advice.deals,
            }
        if sweep := self.sweep:
            values = [
                {"value": value, "figures": _all_plain(trial.figures)}
                for value, trial in sweep.trials.items()
            ]
            report["sweep"] = {"option": sweep.option, "deals": sweep.deals, "values": values}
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
        figures = _all_plain(self.readings[name].figures)
        return about | {"flags": self._flags(name), "figures": figures}

    def _flags(self, arm: str) -> list[dict[str, Any]]:
        return [
            {"kind": check.kind, "subject": check.subject, "measure": check.key}
            | {"limit": round(check.limit, 6), **_plain(figure)}
            for check, figure, _ in self.readings[arm].flags
        ]

    def _fault(self, fault: Fault) -> dict[str, Any]:
        suggestions = self.suggestions(fault)
        return {
            "kind": fault.check.kind,
            "measure": fault.check.key,
            "text": self._english(list(map(findings.flag_sentence, fault.flags))),
            "evidence": self.evidence(fault.check),
            "suggestions": suggestions and list(map(_suggested, suggestions)),
        }

    def _finding(self, finding: Finding) -> dict[str, Any]:
        about = {"topic": finding.topic, "verdict": str(finding.tone)}
        return about | {"text": self._english(finding.said), "evidence": list(finding.evidence)}

    def _english(self, said: Sequence[Message]) -> str:
        return " ".join(Speaker("en").say(part, self.request.game.name) for part in said)


def _suggested(suggestion: Suggestion) -> dict[str, Any]:
    found: dict[str, Any] = {"options": suggestion.options.to_dict(), "mends": [], "costs": []}
    for key, before, after, gap, gain in suggestion.effects:
        figures = _all_plain({"before": before, "after": after, "gap": gap})
        found["mends" if gain > 0 else "costs"].append({"measure": key, **figures})
    return found


def _all_plain(figures: Figures) -> dict[str, Any]:
    return {key: _plain(figure) for key, figure in figures.items()}


def _plain(figure: Figure) -> dict[str, Any]:
    value, low, high = (round(number, 6) for number in figure[:3])
    return {"value": value, "interval": [low, high], "deals": figure.deals}
