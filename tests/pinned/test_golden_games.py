"""Whole games as text, compared line by line with the files in `golden/`.

If a change is meant, run with ZOOCAFE_REGOLD=1 and read the diff.
"""

import json
import os
import zlib
from pathlib import Path

import pytest

import zoocafe
from zoocafe.adapters.picking import PickedGame

TABLES = pytest.mark.parametrize(
    ("name", "players"), [("zoo", 3), ("zoo", 4), ("cafe", 3), ("cafe", 4)]
)
SEED = 2026
LONGEST_LINE = 300


def compare(file, lines):
    golden = Path(__file__).with_name("golden") / f"{file}.txt"
    if os.environ.get("ZOOCAFE_REGOLD"):
        golden.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == golden.read_text("utf-8").splitlines()


def shortened(line):
    """A checksum stands for the rest of a long line, such as the list of every discard."""
    if len(line) <= LONGEST_LINE:
        return line
    return f"{line[:LONGEST_LINE]}… crc {zlib.crc32(line.encode()):08x}"


def knowledge(game, seat, since):
    """All that one viewer is given, as a text for each heading."""
    view = game.view(seat)
    known = view.to_dict(since)
    for part in ("table", "mine"):
        known |= {f"{part}.{key}": value for key, value in (known.pop(part) or {}).items()}
    texts = {key: json.dumps(value, separators=(",", ":")) for key, value in known.items()}
    texts["legal"] = ", ".join(view.legal_moves())
    if seat is not None:
        texts["observation"] = f"crc {zlib.crc32(game.observation(seat).tobytes()):08x}"
    return texts


def playthrough(game, bots):
    """A spectator's view where it changed, and each seat's where it differs from that."""
    shown, since, picks_shown = {}, 0, set()
    while True:
        public = knowledge(game, None, since)
        for seat in (None, *range(game.players)):
            known = public if seat is None else knowledge(game, seat, since)
            for key, text in known.items():
                own = "as for all" if seat is not None and text == public.get(key) else text
                if shown.get((seat, key), "as for all") != own:
                    yield shortened(f"  {'all' if seat is None else seat} {key}: {own}")
                shown[seat, key] = own
        if not game.to_move:
            return
        seat, since = game.to_move[0], game.view(None).event_count
        if (phase := public["phase"]) not in picks_shown:
            picks_shown.add(phase)
            numbers = enumerate(game.observation(seat).tolist())
            yield f"  {seat} observation in full: {' '.join(f'{i}={n}' for i, n in numbers if n)}"
        move = bots[seat].choose(game.view(seat))
        yield f"{seat} {move}"
        game.play(seat, move)


@TABLES
def test_each_seat_is_shown_the_same_as_ever(name, players):
    game = PickedGame.dealt_like(zoocafe.new(name, players, seed=SEED))
    bots = [zoocafe.bot(("novice", "random")[seat % 2], seed=seat) for seat in range(players)]
    compare(f"views-{name}-{players}", list(playthrough(game, bots)))


@TABLES
@pytest.mark.parametrize("bot", ["search", "patient", "learned", "expert:100"])
def test_a_seeded_bot_makes_the_same_moves_as_ever(name, players, bot):
    game = zoocafe.new(name, players, seed=SEED)
    bots = [zoocafe.bot(bot, seed=seat) for seat in range(players)]
    while game.to_move:
        seat = game.to_move[0]
        game.play(seat, bots[seat].choose(game.view(seat)))
    compare(f"{bot.partition(':')[0]}-{name}-{players}", game.to_record()["moves"])
