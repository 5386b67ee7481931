"""Finding puzzles in bots' games: a glance, a search of every move, and a larger one to confirm."""

import copy
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from zoocafe.bots.appraisal import CANDIDATES, Appraisal, appraise
from zoocafe.bots.builtin import Bot
from zoocafe.coach.evidence import GAIN, Evidence
from zoocafe.coach.grading import FAULTS, Grade, is_mixed_in
from zoocafe.coach.puzzles.collection import DIFFICULTIES, Puzzle, tool_of
from zoocafe.coach.why import explain
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game, new
from zoocafe.engine.view import View
from zoocafe.formats.links import game_link

FIRST_DEALS, SECOND_DEALS = 64, 400
ABOUT_AS_GOOD, CLEARLY_WORSE = FAULTS[Grade.INACCURACY], FAULTS[Grade.MISTAKE]
"""Every move must give away less than the one, or at least the other."""
_ENDING_DEALS = 200
_NOISES = 2.5
_MOST_MOVES = 32
_GLANCE_GAP = 0.07
_QUIET_SHARE = 0.2
"""Of positions where the network agrees with `novice`, so many get a glance."""
_MOST_OBVIOUS = 0.25
"""Of each theme, this share may have the obvious answer, so that it can't just be ruled out."""
_STRAY_SHARE = 0.2
"""So many of those that seem to be of an unwanted theme get one too, as only a cause can tell."""
_SMALLEST_THEME, _LARGEST_THEME = 0.2, 1.3
"""Times an even share. The largest rises slowly, in case several themes are rare."""
_GAMES_FOR_RARE = 20  # For each puzzle asked for. After that, a theme stays rare.
_EASY, _MEDIUM = 0.55, 0.3
_SEARCHES = 4


def mine(game: GameDefinition, count: int, seed: int) -> Iterator[Puzzle]:
    """So many puzzles, and then more of any theme that is still rare. One seed gives one list."""
    mining = Mine(game)
    yield from mining.of_all_themes(count, random.Random(f"puzzles {seed}"))
    yield from mining.of_rare_themes(count, random.Random(f"rare puzzles {seed}"))


class Mine:
    """It takes at most one puzzle from a game, and keeps count of them by theme."""

    def __init__(self, game: GameDefinition) -> None:
        self._game, self._options = game, tool_of(game).OPTIONS
        causes = game.tool("causes")
        assert causes
        self._themes: tuple[str, ...] = causes.THEMES
        self._found: Counter[str] = Counter()
        self._obvious: Counter[str] = Counter()

    def of_all_themes(self, count: int, rng: random.Random) -> Iterator[Puzzle]:
        for number in itertools.count():
            most = _LARGEST_THEME * count / len(self._themes) * (1 + number / count / 20)
            yield from self._from_a_game(most, _STRAY_SHARE, rng)
            if self._found.total() == count:
                return

    def of_rare_themes(self, count: int, rng: random.Random) -> Iterator[Puzzle]:
        least = int(_SMALLEST_THEME * count / len(self._themes))
        for _ in range(_GAMES_FOR_RARE * count):
            if all(self._found[theme] >= least for theme in self._themes):
                return
            yield from self._from_a_game(least, 0, rng)

    def note(self, puzzle: Puzzle) -> None:
        self._found[puzzle.theme] += 1
        self._obvious[puzzle.theme] += puzzle.obvious in puzzle.best

    def _from_a_game(self, most: float, strays: float, rng: random.Random) -> Iterator[Puzzle]:
        found, game = self._found, self._game
        room = {theme for theme in self._themes if found[theme] < most}
        easy = {each for each in room if self._obvious[each] + 1 <= _MOST_OBVIOUS * found[each]}
        dealt = new(game.name, rng.choice(game.players), rng.getrandbits(62), self._options)
        if puzzle := _Prospector(room, easy, found, strays, rng).first_in(dealt):
            self.note(puzzle)
            yield puzzle


@dataclass
class _Prospector:
    """Looks through one game."""

    room: set[str]
    """The themes that are wanted."""
    easy: set[str]
    """Those of them in which the obvious move may be right."""
    found: Counter[str]
    strays: float
    rng: random.Random

    def first_in(self, game: Game) -> Puzzle | None:
        """The rarest themes are looked for first."""
        causes, bot = game.definition.tool("causes"), Bot("learned", self._seed())
        assert causes
        leads = []
        while game.to_move:
            seat = self.rng.choice(game.to_move)
            view = game.view(seat)
            usual, legal = _spelled(view, bot.choose(view)), view.legal_moves()
            if 1 < len(legal) <= _MOST_MOVES:
                obvious = _spelled(view, Bot("novice", 0).choose(view))
                other = obvious if obvious != usual else self.rng.choice(legal)
                moves = (game.definition.notation.read(text).move for text in (usual, other))
                theme = causes.theme(view.table, *moves)
                wanted = theme in self.room or self.rng.random() < self.strays
                if wanted and (obvious != usual or self.rng.random() < _QUIET_SHARE):
                    order = self.found[theme], self.rng.random()
                    leads.append((order, copy.copy(game), view, obvious))
            game.play(seat, usual)
        leads.sort(key=lambda lead: lead[0])
        return next(filter(None, (self._puzzle(*lead[1:]) for lead in leads)), None)

    def _puzzle(self, game: Game, view: View, obvious: str) -> Puzzle | None:
        glance = appraise(view, seed=self._seed(), playouts=1, also=[obvious])
        if sum(_gap(glance, each) >= _GLANCE_GAP for each in glance) * 2 < len(glance):
            return None
        if _gap(glance, _of(glance, obvious)) < _GLANCE_GAP and not self.easy:
            return None
        first = search(view, FIRST_DEALS, self._seed())
        best = [each.move for each in first if _gap(first, each) < ABOUT_AS_GOOD]
        wrong = first[len(best) :]
        if len(best) > len(wrong) or _gap(first, wrong[0]) < CLEARLY_WORSE:
            return None
        # In a sealed step good play varies, and the coach blames no move that is part of that.
        if any(is_mixed_in(view, each, first) for each in wrong):
            return None
        likeliest = max(wrong, key=lambda each: each.probability)
        tempting = likeliest.move if obvious in best else obvious
        wanted = self.easy if obvious in best else self.room
        rough = explain(view, best[0], tempting, FIRST_DEALS, self._seed())
        if not rough or rough.theme not in wanted:
            return None

        second = search(view, SECOND_DEALS, self._seed())
        if not (confirmed := right_moves(second)) or set(confirmed) != set(best):
            return None
        why = explain(view, confirmed[0], tempting)
        if not why or not why.causes or why.theme not in wanted:
            return None
        assert view.seat is not None
        chances = [round(100 * _of(second, move).chance) for move in sorted(view.legal_moves())]
        level = _difficulty(view, second[: len(best)], obvious)
        code = game_link(game)
        puzzle = Puzzle(code, view.seat, why.theme, level, confirmed, obvious, tempting, chances)
        return puzzle if withstands(puzzle) else None

    def _seed(self) -> int:
        return self.rng.getrandbits(62)


def search(view: View, deals: int, seed: int) -> list[Appraisal]:
    """Every legal move, best first."""
    legal = view.legal_moves()
    return appraise(view, seed=seed, playouts=deals * max(len(legal), CANDIDATES), also=legal)


def right_moves(verdicts: list[Appraisal]) -> list[str] | None:
    """Those about as good as the best; or None, unless all the rest are clearly worse."""
    right = [each.move for each in verdicts if _gap(verdicts, each) < ABOUT_AS_GOOD]
    for each in verdicts[len(right) :]:
        if _gap(verdicts, each) < max(CLEARLY_WORSE, ABOUT_AS_GOOD + _NOISES * each.noise):
            return None
    return right


def withstands(puzzle: Puzzle) -> bool:
    """Checks for the two ways in which both searches can be wrong alike.

    They stop at the network's estimate, so the best two moves are played to the very end. And the
    network makes the seat's later moves, so a wrong move is tried with the best follow-up too.
    """
    game, seat = puzzle.game(), puzzle.seat
    view = game.view(seat)
    chances = dict(zip(sorted(view.legal_moves()), puzzle.chances, strict=True))
    wrong = sorted(chances.keys() - puzzle.best, key=lambda move: (-chances[move], move))

    def win_share(story: Any) -> float:
        top = max(story.scores)
        return float((story.scores[seat] == top) / story.scores.count(top))

    if tool_of(game.definition).is_last_round(view.table):
        ends = Evidence(view, puzzle.best[0], wrong[0], _ENDING_DEALS, seed=1)
        if ends.mean(ends.values(win_share, GAIN)) < ABOUT_AS_GOOD:
            return False
    most = chances[puzzle.best[0]] / 100 - ABOUT_AS_GOOD
    return all(chance < most for move in wrong for chance in _followed_up(game, seat, move))


def _followed_up(game: Game, seat: int, move: str) -> Iterator[float]:
    """The seat's best chance at each further choice of the same kind that it makes at once."""
    phase = game.view(seat).table.phase
    (after := copy.copy(game)).play(seat, move)
    view = after.view(seat)
    if after.to_move == (seat,) and view.table.phase == phase and len(view.legal_moves()) > 1:
        yield search(view, FIRST_DEALS, seed=1)[0].chance
        for each in view.legal_moves():
            yield from _followed_up(after, seat, each)


def _difficulty(view: View, right: list[Appraisal], obvious: str) -> str:
    """By how readily a guess and the three weaker levels find the answer."""
    best = {each.move for each in right}
    searched = (_spelled(view, Bot("search", seed).choose(view)) for seed in range(_SEARCHES))
    instinct = sum(each.probability for each in right)
    guess = len(best) / len(view.legal_moves())
    ease = fmean([guess, obvious in best, fmean(move in best for move in searched), instinct])
    easy, medium, hard = DIFFICULTIES
    return easy if ease >= _EASY else medium if ease >= _MEDIUM else hard


def _spelled(view: View, move: str) -> str:
    """As `legal_moves` has it."""
    notation = view.definition.notation
    return notation.spell(view.table.phase, notation.read(move).move)


def _of(verdicts: list[Appraisal], move: str) -> Appraisal:
    return next(each for each in verdicts if each.move == move)


def _gap(verdicts: list[Appraisal], one: Appraisal) -> float:
    return verdicts[0].chance - one.chance
