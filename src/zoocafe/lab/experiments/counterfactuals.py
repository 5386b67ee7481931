"""Playing deals, and playing them again with one thing changed.

A bot's luck for a move depends only on the deal and on which of its decisions that is. So a replay
differs from the first game by the change alone, and until the change shows, it can copy the first
game's moves and spare the bots from thinking.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from zoocafe.bots.builtin import choose_move
from zoocafe.bots.network.policy import Mind, learned_move
from zoocafe.bots.network.weights import stacked
from zoocafe.bots.registry import BotSpec, Kind
from zoocafe.bots.search.expert import expert_move
from zoocafe.engine.definition import GameDefinition, begin, legal_picks, make_move
from zoocafe.engine.game import Game
from zoocafe.engine.moves import Ints, draw_first, is_legal, shuffle
from zoocafe.engine.options import Options
from zoocafe.engine.picks import size
from zoocafe.engine.state import EVENT_VALUES, MAX_SEATS, Public, Secret, State, copy_position
from zoocafe.kernel.jit import Kernel, compiled
from zoocafe.kernel.sets import EMPTY, NONE, append, items, lowest
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, branch, key_of
from zoocafe.kernel.structs import Struct
from zoocafe.lab.players import Player
from zoocafe.lab.transcripts import EVENT_COLUMNS, MOVE_COLUMNS, PLACE, Transcripts

PLAYER, HABIT_PHASE, BARRED_CARDS, BARRED_SYMBOLS, AT_RANDOM = range(5)
"""The columns of a plan's `seats`."""
MAX_PHASES = 32
_ROWS_A_ROUND = 1024
_PLACE = len(PLACE)
_RANDOM, _NOVICE = int(Kind.RANDOM), int(Kind.NOVICE)


class Plan(NamedTuple):
    """Games to play, a row each."""

    first: Ints
    hands: Ints
    """By game, round and seat."""
    luck: Ints
    seats: Ints
    script: Ints
    """By game and seat: the moves of an earlier game, to copy while nothing differs."""
    changes: Ints
    """A move's number and the move to make there, or NONE."""

    def only(self, games: Ints) -> Self:
        return type(self)(*(part[games] for part in self))

    def reseeded(self, key: int) -> Self:
        """The same deals, with other luck for the bots. A stream's start is mixed before use."""
        return self._replace(luck=self.luck ^ key)


class _Log(NamedTuple):
    scores: Ints
    winners: Ints
    moves: Ints
    events: Ints
    filled: Ints
    """How many rows of moves, and of events, are in use."""


@Kernel
def _deal(state: State, key: int, first_deal: int, stream: Stream, plan: Plan) -> None:
    for game in range(len(plan.first)):
        deal_key = branch(key, first_deal + game)
        plan.first[game] = draw_first(state.table, deal_key, stream)
        plan.luck[game] = branch(deal_key, NONE)
        for number in range(plan.hands.shape[1]):
            shuffle(state, deal_key, number, stream)
            for seat in range(state.table.players):
                plan.hands[game, number, seat] = state.secrets[seat].hand


def blank_plan(games: int, rounds: int, players: int) -> Plan:
    seats = np.zeros((games, players, AT_RANDOM + 1), np.int64)
    seats[..., HABIT_PHASE] = NONE
    return Plan(
        np.zeros(games, np.int64),
        np.zeros((games, rounds, players), np.int64),
        np.zeros(games, np.int64),
        seats,
        np.zeros((games, players, 0), np.int64),
        np.full((games, 2), NONE, np.int64),
    )


def deal(game: GameDefinition, players: int, options: Options, seed: int, deals: range) -> Plan:
    """The deals that the arena has under these numbers, with the first player in every seat."""
    plan = blank_plan(len(deals), game.most_deals(options), players)
    _deal(game.new_state(players, options), key_of(seed, "deals"), deals.start, Stream(), plan)
    return plan


def script_of(games: Transcripts) -> Ints:
    moves = games.moves
    owners = moves.game * games.players + moves.seat
    order = owners.argsort(kind="stable")
    turns = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    script = np.zeros((len(games), games.players, turns.max() + 1), np.int64)
    script[moves.game[order], moves.seat[order], turns] = moves.move[order]
    return script


@compiled
def luck_for(luck: int, number: int, seat: int, phase: int, decisions: int) -> int:
    """Where a seat's stream starts, after so many of its decisions in this phase of this round."""
    return branch(branch(luck, (number * MAX_SEATS + seat) * MAX_PHASES + phase), decisions)


@compiled
def _is_forced(table: Public, me: Secret, move: int) -> bool:
    so_far = EMPTY
    for pick in items(move):
        if size(legal_picks(table, me, so_far)) > 1:
            return False
        so_far = append(so_far, pick)
    return True


@compiled
def _new_row(log: _Log, kind: int, game: int, number: int, at: int) -> Ints:
    rows = log.events if kind else log.moves
    if log.filled[kind] == len(rows):
        raise OverflowError("a game is too long for the lab")
    row: Ints = rows[log.filled[kind]]
    row[0], row[1], row[2], row[3] = game, number, at, log.filled[0] + log.filled[1]
    log.filled[kind] += 1
    return row


@compiled
def _log_news(state: State, log: _Log, game: int, number: int, at: int) -> None:
    for index in range(state.news.count):
        happening, row = state.news.events[index], _new_row(log, 1, game, number, at)
        row[_PLACE], row[-1] = happening.event, happening.secret
        for column in range(EVENT_VALUES):
            row[_PLACE + 1 + column] = happening.values[column]
    state.news.count = 0


def _play(
    state: State,
    start: State,
    world: State,
    trial: State,
    stream: Stream,
    plan: Plan,
    bots: Ints,
    nets: Floats,
    like: Struct | None,
    searched: Struct | None,
    log: _Log,
) -> None:
    table = state.table
    for game in range(len(plan.first)):
        copy_position(state, start)
        table.first = plan.first[game]
        script, turns = plan.script[game], np.zeros(MAX_SEATS, np.int64)
        copying, strayed = script.shape[1] > 0, False
        number = at = 0
        while table.winners == EMPTY:
            for seat in range(table.players):
                state.secrets[seat].hand = plan.hands[game, number, seat]
            begin(state)
            _log_news(state, log, game, number, at)
            decisions = np.zeros((MAX_SEATS, MAX_PHASES), np.int64)
            while table.to_move:
                seat, phase = lowest(table.to_move), table.phase
                me, sitter = state.secrets[seat], plan.seats[game, seat]
                luck = luck_for(plan.luck[game], number, seat, phase, decisions[seat, phase])
                earlier = script[seat, turns[seat]] if copying else EMPTY
                by_habit = sitter[HABIT_PHASE] == phase
                stream.position = luck
                if at == plan.changes[game, 0] or (copying and not by_habit):
                    move = plan.changes[game, 1] if at == plan.changes[game, 0] else earlier
                    if not is_legal(table, me, move):
                        raise ValueError("a replay was given an illegal move")
                else:
                    player = sitter[PLAYER]
                    kind = _RANDOM if by_habit and sitter[AT_RANDOM] else bots[player, 0]
                    if by_habit:
                        me.barred_cards, me.barred_symbols = (
                            sitter[BARRED_CARDS],
                            sitter[BARRED_SYMBOLS],
                        )
                    if searched is not None and kind == Kind.EXPERT:
                        mind = Mind(nets[player], searched, world)
                        move = expert_move(table, me, bots[player, 1], mind, stream)
                    elif like is not None and kind == Kind.LEARNED:
                        move = learned_move(table, me, Mind(nets[player], like, world), stream)[0]
                    else:
                        bot = BotSpec(kind, bots[player, 1])
                        move = _plain_move(table, me, bot, stream, world, trial)
                    me.barred_cards = me.barred_symbols = EMPTY
                if state.news.wanted:
                    stream.position = luck
                    row = _new_row(log, 0, game, number, at)[_PLACE:]
                    row[0], row[1], row[2], row[3] = seat, phase, move, me.hand
                    row[4] = _is_forced(table, me, move)
                    row[5] = _plain_move(table, me, BotSpec(_NOVICE, 0), stream, world, trial)
                make_move(state, seat, move)
                _log_news(state, log, game, number, at)
                # The others can't answer a sealed move until it is shown.
                strayed = strayed or move != earlier
                copying = copying and not (strayed and table.sealed == EMPTY)
                decisions[seat, phase] += 1
                turns[seat] += 1
                at += 1
            number += 1
        log.winners[game] = table.winners
        for seat in range(table.players):
            log.scores[game, seat] = table.scores[seat]


@compiled
def _plain_move(
    table: Public, me: Secret, bot: BotSpec, stream: Stream, world: State, trial: State
) -> int:
    """`choose_move` dissolves into each caller, and one copy is enough to compile."""
    return choose_move(table, me, bot, stream, world, trial)


# With nothing `searched` Numba leaves the expert out, and compiles the rest sooner.
_KERNELS = {False: Kernel(_play), True: Kernel(_play)}


def play(
    game: GameDefinition, options: Options, cast: Sequence[Player], plan: Plan, *, watched: bool
) -> Transcripts:
    """Play with built-in bots. Only watched games have their moves and events written down."""
    games, rounds, players = plan.hands.shape
    rows = games * rounds * _ROWS_A_ROUND if watched else 0
    log = _Log(
        np.zeros((games, players), np.int64),
        np.zeros(games, np.int64),
        np.empty((rows, len(MOVE_COLUMNS)), np.int64),
        np.empty((rows, EVENT_COLUMNS), np.int64),
        np.zeros(2, np.int64),
    )
    bots = np.array([player.spec for player in cast], np.int64).reshape(-1, 2)
    nets = stacked([player.weights for player in cast])
    like = game.network.observation() if game.network else None
    deep = bool((bots[:, 0] == Kind.EXPERT).any())
    start = game.new_state(players, options)
    state = start.copy()
    state.news.wanted = watched
    states = (state, start, start.copy(), start.copy())
    packed = Plan(*(np.ascontiguousarray(part, np.int64) for part in plan))
    _KERNELS[deep](*states, Stream(), packed, bots, nets, like, like if deep else None, log)
    moves, events = log.moves[: log.filled[0]], log.events[: log.filled[1]]
    return Transcripts(game, plan.first, plan.hands, log.scores, log.winners, moves, events)


def transcribe(games: Sequence[Game]) -> Transcripts:
    """Finished games that share their options and number of players."""
    game, players, options = games[0].definition, games[0].players, games[0].options
    rounds, longest = game.most_deals(options), max(played.move_count for played in games)
    plan = blank_plan(len(games), rounds, players)
    plan = plan._replace(script=np.zeros((len(games), players, longest), np.int64))
    for index, played in enumerate(games):
        deals = played._deals[:rounds]
        plan.first[index], plan.hands[index, : len(deals)] = played._table.first, deals
        for seat in range(players):
            moves = [game.notation.read(text).move for by, text in played.moves() if by == seat]
            plan.script[index, seat, : len(moves)] = moves
    return play(game, options, (), plan, watched=True)


def game_in(games: Transcripts, index: int, options: Options) -> Game:
    deals = [tuple(hands) for hands in games.hands[index].tolist()]
    game = Game(games.definition, games.players, options, int(games.first[index]), deals)
    for made in games.moves[games.moves.game == index]:
        game.play_picks(int(made.seat), int(made.move))
    return game
