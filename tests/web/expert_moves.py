"""The same moves by `expert`, for `benchmarks/wasm.py` to time natively and in the browser."""

from functools import cache

import zoocafe
from zoocafe.engine.view import View

POSITIONS = 40


@cache
def positions(name: str) -> list[View]:
    """Every third choice in games of four `learned` bots."""
    views: list[View] = []
    bot = zoocafe.bot("learned", seed=0)
    while len(views) < 3 * POSITIONS:
        game = zoocafe.new(name, 4, seed=len(views))
        while game.to_move:
            view = game.view(game.to_move[0])
            views += [view] * (len(view.legal_moves()) > 1)
            game.play(view.seat, bot.choose(view))
    return views[::3][:POSITIONS]


def moves(name: str, count: int = POSITIONS) -> list[str]:
    return [zoocafe.bot("expert", seed=0).choose(view) for view in positions(name)[:count]]
