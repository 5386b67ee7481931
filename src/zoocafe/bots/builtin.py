"""The built-in bots."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from zoocafe.bots.evaluator import Evaluator, policy_move
from zoocafe.bots.network.evaluator import Network, run_network
from zoocafe.bots.registry import BotSpec, Entrant, Kind
from zoocafe.bots.search.expert import expert_move
from zoocafe.bots.search.flat import search_pick
from zoocafe.engine.aliases import Move, Pick
from zoocafe.engine.definition import legal_picks, patient_pick, playout_pick
from zoocafe.engine.determinization import greedy_pick
from zoocafe.engine.moves import choices
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.picks import PICKS, any_of, nth_pick, random_pick, size
from zoocafe.engine.state import Public, Secret, State
from zoocafe.engine.view import View
from zoocafe.kernel.arrays import Array, numpy
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.sets import EMPTY, append, has
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.text.messages import Problem, quoted

_TIE_BREAK = 1e-6
# Endgame playouts for each move that `expert` imagines. With none, its imagined players blunder
# where real ones wouldn't. Three times as many gain no more than further deals do.
_IMAGINED_ENDGAME_PLAYOUTS = 32
_HURRIED = 100  # A search with fewer playouts than this goes without those.


@inlined
def plain_move(
    table: Public, me: Secret, bot: BotSpec, stream: Stream, world: State, trial: State
) -> Move:
    """The move of a bot that has no network, from the table and its seat's own secret."""
    if bot.kind == Kind.RANDOM:
        return _random_move(table, me, stream)
    return _chosen_move(table, me, bot, stream, world, trial)


@inlined
def _random_move(table: Public, me: Secret, stream: Stream) -> Move:
    # Most moves are one pick, and the compiler does better when it knows which is the first.
    move = append(EMPTY, random_pick(choices(table, me, EMPTY), stream))
    while any_of(legal_picks(table, me, move)):
        move = append(move, random_pick(choices(table, me, move), stream))
    return move


@compiled
def _chosen_move(
    table: Public, me: Secret, bot: BotSpec, stream: Stream, world: State, trial: State
) -> Move:
    move = EMPTY
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        if size(picks) == 1:
            pick = nth_pick(picks, 0)
        elif bot.kind == Kind.NOVICE:
            pick = greedy_pick(table, me, move, picks, _TIE_BREAK, stream)
        elif bot.kind == Kind.PATIENT:
            pick = search_pick(
                table, me, move, picks, bot.playouts, patient_pick, stream, world, trial
            )
        else:
            pick = search_pick(
                table, me, move, picks, bot.playouts, playout_pick, stream, world, trial
            )
        move = append(move, pick)


@compiled
def network_move(
    table: Public,
    me: Secret,
    bot: BotSpec,
    network: Network,
    stream: Stream,
    scratch: State,
    searches: bool | None,
) -> Move:
    """As `plain_move`, for a network. With `searches` None, `expert` isn't compiled."""
    evaluator = Evaluator(run_network, (network, int(ENDGAME_PLAYOUTS)), scratch)
    if searches is not None and bot.kind == Kind.EXPERT:
        imagined = 0 if bot.playouts < _HURRIED else _IMAGINED_ENDGAME_PLAYOUTS
        quick = Evaluator(run_network, (network, int(imagined)), scratch)
        return expert_move(table, me, bot.playouts, evaluator, quick, stream)
    return policy_move(table, me, evaluator, stream)[0]


_plain_move = Kernel(plain_move)
_network_move = Kernel(network_move)


@Kernel
def _evaluate(
    table: Public, me: Secret, move: Move, network: Network, scratch: State, by_pick: Array
) -> float:
    picks = choices(table, me, move)
    policy, value = run_network(table, me, move, picks, (network, int(ENDGAME_PLAYOUTS)), scratch)
    for index in range(len(policy)):
        by_pick[nth_pick(picks, index)] = policy[index]
    return value


class Evaluation(NamedTuple):
    probabilities: Array
    """For each pick, like a mask. Those that are not open have 0."""
    value: float
    """The seat's expected share of the win."""


class Bot:
    """A built-in bot. It remembers nothing but its place in its stream of randomness."""

    def __init__(self, name: str | os.PathLike[str], seed: int | None = None) -> None:
        self.name = os.fspath(name) if isinstance(name, os.PathLike) else name
        self._entrant = Entrant(self.name)
        self.spec = self._entrant.spec
        self._stream = Stream(key_of(seed, "bot"))

    def choose(self, view: View) -> str:
        """A legal move for the view's seat."""
        me, game, table = _mover_in(view), view.definition, view.table
        stream = self._stream.copy()  # So that an interruption, or a copy of the bot, spends none.
        if weights := self._entrant.weights(game, table.players, view.options):
            network = weights.net, weights.inputs.observation()
            move = _network_move(table, me, self.spec, network, stream, game.state(), True)
        else:
            move = _plain_move(table, me, self.spec, stream, game.state(), game.state())
        text = game.notation.spell(table.phase, move)
        self._stream = stream
        return text

    def evaluate(self, view: View, picks: Iterable[Pick] = ()) -> Evaluation:
        """What the bot's network makes of the next pick, after these. It doesn't search."""
        me, game, table = _mover_in(view), view.definition, view.table
        if not (weights := self._entrant.weights(game, table.players, view.options)):
            raise Problem("bad.bot.no_network", got=self.name)
        _, move, following = view.after_picks(picks)
        if not following:
            raise Problem("illegal.whole")
        network, by_pick = (weights.net, weights.inputs.observation()), numpy.zeros(PICKS)
        return Evaluation(by_pick, _evaluate(table, me, move, network, game.state(), by_pick))

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def _mover_in(view: View) -> Secret:
    if not isinstance(view, View):
        raise TypeError(f"a bot chooses from a view, such as game.view(0), not {quoted(view)}")
    if view.me is None or not has(view.table.to_move, view.me.seat):
        raise Problem("bad.bot.idle")
    return view.me


def bot(name: str | os.PathLike[str], seed: int | None = None) -> Bot:
    """`random`, `novice`, `search[:N]`, `patient[:N]`, `learned` or `expert[:N]`.

    A network with other weights is `WEIGHTS.npz`, or `expert[:N]:WEIGHTS.npz`.
    """
    return Bot(name, seed)
