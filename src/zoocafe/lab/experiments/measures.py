"""What can be measured just by watching finished games, whether bots or people played them."""

import numpy as np

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.moves import Ints
from zoocafe.kernel.primitives import ROW_ITEM_BITS, ROW_ITEM_MASK
from zoocafe.kernel.sets import MAX_ROW, NONE
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Figure, Scale, Study, Unit, study_of
from zoocafe.lab.transcripts import Numbers, Tally, Transcripts, sizes

CLOSE = 0.1
"""A finish is close when the runner-up is within this share of the winner's score."""

_SCALES = {
    "seat": Scale(Unit.SHARE, 0.03),
    "strength": Scale(Unit.SHARE, 0.03),
    "repeat": Scale(Unit.SHARE, 0.05),
    "slip": Scale(Unit.GAIN, 0.02),
    "card": Scale(Unit.GAIN, 0.03),
    "habit": Scale(Unit.GAIN, 0.02),
    "retrained": Scale(Unit.GAIN, 0.02),
    "ties": Scale(Unit.SHARE, 0.02),
    "margin": Scale(Unit.AMOUNT, 1.0),
    "score": Scale(Unit.AMOUNT, 1.0),
    "length": Scale(Unit.AMOUNT, 2.0, "moves"),
    "lead_changes": Scale(Unit.AMOUNT, 0.5, "times"),
    "choices": Scale(Unit.AMOUNT, 0.5, "times"),
}
_ANY_SHARE = Scale(Unit.SHARE, 0.05)


def scale_of(key: str, study: Study) -> Scale:
    family = key.partition(".")[0]
    return study.scales.get(family) or _SCALES.get(family, _ANY_SHARE)


def figures_of(game: GameDefinition, sums: Sums, arm: str) -> dict[str, Figure]:
    study = study_of(game)
    found = {key: sums.figure(key, scale_of(key, study).unit, arm) for key in sums.products}
    return {key: figure for key, figure in found.items() if figure}


def watch(games: Transcripts) -> dict[str, Tally]:
    study, every = study_of(games.definition), np.arange(len(games))
    tallies = {
        f"seat.{place}": games.each_game(games.wins[every, (games.first + place) % games.players])
        for place in range(games.players)
    }
    second, best = np.sort(games.scores)[:, -2:].T
    tallies |= {
        "close": games.each_game(best - second <= CLOSE * np.abs(best)),
        "ties": games.each_game(sizes(games.winners) > 1),
        "margin": games.each_game(best - second),
        "margin_share": Tally(np.clip(best - second, 0, np.maximum(best, 0)), np.maximum(best, 0)),
        "score": games.each_game(best),
        "length": games.each_game(games.lengths),
    }
    if study.standings:
        tallies |= _swings(games, study.standings(games))
    moves, real = games.moves, real_choices(games)
    tallies |= {
        "unforced": games.each(moves, moves.forced == 0),
        "real": games.each(moves, real),
        "choices": games.each_player(games.by_seat(moves, moves.seat, real)),
    }
    tallies |= study.observe(games)
    rulings = study.rulings(games).items()
    return tallies | {f"ruling.{name}": games.each_game(times > 0) for name, times in rulings}


def real_choices(games: Transcripts) -> Numbers:
    """For each move, whether it is other than the rule of thumb's."""
    moves = games.moves
    unordered = np.isin(moves.phase, list(games.definition.notation.unordered))
    same_picks = (_sorted_picks(moves.move) == _sorted_picks(moves.thumb)).all(1)
    real: Numbers = np.where(unordered, ~same_picks, moves.move != moves.thumb)
    return real


def _sorted_picks(moves: Ints) -> Ints:
    return np.sort(moves[:, None] >> ROW_ITEM_BITS * np.arange(MAX_ROW) & ROW_ITEM_MASK)


def _swings(games: Transcripts, standings: Ints) -> dict[str, Tally]:
    ahead = standings == standings.max(2, keepdims=True)
    leaders = np.where(ahead.sum(2) == 1, ahead.argmax(2), NONE)
    # A leader who is only caught up with has not yet lost the lead.
    last_led = np.maximum.accumulate((leaders != NONE) * np.arange(leaders.shape[1]), 1)
    leaders = np.take_along_axis(leaders, last_led, 1)
    changes = (leaders[:, 1:] != leaders[:, :-1]) & (leaders[:, :-1] != NONE)
    halfway = standings[np.arange(len(games)), (games.lengths - 1) // 2]
    behind = halfway < halfway.max(1, keepdims=True)
    last = behind & (halfway == halfway.min(1, keepdims=True))
    return {
        "lead_changes": games.each_game(changes.sum(1)),
        "comebacks": games.each_game((games.wins * behind).sum(1)),
        "from_last": games.each_game((games.wins * last).sum(1)),
    }
