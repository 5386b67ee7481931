"""A person at the terminal, playing one game against bots."""

from collections.abc import Iterator, Sequence
from functools import partial

from zoocafe.bots.custom import Chooser, is_custom, seat_bot, take_turn
from zoocafe.cli.play.saves import Save
from zoocafe.cli.play.turn import Turn
from zoocafe.cli.render.advice import HINT_KEYS, hint_lines
from zoocafe.cli.render.drawings.parts import Lines, aside, grid
from zoocafe.cli.render.screen import Screen
from zoocafe.cli.terminal import say
from zoocafe.coach.advice import hint
from zoocafe.coach.levels import LEVELS, notice, playing
from zoocafe.engine.game import Game
from zoocafe.kernel.streams import key_of
from zoocafe.system.interrupts import interruptibly
from zoocafe.text.folding import fold
from zoocafe.text.messages import LANGUAGES, Message, Problem, message, words_of

_COMMANDS = ("help", "hint", "rules", "look", "log", "quit")


def seat_names(players: int, you: int) -> list[str]:
    return [say(f"cli.play.name.{(seat - you) % players}") for seat in range(players)]


class Session:
    """One person's game. The screen shows only that person's view, and each bot gets its own."""

    def __init__(
        self, game: Game, you: int, bots: Sequence[str], bot_seed: int, save: Save
    ) -> None:
        self._game = game
        self._you = you
        self._bots = {seat % game.players: bot for seat, bot in enumerate(bots, you + 1)}
        self._hinted: dict[str, str] = {}
        self._seated: dict[int, Chooser] = {}
        self._bot_seed = bot_seed
        self._save = save
        self._screen = Screen(game.definition.name, seat_names(game.players, you), you)
        self._narrator = self._screen.narrator
        self._told = _last_own_move(game, you)

    def play(self, lines: Iterator[str]) -> None:
        """Play until the game ends, the lines end, or the person quits."""
        game, screen, you = self._game, self._screen, self._you
        screen.show(*self._welcome())
        while game.to_move:
            # In a sealed step the bots go first, so that the order of moves is always the same.
            if (seat := next((s for s in game.to_move if s != you), you)) != you:
                self._move_bot(seat)
            elif not self._decide(lines):
                return
            self._save.try_to_write()
        self._catch_up()
        view = game.view(you).to_dict()
        screen.show("", *screen.position(view), "", *screen.result(view))

    def _welcome(self) -> Lines:
        game, narrator = self._game, self._narrator
        seats = [
            message("cli.play.opponent", seat=seat, bot=_level_of(bot))
            for seat, bot in self._bots.items()
        ]
        yield narrator.sentence("cli.play.welcome", opponents=seats)
        for bot in dict.fromkeys(self._bots.values()):
            if bot in LEVELS:
                yield aside(narrator, "level.described", bot=bot)
            if said := notice(bot, game.definition, game.players, game.options):
                yield narrator.sentence(said)

    def _move_bot(self, seat: int) -> None:
        # A built-in bot has a new seed for each move, so a resumed game goes on as it would have.
        # A custom bot is made only once, since it may remember things.
        game = self._game
        name = playing(self._bots[seat])
        if seat not in self._seated or not is_custom(name):
            self._seated[seat] = seat_bot(name, key_of(self._bot_seed, f"move {game.move_count}"))
        interruptibly(partial(take_turn, game, seat, self._seated[seat]))

    def _catch_up(self) -> None:
        view, screen = self._game.view(self._you), self._screen
        news = [e for e in view.events(self._told) if e["type"] not in screen.drawing.routine]
        self._told = view.event_count
        if story := list(screen.story(news)):
            screen.show("", *story)

    def _decide(self, lines: Iterator[str]) -> bool:
        """Ask until the person has moved. False if they left instead."""
        turn = interruptibly(lambda: Turn(self._game.view(self._you)))
        self._hinted = {}
        self._catch_up()
        self._look(turn)
        for line in lines:
            match _command(line):
                case "quit":
                    return False
                case "look":
                    self._look(turn)
                case "hint":
                    self._hint()
                case None if fold(line):
                    if self._try(turn, line):
                        return True
                case None:
                    self._ask(turn, [])
                case topic:
                    self._screen.show("", *self._explain(topic, turn), "")
        self._screen.show("")
        return False

    def _look(self, turn: Turn) -> None:
        self._screen.show("", *self._screen.position(turn.view), "")
        self._ask(turn, turn.chosen)

    def _hint(self) -> None:
        given = interruptibly(partial(hint, self._game.view(self._you)))
        self._hinted = {key: each.move for key, each in zip(HINT_KEYS, given.moves, strict=False)}
        self._screen.show("", *hint_lines(given, self._narrator))

    def _ask(self, turn: Turn, chosen: Sequence[str]) -> None:
        turn.choose(chosen)
        self._screen.show(*self._screen.drawing.menu(turn, self._narrator))
        if chosen:
            self._screen.show(aside(self._narrator, "cli.play.back"))

    def _try(self, turn: Turn, line: str) -> bool:
        try:
            if (move := self._hinted.get(fold(line)) or turn.read(line)) is None:
                self._ask(turn, turn.chosen)
                return False
            interruptibly(partial(self._game.play, self._you, move))
        except Problem as problem:
            refusal = self._narrator.sentence(problem.message)
            refusal.stylize_before("red")
            self._screen.show(refusal)
            return False
        return True

    def _explain(self, topic: str, turn: Turn) -> Lines:
        screen, narrator = self._screen, self._narrator
        if topic == "log":
            yield from screen.story(self._game.view(self._you).events())
        elif topic == "rules":
            for index, paragraph in enumerate(screen.drawing.guide(turn.view, narrator)):
                yield from ["", paragraph] if index else [paragraph]
        else:
            moves = turn.moves_with()
            yield narrator.phrase("cli.play.how", move=" ".join(moves[len(moves) // 2]))
            commands = grid("", "")
            for command in _COMMANDS:
                does = narrator.phrase(f"cli.play.does.{command}")
                commands.add_row(f"  {command}", does)
            yield commands


def _level_of(bot: str) -> Message | str:
    return message(f"level.{bot}") if bot in LEVELS else bot


def _command(line: str) -> str | None:
    for command in _COMMANDS:
        spellings = ",".join(words_of(lang)[f"cli.play.typed.{command}"] for lang in LANGUAGES)
        if fold(line) in fold(spellings).split(","):
            return command
    return None


def _last_own_move(game: Game, you: int) -> int:
    """How many events the person had seen before their latest move."""
    seen, earlier = 0, game.restarted()
    for seat, move in game.moves():
        if seat == you:
            seen = earlier.view(you).event_count
        earlier.play(seat, move)
    return seen
