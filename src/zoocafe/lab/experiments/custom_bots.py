"""Replays in which someone's own bot sits: Python plays them, and compiled code reads them."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from zoocafe.bots.builtin import Bot
from zoocafe.bots.custom import Chooser, seat_bot, take_turn
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.engine.options import Options
from zoocafe.kernel.sets import EMPTY
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.counterfactuals import Plan
from zoocafe.lab.players import Player
from zoocafe.lab.transcripts import Transcripts
from zoocafe.simulation.custom_matches import Barred, one_game_at_a_time


def play_any(
    game: GameDefinition, options: Options, cast: Sequence[Player], plan: Plan, *, watched: bool
) -> Transcripts:
    """As `replays.play`, for bots of any kind."""
    if all(player.spec for player in cast) or not len(plan.first):
        return counterfactuals.play(
            game, options, [p for p in cast if p.spec], plan, watched=watched
        )
    games = []
    for index in range(len(plan.first)):
        with one_game_at_a_time:
            games.append(_played(game, options, cast, Plan(*(part[index] for part in plan))))
    return counterfactuals.transcribe(games)


def _played(game: GameDefinition, options: Options, cast: Sequence[Player], row: Plan) -> Game:
    deals = [tuple(hands) for hands in row.hands.tolist()]
    played, luck = Game(game, len(row.seats), options, int(row.first), deals), int(row.luck)
    seats, scripts = row.seats.tolist(), row.script.tolist()
    bots = [
        seat_bot(cast[s[counterfactuals.PLAYER]].name, luck + seat) for seat, s in enumerate(seats)
    ]
    random.seed(luck)
    np.random.seed(luck % 2**32)
    copying, strayed = bool(scripts[0]), False
    decisions: Counter[tuple[int, int, int]] = Counter()
    while played.to_move:
        seat, phase = played.to_move[0], played._table.phase
        earlier = scripts[seat].pop(0) if copying else EMPTY
        by_habit = seats[seat][counterfactuals.HABIT_PHASE] == phase
        place = (played._rounds_begun - 1, seat, phase)
        if played.move_count == row.changes[0]:
            played.play_picks(seat, int(row.changes[1]))
        elif copying and not by_habit:
            played.play_picks(seat, earlier)
        else:
            key = counterfactuals.luck_for(luck, *place, decisions[place])
            _think(played, seat, bots[seat], seats[seat] if by_habit else None, key)
        decisions[place] += 1
        strayed = strayed or game.notation.read(played._moves[-1][1]).move != earlier
        copying = copying and not (strayed and played._table.sealed == EMPTY)
    return played


def _think(game: Game, seat: int, bot: Chooser, habit: Sequence[int] | None, luck: int) -> None:
    me = game._secrets[seat]
    if habit:
        me.barred_cards, me.barred_symbols = (
            habit[counterfactuals.BARRED_CARDS],
            habit[counterfactuals.BARRED_SYMBOLS],
        )
        bot = Bot("random", luck) if habit[counterfactuals.AT_RANDOM] else bot
    if isinstance(bot, Bot):
        bot._stream.position = luck
    elif habit:
        bot = Barred(bot, luck)
    take_turn(game, seat, bot)
    me = game._secrets[seat]  # The move made a new state.
    me.barred_cards = me.barred_symbols = EMPTY
