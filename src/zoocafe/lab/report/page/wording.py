"""A report's labels and numbers, in the reader's language."""

import math
from collections.abc import Sequence
from pathlib import Path

from zoocafe.bots.registry import Kind, is_weights_file
from zoocafe.lab.players import Player
from zoocafe.lab.report.content import Report
from zoocafe.lab.report.findings import flag_sentence
from zoocafe.lab.report.page.labels import Labels
from zoocafe.lab.request import AGAINST, MAIN, RIVAL
from zoocafe.lab.statistics.significance import SEAT_MARGIN, Verdict
from zoocafe.lab.study import Check, Figure, Unit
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
        unit = self._unit(check.key, gap=False)
        limit = self.say(f"unit.{unit}", number=_number(check.limit, unit, signed=False))
        return self.say("method.above" if check.above else "method.below", limit=limit)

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
        unit = self._unit(key, gap)
        return self.say(f"unit.{unit}", number=_number(figure.value, unit, signed=gap))

    def interval(self, key: str, figure: Figure, *, gap: bool = False) -> str:
        low, high = (_number(end, self._unit(key, gap), signed=gap) for end in figure[1:3])
        return self.say("interval", low=low, high=high)

    def tick(self, value: float, unit: Unit) -> str:
        text = f"{round(value * 100, 2):{'+' if unit is Unit.GAIN and value else ''}g}"
        return text.replace("-", "−") + ("%" if unit is Unit.SHARE else "")

    def arm(self, name: str) -> str:
        """What tells an arm from the others."""
        family, _, rest = name.partition(".")
        if name == MAIN and AGAINST not in self._report.arms:
            return self.say("arm.bots", bot=self.bot(self._report.arms[name].player))
        arm = self._report.arms.get(name)
        return self.say(f"arm.{family}", name=rest, bot=self.bot(arm.player) if arm else "")

    def side(self, name: str) -> tuple[str, dict[str, Figure]]:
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

    def _unit(self, key: str, gap: bool) -> Unit:
        unit = self._report.scale(key).unit
        return Unit.GAIN if gap and unit is Unit.SHARE else unit


def _number(value: float, unit: Unit, *, signed: bool) -> str:
    shown = round(value if unit is Unit.AMOUNT else 100 * value, 1) + 0.0  # + 0.0: never −0
    return f"{shown:{'+' if signed or unit is Unit.GAIN else ''}.1f}".replace("-", "−")
