"""The opponents that people are offered, and what they are told of them."""

from zoocafe.bots.registry import is_weights_file, plays_general, read_bot
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.kernel import jit
from zoocafe.text.folding import fold
from zoocafe.text.messages import LANGUAGES, Message, Problem, message, quoted, words_of

LEVELS = ("novice", "search", "learned", "expert")
"""Weakest first. `random` is no level, since its mistakes are not a beginner's."""
# Where kernels run as plain Python, these keep a move to about a second.
_PLAIN_PLAYOUTS = {"search": 60, "patient": 60, "expert": 12}
_PLAIN_COACH_SHARE = 40


def read_level(text: str) -> str:
    """The bot of a level that is given by its number, its bot, or its name in any language."""
    known = {key: bot for number, bot in enumerate(LEVELS, 1) for key in (str(number), bot)}
    for language in LANGUAGES:
        known |= {fold(words_of(language)[f"level.{bot}"]): bot for bot in LEVELS}
    if fold(text) not in known:
        levels = [message("level.numbered", n=n, bot=bot) for n, bot in enumerate(LEVELS, 1)]
        raise Problem("level.unknown", got=quoted(text), levels=levels)
    return known[fold(text)]


def playing(bot: str) -> str:
    """Who moves for a level: its own bot, unless that is too slow here."""
    kind = fold(bot).partition(":")[0].strip()
    if not jit.backend and kind in _PLAIN_PLAYOUTS and not is_weights_file(bot):
        most = _PLAIN_PLAYOUTS[kind]
        return bot if read_bot(bot).playouts <= most else f"{kind}:{most}"
    return bot


def notice(bot: str, game: GameDefinition, players: int, options: Options) -> Message | None:
    """What to tell a table where a level is not quite the bot that it usually is."""
    if (instead := playing(bot)) != bot:
        return message("level.uncompiled", bot=instead.partition(":")[0], name=instead)
    level = bot.partition(":")[0]
    general = level in LEVELS and plays_general(bot, game, players, options)
    return message("level.general", bot=level) if general else None


def affordable(playouts: int) -> int:
    """How many of a hint's or a review's playouts there is time for."""
    return playouts if jit.backend else max(1, playouts // _PLAIN_COACH_SHARE)
