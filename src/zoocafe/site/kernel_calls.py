"""The least work that calls every kernel of a site.

No list names the kernels: whatever these functions call is built as WebAssembly. So a new kernel
needs at most a line here that reaches it. The build runs this as plain Python, so keep it small.
"""

import zoocafe
from zoocafe.bots.appraisal import appraise
from zoocafe.bots.registry import BOT_NAMES, read_bot
from zoocafe.coach import playouts
from zoocafe.engine.definition import GAMES

_SMALLEST_BOTS = [f"{name}:1" if read_bot(name).playouts else name for name in BOT_NAMES]


def use_play() -> None:
    for name, definition in GAMES.items():
        game = zoocafe.new(name, definition.players[0], seed=0)
        view = game.view(game.to_move[0])
        appraise(view, seed=0, playouts=1)
        playouts.warm_up(view)
        moves = [zoocafe.bot(bot, seed=0).choose(view) for bot in _SMALLEST_BOTS]
        game.play(game.to_move[0], moves[0])


def use_lab() -> None:
    from zoocafe.lab.experiments import counterfactuals
    from zoocafe.lab.players import Player

    for game in GAMES.values():
        players, options = game.players[0], game.options.read({})
        plan = counterfactuals.deal(game, players, options, 0, range(0))
        for bot in _SMALLEST_BOTS:
            cast = [Player.named(bot, game, players, options)]
            counterfactuals.play(game, options, cast, plan, watched=False)
