"""A report's labels and numbers, in the reader's language."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from zoocafe.bots.registry import Kind, is_weights_file
from zoocafe.engine.options import Options
from zoocafe.lab.changes.effects import Effect, Fault
from zoocafe.lab.players import Player
from zoocafe.lab.report.content import Report
from zoocafe.lab.report.findings import flag_sentence
from zoocafe.lab.report.page.labels import Labels
from zoocafe.lab.request import AGAINST, MAIN, RIVAL
from zoocafe.lab.statistics.significance import SEAT_MARGIN, Verdict
from zoocafe.lab.study import Check, Figure, Tone, Unit
from zoocafe.simulation.intervals import Z_95, share_interval
from zoocafe.text.messages import Message, printable


class Wording(Labels):
    def __init__(self, report: Report, language: str) -> None:
        super().__init__(report.request.game, language)
        self._report = report

    def sentences(self, said: Sequence[Message]) -> str:
        return self.say("space").join(map(self.say, said))

    def flag(self, verdict: Verdict) -> str:
        return self.say(flag_sentence(verdict))

    def row(self, key: str) -> str:
        """As `label`, but as short as a chart's heading allows."""
        family, _, name = key.partition(".")
        if not self._has(f"row.{family}"):
            return self.label(key)
        text = self.say(f"row.{family}", name=name)
        return text[:1].upper() + text[1:]

    def example(self, key: str) -> str:
        return self.say(f"example.{key}") if self._has(f"example.{key}") else self.row(key)

    def topic(self, topic: str) -> str:
        return self.say(
            f"question.{topic}" if self._has(f"question.{topic}") else f"section.{topic}"
        )

    def limit(self, check: Check) -> str:
        limit = self._round(check.key, check.limit)
        return self.say("method.above" if check.above else "method.below", limit=limit)

    def aim(self, check: Check) -> str:
        limit = self._round(check.key, check.limit)
        return self.say("aim.below" if check.above else "aim.above", limit=limit)

    def verdict(self) -> str:
        report = self._report
        if report.faults:
            key = "verdict.worst" if report.lesser_faults else "verdict.faults"
            return self.say(key, count=len(report.faults))
        return self.say("verdict.none")

    def assurance(self) -> str:
        """How much it means that no fault was found."""
        tones = [verdict.tone for verdict in self._report.main.verdicts]
        unsure = tones.count(Tone.UNKNOWN)
        return self.say(f"verdict.{'unsure' if unsure else 'sound'}", count=unsure, of=len(tones))

    def fault(self, fault: Fault) -> str:
        """The figure behind a fault, and where it should be."""
        key, aim = fault.check.key, self.aim(fault.check)
        return self.say(
            "fault", label=self.label(key), value=self.value(key, fault.figure), aim=aim
        )

    def why(self, check: Check) -> str:
        """What a fault does to a game."""
        own = f"why.{check.kind}.{check.key.partition('.')[0]}"
        return self.say(own if self._has(own) else f"why.{check.kind}")

    def no_advice(self, fault: Fault) -> str:
        """Why a fault has no suggestion, if it has none."""
        advice, suggestions = self._report.advice, self._report.suggestions(fault)
        if advice is None or suggestions is None:
            return self.say("advice.untried")
        return "" if suggestions else self.say("advice.none", count=len(advice.screened))

    def change(self, options: Options) -> str:
        """How some rules differ from those under study, in a line."""
        rows = self.changes(self._report.request.options, options)
        said = (self.say("changed", rule=rule, was=was, now=now) for rule, was, now in rows)
        return self.say("semicolon").join(said)

    def outlook(self, effect: Effect) -> str | None:
        """`mended` or `broken` if its whole interval has crossed a limit; `eased` short of that."""
        key, before, after, _, gain = effect
        is_past = partial(self._report.yardstick.is_past, key)
        if not is_past(before.value):
            return "broken" if gain < 0 and is_past(after.low, after.high) else None
        in_doubt = is_past(after.low) or is_past(after.high)
        return None if gain < 0 else "eased" if in_doubt else "mended"

    def caveats(self, player: Player, options: Options) -> str:
        general = player.training == "general"
        return self.sentences(list(self._study.caveats(options)) if general else ())

    def comparison(self) -> str:
        """How the two rule sets differ, or how much of a difference could have been missed."""
        report = self._report
        gaps, differences = report.gaps(MAIN, AGAINST), report.differences(AGAINST)
        noticed = report.noticeable(differences)
        unsure = sum(max(-g.low, g.high) > report.scale(key).margin for key, g in gaps.items())
        kind = "noticed" if noticed else "small" if differences else "none"
        said = [self.say(f"against.{kind}", count=len(noticed or differences), of=len(gaps))]
        if unsure and not noticed:
            said.append(self.say("against.unsure", count=unsure))
        return self.say("space").join(said)

    def value(self, key: str, figure: Figure, *, gap: bool = False) -> str:
        return self._with_unit(key, self._number(key, figure.value, gap), gap=gap)

    def interval(self, key: str, figure: Figure, *, gap: bool = False) -> str:
        """It stands under its value, so only a short unit is repeated."""
        low, high = (self._number(key, end, gap) for end in figure[1:3])
        percent = self._report.scale(key).unit is Unit.SHARE and not gap
        return self.say("interval", low=low, high=high + "%" * percent)

    def tick(self, value: float, unit: Unit) -> str:
        scaled = round(value if unit is Unit.AMOUNT else 100 * value, 2)
        text = f"{scaled:{'+' if unit is Unit.GAIN and value else ''}g}"
        return text.replace("-", "−") + ("%" if unit is Unit.SHARE else "")

    def unit(self, key: str) -> str:
        """For an axis whose ticks are bare numbers."""
        return self._with_unit(key, "").strip()

    def arm(self, name: str) -> str:
        """What tells an arm from the others."""
        family, _, rest = name.partition(".")
        if AGAINST in self._report.arms and name in (MAIN, AGAINST):
            return self._sides[name == AGAINST]
        arm = self._report.arms.get(name)
        bot = self.bot(arm.player) if arm else ""
        return self.say("arm.bots" if name == MAIN else f"arm.{family}", name=rest, bot=bot)

    @cached_property
    def _sides(self) -> list[str]:
        """What two rule sets are called: by their owner, by the app, or else by their places."""
        plain = [self.say(f"arm.{arm}") for arm in (MAIN, AGAINST)]
        arms, given = self._report.arms, self._report.request.names
        names = [
            self.say(own) if own else self.known_as(arms[arm].options) or fallback
            for arm, own, fallback in zip((MAIN, AGAINST), given, plain, strict=True)
        ]
        return plain if names[0] == names[1] else names

    def rival(self, name: str) -> tuple[str, dict[str, Figure]]:
        return self.arm(RIVAL + name), self._report.readings[RIVAL + name].figures

    def bot(self, player: Player) -> str:
        return printable(Path(player.name).name)

    def about(self, player: Player) -> str:
        """A sentence on what kind of player this is."""
        if player.spec is None:
            return self.say("bot.custom")
        weights = (
            "file" if is_weights_file(player.name) and not player.training else player.training
        )
        kind = self.say(f"bot.{Kind(player.spec.kind).name.lower()}")
        return self.say("space").join(
            [kind, *([self.say(f"weights.{weights}")] if weights else [])]
        )

    def sample(self) -> str:
        """How little the people's games show, by the plainest figure: a seat's share of wins."""
        assert self._report.playtest
        fair, deals = 1 / self._report.request.players, self._report.playtest.deals
        spread = Z_95 * math.sqrt(fair * (1 - fair))
        low, high = share_interval(fair, fair * (1 - fair) / deals, deals)
        needed = round((spread / SEAT_MARGIN) ** 2, -1)
        shares = {name: f"{s:.0%}" for name, s in {"fair": fair, "low": low, "high": high}.items()}
        key = "people.few" if deals < needed else "people.enough"
        return self.say(key, games=f"{deals:,}", needed=f"{needed:,.0f}", **shares)

    def _round(self, key: str, limit: float) -> str:
        number = self._number(key, limit, gap=False).removesuffix(".0")
        return self._with_unit(key, number)

    def _with_unit(self, key: str, number: str, *, gap: bool = False) -> str:
        unit, _, counts = self._report.scale(key)
        name = counts if unit is Unit.AMOUNT else "gap" if gap and unit is Unit.SHARE else unit
        return self.say(f"unit.{name}", number=number)

    def _number(self, key: str, value: float, gap: bool) -> str:
        unit = self._report.scale(key).unit
        shown = round(value if unit is Unit.AMOUNT else 100 * value, 1) + 0.0  # + 0.0: never −0
        return f"{shown:{'+' if gap or unit is Unit.GAIN else ''}.1f}".replace("-", "−")
