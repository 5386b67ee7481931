"""A report's verdict on each topic, and whether other players would change them."""

from collections.abc import Iterator, Sequence

from zoocafe.lab.statistics.significance import Verdict
from zoocafe.lab.study import Figure, Figures, Finding, Tone
from zoocafe.text.messages import Message, message


def percent(share: float) -> str:
    return f"{share:.0%}"


def flag_sentence(verdict: Verdict) -> Message:
    family, _, name = verdict.check.key.partition(".")
    return message(f"lab.flag.{verdict.check.kind}.{family}", name=name)


def findings_of(figures: Figures, verdicts: Sequence[Verdict], players: int) -> Iterator[Finding]:
    def finding(topic: str, facts: Sequence[Message], evidence: Sequence[str]) -> Finding:
        own = [verdict for verdict in verdicts if verdict.check.topic == topic]
        flags = [verdict for verdict in own if verdict.tone is Tone.FLAG]
        settled = own and all(verdict.tone is Tone.FINE for verdict in own)
        tone = Tone.FLAG if flags else Tone.FINE if settled else Tone.UNKNOWN
        said = list(map(flag_sentence, flags)) or [message(f"lab.finding.{topic}.{tone}")]
        shown = list(evidence) if topic == "fairness" else [v.check.key for v in flags]
        keys = tuple(key for key in dict.fromkeys([*shown, *evidence]) if key in figures)
        return Finding(topic, tone, (*said, *facts), keys)

    yield finding("fairness", (), [f"seat.{place}" for place in range(players)])
    if "strength" in figures:
        share, again = figures["strength"].value, figures["repeat.weaker"].value
        shares = {"share": percent(share), "again": percent(again), "fair": percent(1 / players)}
        facts = [message("lab.finding.skill.facts", **shares)]
        yield finding("skill", facts, ("strength", "repeat.same", "repeat.weaker"))
    if cards := _family(figures, "card"):
        ranked = sorted(cards, key=lambda key: cards[key].value)
        yield finding("cards", (), (ranked[-1], ranked[0]))
    if habits := _family(figures, "habit"):
        yield finding("habits", _costly(verdicts), (*habits, *_family(figures, "retrained")))
    yield finding("tension", (), ("comebacks", "close", "ties", "lead_changes", "choices"))
    yield finding("outcome", (), [v.check.key for v in verdicts if v.check.topic == "outcome"])


def _family(figures: Figures, family: str) -> dict[str, Figure]:
    return {key: figure for key, figure in figures.items() if key.startswith(f"{family}.")}


def _costly(verdicts: Sequence[Verdict]) -> list[Message]:
    """The habits that are shown to lose, where not all are."""
    tones: dict[str, set[Tone]] = {}
    for verdict in verdicts:
        if verdict.check.topic == "habits":
            tones.setdefault(verdict.check.subject, set()).add(verdict.tone)
    costly = [habit for habit, its in tones.items() if its == {Tone.FINE}]
    some = 0 < len(costly) < len(tones)
    return [message("lab.finding.habits.costly", names=costly)] if some else []


def overturned(ours: Sequence[Verdict], theirs: Sequence[Verdict], differing: set[str]) -> set[str]:
    """The topics where one side has a flag, and the other is cleared or really differs."""
    others = {verdict.check: verdict.tone for verdict in theirs}
    return {
        verdict.check.topic
        for verdict in ours
        for tones in [{verdict.tone, others.get(verdict.check, verdict.tone)}]
        if tones == {Tone.FLAG, Tone.FINE}
        or (tones == {Tone.FLAG, Tone.UNKNOWN} and verdict.check.key in differing)
    }


def contradictions(ours: Finding, theirs: Finding) -> tuple[Message, ...]:
    """The sentences of another answer that take a different side on the same matter."""
    sides = {said.key.rpartition(".")[0]: said.key for said in ours.said}
    return tuple(
        said
        for said in theirs.said
        for own in [sides.get(said.key.rpartition(".")[0], said.key)]
        if own != said.key and not any(key.endswith(Tone.UNKNOWN) for key in (own, said.key))
    )
