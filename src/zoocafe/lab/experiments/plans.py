"""The experiments on a run of deals: each plays them again with one thing changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from zoocafe.bots.registry import Kind
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.moves import Ints
from zoocafe.engine.notation import row_of
from zoocafe.engine.options import Options
from zoocafe.engine.picks import picked
from zoocafe.kernel.streams import key_of
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.counterfactuals import Plan
from zoocafe.lab.experiments.custom_bots import play_any
from zoocafe.lab.experiments.measures import real_choices, scale_of, watch
from zoocafe.lab.players import Player
from zoocafe.lab.study import Habit, Study, Swap, Unit, study_of
from zoocafe.lab.transcripts import Numbers, Tally, Transcripts, only_where, sizes

EXPERIMENTS = ("strength", "luck", "slips", "cards", "habits", "study")
UNBARRED = ""
"""Among the retrained players, the one that had the same training and no bar."""
_MEASURED_BY = {
    "strength": "strength",
    "repeat": "luck",
    "slip": "slips",
    "card": "cards",
    "habit": "habits",
    "retrained": "habits",
}


def experiment_for(key: str, study: Study) -> str | None:
    """None for a measure that only takes watching. Any gain takes a replay."""
    replayed = "study" if scale_of(key, study).unit is Unit.GAIN else None
    return _MEASURED_BY.get(key.partition(".")[0], replayed)


@dataclass(frozen=True)
class Arm:
    """One set of rules with one kind of player. The arms of a job share their deals."""

    name: str
    options: Options
    player: Player
    weaker: Player
    experiments: tuple[str, ...] = EXPERIMENTS
    retrained: Mapping[str, Player] = field(default_factory=dict)
    """By habit."""
    luck_of: str = ""
    """The arm whose seeds its bots take, if they have none of their own."""


class Bench:
    """An arm at work on some deals."""

    def __init__(self, game: GameDefinition, players: int, arm: Arm, seed: int, deals: range):
        self._game, self._arm, self._seed, self._deals = game, arm, seed, deals
        self._study = study_of(game)
        dealt = counterfactuals.deal(game, players, arm.options, seed, deals)
        self._plan = dealt.reseeded(key_of(seed, f"luck {arm.luck_of or arm.name}"))
        self._every = np.arange(len(deals))
        self._subject = np.array(deals) % players  # The seat that an experiment is about.
        self.games = self._play(self._plan, watched=True)

    def tallies(self) -> dict[str, Tally]:
        tallies = watch(self.games)
        methods = (self._strength, self._luck, self._slips, self._cards, self._habits, self._swaps)
        for name, experiment in zip(EXPERIMENTS, methods, strict=True):
            if name in self._arm.experiments:
                tallies |= experiment()
        spec = self._arm.player.spec
        if spec and spec.kind == Kind.NOVICE:  # It can't disagree with its own rules of thumb.
            return {key: tally for key, tally in tallies.items() if key not in ("real", "choices")}
        return tallies

    def _strength(self) -> dict[str, Tally]:
        """One player among weaker ones, in each seat in turn."""
        players = self.games.players
        plan = self._plan.only(self._every.repeat(players))
        alone = np.tile(np.eye(players, dtype=np.int64), (len(self._every), 1))
        plan.seats[..., counterfactuals.PLAYER] = 1 - alone
        won = self._play(plan, self._arm.weaker).wins * alone
        return {"strength": self.games.each_player(won.sum(1).reshape(-1, players))}

    def _luck(self) -> dict[str, Tally]:
        """How often a deal has the same winner again: with new seeds, and with weaker players."""
        some = self._every[self._deals.start % 2 :: 2]
        again = self._play(self._plan.only(some).reseeded(key_of(self._seed, "again")))
        plan = self._plan.only(self._every)
        plan.seats[..., counterfactuals.PLAYER] = 1
        weaker = self._play(plan, self._arm.weaker)
        return {
            "repeat.same": self._tally(some, (again.wins * self.games.wins[some]).sum(1), 1),
            "repeat.weaker": self.games.each_game((weaker.wins * self.games.wins).sum(1)),
        }

    def _slips(self) -> dict[str, Tally]:
        """What it costs to go by the rule of thumb at one real choice."""
        real = only_where(self.games.moves, real_choices(self.games))
        made, weights = self.games.one_each(real, self._rng("slips"))
        return self.swapped(Swap(made, made.thumb, {"slip": weights}))

    def _cards(self) -> dict[str, Tally]:
        """Some cards change hands, and each seat's change of fortune is set against what it got.

        The exchanges are random, so the slope for one kind of card is its worth over the others'.
        """
        kinds = self._study.cards(self.games.players)
        if not kinds:
            return {}
        hands = _exchanged(self._plan.hands, self._study.exchanges, self._rng("cards"))
        gained = self._play(self._plan._replace(hands=hands)).wins - self.games.wins
        sure = self._study.rounds(self._arm.options)
        tallies = {}
        for name, cards in kinds.items():
            more = (sizes(hands & cards) - sizes(self._plan.hands & cards))[:, :sure].sum(1)
            tallies[f"card.{name}"] = Tally((more * gained).sum(1), (more**2).sum(1))
        return tallies

    def _habits(self) -> dict[str, Tally]:
        tallies, retrained = {}, self._arm.retrained
        free = self._subject_wins(self.games)
        retrained_free = self._retrained_wins(self._plan, UNBARRED) if retrained else free
        for habit in self._study.habits(self._arm.options):
            plan = self._with_habit(habit)
            kept = self._subject_wins(self._play(plan._replace(script=self._script)))
            tallies[f"habit.{habit.name}"] = self.games.each_game(free - kept)
            if habit.name in retrained:
                lost = retrained_free - self._retrained_wins(plan, habit.name)
                tallies[f"retrained.{habit.name}"] = self.games.each_game(lost)
        return tallies

    def _swaps(self) -> dict[str, Tally]:
        swaps = self._study.swaps(self.games, self._rng("study"))
        return {key: tally for swap in swaps for key, tally in self.swapped(swap).items()}

    def swapped(self, swap: Swap) -> dict[str, Tally]:
        made = swap.made
        changes = np.stack([made.at, swap.others], 1)
        plan = self._plan._replace(script=self._script).only(made.game)._replace(changes=changes)
        otherwise = self._play(plan).wins[np.arange(len(made)), made.seat]
        gain = self.games.wins[made.game, made.seat] - otherwise
        return {
            key: self._tally(made.game, weights * gain, np.abs(weights))
            for key, weights in swap.weights.items()
        }

    def _with_habit(self, habit: Habit) -> Plan:
        plan, barred = self._plan.only(self._every), picked(row_of(habit.barred))
        cards = barred.cards | (habit.barred_cards(self.games) if habit.barred_cards else 0)
        for column, value in {
            counterfactuals.HABIT_PHASE: habit.phase,
            counterfactuals.BARRED_CARDS: cards,
            counterfactuals.BARRED_SYMBOLS: barred.symbols,
            counterfactuals.AT_RANDOM: habit.at_random,
        }.items():
            plan.seats[self._every, self._subject, column] = value
        return plan

    def _retrained_wins(self, plan: Plan, habit: str) -> Numbers:
        plan = plan.only(self._every)
        plan.seats[self._every, self._subject, counterfactuals.PLAYER] = 1
        return self._subject_wins(self._play(plan, self._arm.retrained[habit]))

    def _subject_wins(self, games: Transcripts) -> Numbers:
        wins: Numbers = games.wins[self._every, self._subject]
        return wins

    def _play(self, plan: Plan, *others: Player, watched: bool = False) -> Transcripts:
        bots = (self._arm.player, *others)
        return play_any(self._game, self._arm.options, bots, plan, watched=watched)

    def _tally(self, games: Ints, found: Numbers, cases: Numbers | int) -> Tally:
        size, each = len(self._every), np.broadcast_to(cases, len(games))
        return Tally(np.bincount(games, found, size), np.bincount(games, each, size))

    def _rng(self, purpose: str) -> np.random.Generator:
        """The same in every arm, so that two rule sets meet the same exchanges."""
        return np.random.default_rng([key_of(self._seed, purpose) % 2**63, self._deals.start])

    @cached_property
    def _script(self) -> Ints:
        return counterfactuals.script_of(self.games)


def _exchanged(hands: Ints, pairs: int, rng: np.random.Generator) -> Ints:
    """The hands after some pairs of dealt cards, drawn at random, have changed places."""
    dealt = np.bitwise_or.reduce(hands, 2)[..., None] >> np.arange(63) & 1
    order = np.argsort(rng.random(dealt.shape) - dealt).astype(np.int64)  # 32 bits in a browser.
    drawn = 1 << order[..., : 2 * pairs]
    for pair in range(pairs):
        both = (drawn[..., 2 * pair] | drawn[..., 2 * pair + 1])[..., None]
        hands = np.where(sizes(hands & both) == 1, hands ^ both, hands)
    return hands
