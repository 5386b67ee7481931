"""Someone's own bot, named `my_module:MyBot` or `folder/my_file.py:MyBot`.

Such a name runs code. So only the command line and the lab come here, with a name that was typed
to them: never the server, and never on the word of a file.
"""

import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from zoocafe.bots.builtin import Bot
from zoocafe.bots.registry import BOT_NAMES, is_weights_file
from zoocafe.engine.game import Game
from zoocafe.engine.view import View
from zoocafe.text import files
from zoocafe.text.folding import fold, nearest
from zoocafe.text.messages import IllegalMove, Message, Problem, message, printable, quoted

_LONGEST_ERROR = 300
_PACKAGE = Path(__file__).parents[1]


class Chooser(Protocol):
    name: str

    def choose(self, view: View) -> str: ...


class BotFailure(Problem):
    """Someone's bot raised, or gave a move that the rules refuse. `game` stands just before it."""

    def __init__(self, said: Message, game: Game) -> None:
        super().__init__(said)
        self.game = game
        self.earlier: list[Game] = []
        """The finished games of the same run, which the failure kept from being given back."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.game), vars(self)


def is_custom(name: str) -> bool:
    """`search:300`, `expert:my.npz` and `C:\\my.npz` have colons too, and are not."""
    module, colon, attribute = name.rpartition(":")
    if not colon or is_weights_file(name) or fold(module) in BOT_NAMES:
        return False
    dotted = [] if module.endswith(".py") else module.replace("-", "_").split(".")
    return all(word.isidentifier() for word in (*dotted, attribute))


class CustomBot:
    """A class with `choose(self, view)`, made when it first has to move, or a plain function."""

    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self._found = find(name)
        self._seed = seed % 2**32  # All that NumPy's older generators take.
        self._choose: Callable[[View], str] | None = None

    def choose(self, view: View) -> str:
        if self._choose is None:
            self._choose = self._made()
        return self._choose(view)

    def _made(self) -> Any:
        if not inspect.isclass(self._found):
            return self._found
        kind: Any = self._found
        wants_seed = "seed" in inspect.signature(kind).parameters
        return (kind(seed=self._seed) if wants_seed else kind()).choose


def seat_bot(name: str, seed: int) -> Chooser:
    """A bot of either kind, for one seat of one game."""
    return CustomBot(name, seed) if is_custom(name) else Bot(name, seed)


def take_turn(game: Game, seat: int, bot: Chooser) -> None:
    """Show a bot its view, and make its move."""
    view = game.view(seat)
    if isinstance(bot, Bot):
        game.play(seat, bot.choose(view))
        return
    try:
        move: object = bot.choose(view)
    except (Exception, SystemExit) as error:
        why = message("custom.raised", error=_described(error))
        raise _failure(bot, game, seat, why) from error
    if not isinstance(move, str):
        example = game.legal_moves(seat)[0]
        why = message("custom.not_text", got=quoted(repr(move)), example=example)
        raise _failure(bot, game, seat, why)
    try:
        game.play(seat, move)
    except IllegalMove as refusal:
        why = message("custom.illegal", got=quoted(move), problem=refusal.message)
        raise _failure(bot, game, seat, why) from None


def _failure(bot: Chooser, game: Game, seat: int, why: Message) -> BotFailure:
    place = {"bot": printable(bot.name), "seat": seat, "number": game.move_count + 1}
    return BotFailure(message("custom.failed", why=why, **place), game)


@cache
def find(name: str) -> Any:
    """The class or function that a name stands for."""
    place, _, attribute = name.rpartition(":")
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for results.
            module = _imported(place)
        found = getattr(module, attribute, None)
        if found is None:
            raise _not_in(module, attribute)
        if not callable(getattr(found, "choose", None) if inspect.isclass(found) else found):
            raise Problem("custom.not_a_bot", got=attribute)
    except Problem as problem:
        raise problem.within("at.option", option=printable(name)) from None
    return found


def _imported(place: str) -> ModuleType:
    """As `python -m` would find a module, or `python` a file."""
    is_file = place.endswith(".py")
    path = Path(place).expanduser().absolute()
    if is_file and not path.is_file():
        raise files.unusable(FileNotFoundError())
    folder, name = (path.parent, path.stem) if is_file else (Path.cwd(), place)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # Last, so that no file there displaces a library of ours.
    try:
        module = import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise Problem("custom.no_module", got=quoted(name)) from None
        raise Problem("custom.broken", error=_described(error)) from None
    meant = folder / f"{name}.py"
    if meant.is_file() and not meant.samefile(getattr(module, "__file__", None) or folder):
        raise Problem("custom.shadowed", got=name)
    return module


def _not_in(module: ModuleType, attribute: str) -> Problem:
    if near := nearest(attribute, vars(module)):
        hint = message("hint.near", word=near)
        return Problem("custom.no_name.near", got=attribute, hint=hint)
    return Problem("custom.no_name", got=attribute)


def _described(error: BaseException) -> Message:
    """An exception on one line, with the last place that it passed in the author's own code."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())
    text = printable(text[:_LONGEST_ERROR])
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_file() and _PACKAGE not in Path(frame.filename).parents
    ]
    libraries = (Path(sys.prefix), Path(sys.base_prefix))
    own = [f for f in frames if not any(map(Path(f.filename).is_relative_to, libraries))]
    if isinstance(error, SyntaxError) or not frames:  # Its own text gives the place.
        return message("custom.error", error=text)
    frame = (own or frames)[-1]
    return message("custom.error.at", error=text, path=printable(frame.filename), line=frame.lineno)
