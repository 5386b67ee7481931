"""`zoocafe play`: a game against bots, saved after every move."""

import secrets
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from zoocafe.bots.custom import is_custom
from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import File, Number, Seed
from zoocafe.cli.play import keyboard, saves
from zoocafe.cli.play.saves import Save, command_line
from zoocafe.cli.play.session import Session, seat_names
from zoocafe.coach.levels import read_level
from zoocafe.coach.retry import rewound
from zoocafe.engine.definition import GAMES, find_game
from zoocafe.engine.game import Game, check_seat, new
from zoocafe.formats import records
from zoocafe.system.interrupts import interruptibly
from zoocafe.text import files
from zoocafe.text.messages import Problem, printable

_DEFAULT_BOT = "search"
_NOTE = "terminal"
"""The key of a save that holds the person's seat, the bots, and their seed as `luck`."""


def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME")] = None,
    file: Annotated[str | None, typer.Argument(metavar="FILE")] = None,
    players: Number = None,
    level: Annotated[str | None, typer.Option(metavar="1-4")] = None,
    bots: Annotated[str | None, typer.Option(metavar="A,B,C")] = None,
    rules: File = None,
    seed: Seed = None,
    save: File = None,
    resume: Annotated[bool, typer.Option("--resume")] = False,
    at: Number = None,
) -> None:
    if level is not None:
        if bots is not None:
            raise Problem("cli.play.level_or_bots")
        bots = read_level(level)
    if not resume:
        if at is not None:
            raise Problem("cli.play.at_needs_resume")
        if file is not None:
            raise Problem("cli.play.stray", got=printable(file))
        current, path = _deal(game, players, bots, rules, seed), _vacant(save)
    elif (players, rules, seed) != (None, None, None):
        raise Problem("cli.play.already_dealt")
    else:
        current, path = _reopen(game, file, bots, save, at)
    kept = Save(current, path)
    if path is None:
        _mention_unfinished(current)
        kept.try_to_write()
    else:
        kept.write()
    note = current.notes[_NOTE]
    with _saved_on_leaving(current, kept):
        Session(current, note["seat"], note["bots"], note["luck"], kept).play(keyboard.lines())


def _deal(
    name: str | None, players: str | None, bots: str | None, rules: str | None, seed: str | None
) -> Game:
    if name is None:
        raise Problem("cli.play.which", games=list(GAMES))
    definition = find_game(name)
    opponents = arguments.seat_bots(definition, _DEFAULT_BOT if bots is None else bots, players, 1)
    options = arguments.options_in(rules, definition).to_dict()
    number = None if seed is None else arguments.whole_number(seed, "--seed")
    game = interruptibly(lambda: new(definition.name, len(opponents) + 1, number, options))
    game.notes["names"] = seat_names(game.players, 0)
    _note_bots(game, 0, opponents, number)
    return game


def _note_bots(game: Game, you: int, bots: list[str], bot_seed: Any) -> None:
    bot_seed = bot_seed if type(bot_seed) is int else secrets.randbits(52)
    game.notes[_NOTE] = {"seat": you, "bots": bots, "luck": bot_seed}


def _vacant(path: str | None) -> Path | None:
    """The place for a new save, which must hold nothing that could be lost."""
    if path is None:
        return None
    place = Path(path)
    with files.naming(path):
        if place.is_dir():
            raise Problem("file.folder")
        if place.exists() and (not place.is_file() or place.stat().st_size):
            raise Problem("cli.play.taken")
    return place


def _reopen(
    name: str | None, file: str | None, bots: str | None, save: str | None, at: str | None
) -> tuple[Game, Path | None]:
    """A saved game, and where it goes on being saved."""
    wanted = None
    if name is not None:
        try:
            wanted = find_game(name).name
        except Problem:
            if file is not None or not (Path(name).suffix or Path(name).exists()):
                raise
            file = name
    source = file or save or next(map(str, saves.unfinished(wanted)), None)
    if source is None:
        raise Problem("cli.play.none_saved")
    game = interruptibly(lambda: records.load(source))
    if wanted not in (None, game.definition.name):
        problem = Problem("cli.play.other_game", got=game.definition.name, game=wanted)
        raise files.in_file(problem, source)

    note = game.notes.get(_NOTE)
    is_save = isinstance(note, Mapping)
    note = note if isinstance(note, Mapping) else {}
    if bots is None:
        noted = note.get("bots")
        bots = ",".join(map(str, noted)) if isinstance(noted, list) else _DEFAULT_BOT
        if any(map(is_custom, arguments.bot_names(bots))):  # A file may not choose code to run.
            command = printable(command_line("play", "--resume", source, "--bots", bots))
            raise Problem("cli.play.own_bots", command=command)
    opponents = arguments.seat_bots(game.definition, bots, game.players, 1)
    if at is not None:  # A second try is a game of its own, and leaves the first as it was.
        game, you = rewound(game, arguments.whole_number(at, "--at"))
        game.notes["names"] = seat_names(game.players, you)
        _note_bots(game, you, opponents, None)
        return game, _vacant(save)
    try:
        you = check_seat(note.get("seat", 0), game.players)
    except Problem as problem:
        raise files.in_file(problem.within("at.key", key=f"{_NOTE}.seat"), source) from None
    _note_bots(game, you, opponents, note.get("luck"))
    if save is not None:
        return game, Path(save) if Path(save) == Path(source) else _vacant(save)
    # Any other record can be played on from, and is left as it is.
    return game, Path(source) if is_save else None


def _mention_unfinished(game: Game) -> None:
    for path in saves.unfinished(game.definition.name)[:1]:
        terminal.note("cli.play.earlier", command=command_line("play", "--resume", path))


@contextmanager
def _saved_on_leaving(game: Game, save: Save) -> Iterator[None]:
    """However the session ends, keep the last move, and say where."""
    endings = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]

    def interrupt(*_: object) -> None:
        for ending in endings:
            signal.signal(ending, signal.SIG_IGN)  # A second Ctrl-C mustn't spoil the save.
        raise KeyboardInterrupt

    usual = [signal.signal(ending, interrupt) for ending in endings]
    try:
        yield
    finally:
        save.try_to_write()
        if game.result:
            save.put_away()
        with suppress(OSError):  # The terminal may be gone.
            _say_goodbye(game, save)
        for ending, handler in zip(endings, usual, strict=True):
            signal.signal(ending, handler)


def _say_goodbye(game: Game, save: Save) -> None:
    if save.path is None or not save.is_current:
        key, command = "cli.play.unsaved", ""
    elif game.result:
        seat = str(game.notes[_NOTE]["seat"])
        key, command = "cli.play.recorded", command_line("review", save.path, "--seat", seat)
    else:
        bots = game.notes[_NOTE]["bots"]
        own = ["--bots", ",".join(bots)] if any(map(is_custom, bots)) else []
        key, command = "cli.play.saved", command_line("play", "--resume", save.path, *own)
    terminal.out.print(f"\n{terminal.say(key)}\n  {printable(command)}".rstrip(), soft_wrap=True)
