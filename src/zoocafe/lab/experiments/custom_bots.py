"""Replays in which someone's own bot sits: Python plays them, and compiled code reads them."""

from collections.abc import Sequence

from zoocafe.bots.builtin import Bot
from zoocafe.bots.custom import Chooser, seat_bot, take_turn
from zoocafe.engine.aliases import Seat
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.engine.options import Options
from zoocafe.kernel.sets import EMPTY, NONE
from zoocafe.lab.experiments.counterfactuals import (
    AT_RANDOM,
    BARRED_CARDS,
    BARRED_SYMBOLS,
    HABIT_PHASE,
    PLAYER,
    Plan,
    Replay,
    next_decision,
    play,
    transcribe,
)
from zoocafe.lab.players import Player
from zoocafe.lab.transcripts import Transcripts
from zoocafe.simulation.custom_matches import Barred, seeded_alone


def play_any(
    game: GameDefinition, options: Options, bots: Sequence[Player], plan: Plan, *, watched: bool
) -> Transcripts:
    """As `counterfactuals.play`, for bots of any kind."""
    if all(bot.spec for bot in bots) or not len(plan.first):
        return play(game, options, bots, plan, watched=watched)
    return transcribe([_played(game, options, bots, plan, row) for row in range(len(plan.first))])


def _played(
    game: GameDefinition, options: Options, bots: Sequence[Player], plan: Plan, row: int
) -> Game:
    deals, seats = list(map(tuple, plan.hands[row].tolist())), plan.seats[row].tolist()
    played, replay = Game(game, len(seats), options, int(plan.first[row]), deals), Replay(row)
    with seeded_alone(key := int(plan.seeds[row])):
        seated = [seat_bot(bots[one[PLAYER]].name, key + seat) for seat, one in enumerate(seats)]
        while played.to_move:
            seat, number, at = played.to_move[0], played._rounds_begun - 1, played.move_count
            move, seed = next_decision(plan, replay, played._table, seat, number, at)
            if move == NONE:
                _think(played, seat, seated[seat], seats[seat], seed)
            else:
                played.play_picks(seat, move)
            replay.strayed |= game.notation.read(played.moves()[-1][1]).move != replay.scripted
    return played


def _think(game: Game, seat: Seat, bot: Chooser, sitter: Sequence[int], seed: int) -> None:
    me, by_habit = game._secrets[seat], sitter[HABIT_PHASE] == game._table.phase
    if by_habit:
        me.barred_cards, me.barred_symbols = sitter[BARRED_CARDS], sitter[BARRED_SYMBOLS]
        bot = Bot("random", seed) if sitter[AT_RANDOM] else bot
    if isinstance(bot, Bot):
        bot._stream.position = seed
    elif by_habit:
        bot = Barred(bot, seed)
    take_turn(game, seat, bot)
    me = game._secrets[seat]  # The move made a new state.
    me.barred_cards = me.barred_symbols = EMPTY
