"""The opening of a lab report, for a terminal."""

from collections.abc import Iterable

from zoocafe.cli import terminal
from zoocafe.lab.changes.effects import Effect
from zoocafe.lab.changes.sweeps import Sweep
from zoocafe.lab.report.content import Report
from zoocafe.lab.report.page.wording import Wording
from zoocafe.lab.request import AGAINST, MAIN
from zoocafe.lab.study import Tone

_COLOURS = {Tone.FLAG: "red", Tone.FINE: "green"}
_BAR_WIDTH = 20


def show_report(report: Report) -> None:
    words = Wording(report, terminal.language())
    _line(words.verdict(), style="bold")
    if not report.faults:
        _line(words.assurance())
    if caveats := words.caveats(report.arms[MAIN].player, report.request.options):
        _line(caveats)
    for number, fault in enumerate(report.faults, 1):
        _line(f"{number}. {words.flag(fault.flags[0])}", style="bold red")
        _line(words.fault(fault), 1)
        for suggestion in report.suggestions(fault) or ():
            _line(words.change(suggestion.options), 1, "bold")
            _effects(words, suggestion.effects)
        if note := words.no_advice(fault):
            _line(note, 1)
    if other := report.arms.get(AGAINST):
        _line("")
        _line(words.say("against", ours=words.arm(MAIN), theirs=words.arm(AGAINST)), style="bold")
        for rule, was, now in words.changes(other.options, report.request.options):
            _line(words.say("changed", rule=rule, was=was, now=now), 1, "bold")
        _effects(words, report.effects)
        _line(words.comparison(), 1)
    if report.sweep:
        _sweep(words, report, report.sweep)
    _line("")
    for finding in report.main.findings:
        heading = f"{words.topic(finding.topic)} ({words.say(f'tone.{finding.tone}')})"
        _line(heading, style=f"bold {_COLOURS.get(finding.tone, '')}")
        _line(words.sentences(finding.said), 1)
    if report.playtest:
        _line(words.topic("people"), style="bold")
        _line(words.sample(), 1)


def _effects(words: Wording, effects: Iterable[Effect]) -> None:
    for key, before, after, _, gain in sorted(effects, key=lambda effect: effect.gain < 0):
        was, now = words.value(key, before), words.value(key, after)
        said = words.say("changed", rule=words.label(key), was=was, now=now)
        _line(f"{'+' if gain > 0 else '-'} {said}", 2, "green" if gain > 0 else "yellow")


def _sweep(words: Wording, report: Report, sweep: Sweep) -> None:
    """Bars for the one headline measure that the option moves most. The page has them all."""
    trials = sweep.trials.items()
    series = {
        key: {value: trial.figures[key] for value, trial in trials if key in trial.figures}
        for key in report.study.headlines
    }

    def spread(key: str) -> float:
        values = [figure.value for figure in series[key].values()] or [0]
        return (max(values) - min(values)) / report.scale(key).margin

    key = max(series, key=spread)
    most = max((figure.value for figure in series[key].values()), default=0) or 1
    _line("")
    _line(words.say("sweep", option=words.option(sweep.option)), style="bold")
    _line(words.label(key), 1)
    for value, figure in series[key].items():
        bar = "█" * round(_BAR_WIDTH * figure.value / most)
        setting = words.setting(sweep.option, value)
        _line(f"{bar:<{_BAR_WIDTH}} {words.value(key, figure):>6}  {setting}", 1)


def _line(text: str, depth: int = 0, style: str = "") -> None:
    terminal.out.print("  " * depth + text, style=style, soft_wrap=True)
