"""Seeded work that calls every kernel of a site, to be run natively and in Pyodide and compared."""

import json
import zlib
from itertools import cycle

import zoocafe
from zoocafe.coach.advice import hint
from zoocafe.engine.definition import GAMES
from zoocafe.kernel import jit, wasm
from zoocafe.kernel.structs import Struct
from zoocafe.site.kernel_calls import use_lab, use_play

BOTS = ("expert:100", "search", "learned", "novice", "random")
SKILLS = {
    "cat": [{"effect": "flip", "target": "dog"}, {"effect": "double", "target": "own-suit"}],
    "owl": {"effect": "add", "target": "other-suit", "points": -2, "cafe": "rival"},
}
IN_TURN = {"opening": "in-turn", "bidding": "in-turn", "residents": "face-up"}
QUARRELS = {"quarrels": [["cat", "dog"], ["owl", "rabbit"]], "quarrel_points": 5}
TABLES = [
    *((name, players, {}) for name in ("zoo", "cafe") for players in (3, 4)),
    ("zoo", 3, {"rounds": 1, "lock": False, "tiebreak": "extra-round", "discards": 4}),
    ("cafe", 4, "second-draft"),
    ("cafe", 4, IN_TURN | {"bid_cards": "one-suit", "skills": SKILLS}),
    ("cafe", 3, QUARRELS | {"bid_cards": "one", "free_capacity": 1}),
    ("cafe", 3, {"bid_cards": "none", "opening_counts_for": "suit", "capacity": 2}),
]
_LARGEST_COMPARED = 100_000  # Larger arrays are weights, or rows that are mostly unwritten.


def _contents(value):
    """Floats are rounded, since two C libraries may differ in the last bit of `exp`."""
    if isinstance(value, tuple):
        return [*map(_contents, value)]
    if hasattr(value, "tolist") and value.nbytes < _LARGEST_COMPARED:
        return json.loads(json.dumps(value.tolist()), parse_float=lambda x: round(float(x), 9))
    return bytes(value) if isinstance(value, Struct) else None


def watch_kernels():
    """Gives a dict that keeps, for each kernel, a checksum of its results and of what it wrote."""
    checksums, load = {}, jit.backend

    def watching(function, args):
        entry, name = load(function, args), wasm.export_name(function, args)

        def watched(*args):
            result = entry(*args)
            seen = repr((result, _contents(args))).encode()
            checksums[name] = zlib.crc32(seen, checksums.get(name, 0))
            return result

        return watched

    jit.backend = watching
    return checksums


def play(name, players, options, seed):
    """The record of a game in which every bot plays, with hints on the way."""
    game = zoocafe.new(name, players, seed, options)
    bots = cycle([zoocafe.bot(bot, seed=seed) for bot in BOTS])
    while game.to_move:
        view = game.view(game.to_move[0])
        if game.move_count % 17 == 0:
            hint(view, playouts=1)
        game.play(view.seat, next(bots).choose(view))
    return game.to_record()


def lab_games(name, players, options, bot, change=None):
    """A checksum of two games' transcripts, or the error that a kernel raised."""
    from zoocafe.lab.experiments import counterfactuals
    from zoocafe.lab.players import Player

    game = GAMES[name]
    rules = game.options.read(options)
    plan = counterfactuals.deal(game, players, rules, 1, range(2))
    if change:
        plan.changes[0] = change
    cast = [Player.named(bot, game, players, rules)]
    try:
        games = counterfactuals.play(game, rules, cast, plan, watched=True)
    except ValueError as error:
        return str(error)
    return zlib.crc32(games.move_rows.tobytes() + games.event_rows.tobytes())


def everything():
    checksums = watch_kernels()
    use_play(), use_lab()
    return {
        "records": [play(*table, seed) for seed, table in enumerate(TABLES)],
        "lab": [lab_games(*t, bot) for t in TABLES for bot in ("search:30", "learned", "expert:8")],
        "error": lab_games(*TABLES[0], "novice", change=(0, 127)),
        "kernels": checksums,
    }


if __name__ == "__main__":
    print(json.dumps(everything()))
