"""Seeded work that calls every kernel of a site, to be run natively and in Pyodide and compared."""

import json
import zlib

import zoocafe
from zoocafe.coach.advice import hint
from zoocafe.engine.definition import GAMES
from zoocafe.kernel import jit, wasm
from zoocafe.kernel.structs import Struct

BOTS = ("expert:32", "search", "learned", "novice", "random")


def _contents(value):
    """Floats are rounded, since two C libraries may differ in the last bit of `exp`."""
    if isinstance(value, tuple):
        return [*map(_contents, value)]
    if isinstance(value, memoryview) and value.nbytes < 100_000:
        return [round(number, 9) for number in value.cast("B").cast(value.format)]
    return bytes(value) if isinstance(value, Struct) else None


def watch_kernels():
    """Gives a dict that keeps, for each kernel, a checksum of its results and of what it wrote."""
    checksums, load = {}, jit.backend

    def watching(function, args):
        entry, name = load(function, args), wasm.export_name(function, args)
        assert entry is not function, f"{name} is not compiled"

        def watched(*args):
            result = entry(*args)
            seen = repr((result, _contents(args))).encode()
            checksums[name] = zlib.crc32(seen, checksums.get(name, 0))
            return result

        return watched

    jit.backend = watching
    return checksums


def play():
    """The records of games in which every bot plays, with hints on the way."""
    records = []
    for name, definition in GAMES.items():
        for players in definition.players:
            game = zoocafe.new(name, players, seed=players)
            bots = [zoocafe.bot(bot, seed=players) for bot in BOTS]
            while game.to_move:
                view = game.view(game.to_move[0])
                if game.move_count % 17 == 0:
                    hint(view, playouts=1)
                game.play(view.seat, bots[game.move_count % len(bots)].choose(view))
            records.append(game.to_record())
    return records


def lab():
    """Checksums of the lab's transcripts."""
    from zoocafe.lab.experiments import counterfactuals
    from zoocafe.lab.players import Player

    found = []
    for game in GAMES.values():
        options = game.options.read({})
        plan = counterfactuals.deal(game, 4, options, 1, range(2))
        for bot in ("search:30", "learned", "expert:8"):
            players = [Player.named(bot, game, 4, options)]
            games = counterfactuals.play(game, options, players, plan, watched=True)
            found.append(zlib.crc32(games.move_rows.tobytes() + games.event_rows.tobytes()))
    return found


def errors():
    """What comes of a kernel's own `raise`."""
    from zoocafe.lab.experiments import counterfactuals
    from zoocafe.lab.players import Player

    game, options = GAMES["zoo"], GAMES["zoo"].options.read({})
    plan = counterfactuals.deal(game, 4, options, 1, range(1))
    plan.changes[0] = 0, 127
    players = [Player.named("novice", game, 4, options)]
    try:
        counterfactuals.play(game, options, players, plan, watched=False)
    except ValueError as error:
        return str(error)


def everything():
    checksums = watch_kernels()
    return json.dumps({"play": play(), "lab": lab(), "error": errors(), "kernels": checksums})
