"""Pairs of games that differ only in what one seat can't know."""

from inside import twin

import zoocafe


def twin_records(name, players, seed, stride=1):
    """The seat, and both records, at positions of a game in which the lowest seat moves first."""
    # Without skills, the Café's cards stay hidden to the very end.
    options = {"skills": "none"} if name == "cafe" and seed % 4 == 0 else {}
    game, bot = zoocafe.new(name, players, seed, options), zoocafe.bot("random", seed)
    while True:
        if game.move_count % stride == 0 or game.result:
            for seat in {*game.to_move[:1], (game.move_count // stride + seed) % players}:
                yield seat, game.to_record(), twin(game, seat, seed).to_record()
        if game.result:
            return
        game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
