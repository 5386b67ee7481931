"""Playing deals, and playing them again with one thing changed.

A bot's seed for a move depends only on the deal and on which of its decisions that is (common
random numbers). So a replay differs from the first game by the change alone, and until the change
shows, it can copy the first game's moves and spare the bots from thinking.
"""

from collections.abc import MutableSequence, Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np

from zoocafe.bots.registry import Kind
from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import GameDefinition, legal_picks
from zoocafe.engine.game import Game
from zoocafe.engine.moves import Ints, draw_first, is_legal, shuffle
from zoocafe.engine.options import Options
from zoocafe.engine.picks import size
from zoocafe.engine.state import (
    EVENT_VALUES,
    MAX_SEATS,
    PerSeat,
    Public,
    Secret,
    State,
    copy_position,
)
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.sets import EMPTY, NONE, append, items
from zoocafe.kernel.streams import Stream, branch, key_of
from zoocafe.kernel.structs import Struct, clear, struct
from zoocafe.lab.players import Player
from zoocafe.lab.transcripts import EVENT_COLUMNS, MOVE_COLUMNS, PLACE, Transcripts
from zoocafe.simulation.loop import NOVICE_BOT, RANDOM_BOT, Lineup, Progress, ask_bot, play_round

PLAYER, HABIT_PHASE, BARRED_CARDS, BARRED_SYMBOLS, AT_RANDOM = range(5)
"""The columns of a plan's `seats`."""
MAX_PHASES = 32
_ROWS_A_ROUND = 1024
_PLACE = len(PLACE)


class Plan(NamedTuple):
    """Games to play, a row each."""

    first: Ints
    hands: Ints
    """By game, round and seat."""
    seeds: Ints
    seats: Ints
    script: Ints
    """By game and seat: the moves of an earlier game, to copy while nothing differs."""
    changes: Ints
    """A move's number and the move to make there, or NONE."""

    def only(self, games: Ints) -> Self:
        return type(self)(*(part[games] for part in self))

    def reseeded(self, key: int) -> Self:
        """The same deals, with other seeds for the bots. A stream's start is mixed before use."""
        return self._replace(seeds=self.seeds ^ key)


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
        plan.seeds[game] = branch(deal_key, NONE)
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


@struct
class Replay(Struct):
    """How far one game of a plan has followed its script. It starts blank, but for `game`."""

    game: int
    scripted: Move  # The script's move for the decision under way.
    strayed: int  # Whether any move has differed from the script's.
    off_script: int
    turns: PerSeat
    round: int
    decisions: Annotated[MutableSequence[int], MAX_SEATS * MAX_PHASES]  # In that round.


@compiled
def next_decision(
    plan: Plan, replay: Replay, table: Public, seat: Seat, number: int, at: int
) -> tuple[int, int]:
    """Count move `at`, of round `number`. Gives the planned move or NONE, and the bot's seed."""
    game, place = replay.game, seat * MAX_PHASES + table.phase
    if replay.round != number:
        replay.round = number
        for index in range(MAX_SEATS * MAX_PHASES):
            replay.decisions[index] = 0
    seed = branch(int(plan.seeds[game]), number * MAX_SEATS * MAX_PHASES + place)
    seed = branch(seed, replay.decisions[place])
    # The others can't answer a sealed move until it is shown.
    if plan.script.shape[2] == 0 or (replay.strayed and table.sealed == EMPTY):
        replay.off_script = True
    replay.scripted = EMPTY if replay.off_script else plan.script[game, seat, replay.turns[seat]]
    replay.decisions[place] += 1
    replay.turns[seat] += 1
    if at == plan.changes[game, 0]:
        return int(plan.changes[game, 1]), seed
    thinks = replay.off_script or plan.seats[game, seat, HABIT_PHASE] == table.phase
    return NONE if thinks else replay.scripted, seed


class _Run(NamedTuple):
    plan: Plan
    replay: Replay
    progress: Progress
    stream: Stream
    lineup: Lineup
    log: _Log


@compiled
def _is_forced(table: Public, me: Secret, move: Move) -> bool:
    so_far = EMPTY
    for pick in items(move):
        if size(legal_picks(table, me, so_far)) > 1:
            return False
        so_far = append(so_far, pick)
    return True


@compiled
def _new_row(run: _Run, kind: int) -> Ints:
    """The next row of moves (kind 0) or of events (1), past its `PLACE` columns."""
    filled, rows = run.log.filled, run.log.events if kind else run.log.moves
    if filled[kind] == len(rows):
        raise OverflowError("a game is too long for the lab")
    row: Ints = rows[filled[kind]]
    row[0], row[1] = run.replay.game, run.progress.rounds_begun - 1
    row[2], row[3] = run.progress.moves, filled[0] + filled[1]
    filled[kind] += 1
    return row[_PLACE:]


@inlined
def _log_news(state: State, run: _Run) -> None:
    for index in range(state.news.count):
        raw, row = state.news.events[index], _new_row(run, 1)
        row[0], row[-1] = raw.event, raw.secret
        for column in range(EVENT_VALUES):
            row[1 + column] = raw.values[column]
    state.news.count = 0


@inlined
def _deal_planned(state: State, run: _Run) -> None:
    for seat in range(state.table.players):
        state.secrets[seat].hand = run.plan.hands[run.replay.game, run.progress.rounds_begun, seat]


@inlined
def _choose(state: State, seat: Seat, run: _Run) -> Move:
    plan, replay, progress, stream, lineup, _ = run
    table, me, number = state.table, state.secrets[seat], progress.rounds_begun - 1
    move, seed = next_decision(plan, replay, table, seat, number, progress.moves)
    if move == NONE:
        sitter = plan.seats[replay.game, seat]
        bot, stream.position = sitter[PLAYER], seed
        if sitter[HABIT_PHASE] == table.phase:
            me.barred_cards, me.barred_symbols = sitter[BARRED_CARDS], sitter[BARRED_SYMBOLS]
            bot = RANDOM_BOT if sitter[AT_RANDOM] else bot
        move = ask_bot(lineup, bot, table, me, stream)
        me.barred_cards = me.barred_symbols = EMPTY
    elif not is_legal(table, me, move):
        raise ValueError("a replay was given an illegal move")
    replay.strayed |= move != replay.scripted
    if state.news.wanted:
        row, stream.position = _new_row(run, 0), seed
        row[0], row[1], row[2], row[3] = seat, table.phase, move, me.hand
        row[4] = _is_forced(table, me, move)
        row[5] = ask_bot(lineup, NOVICE_BOT, table, me, stream)
    return move


def _play(state: State, start: State, run: _Run) -> None:
    table, progress = state.table, run.progress
    for game in range(len(run.plan.first)):
        copy_position(state, start)
        clear(progress)
        clear(run.replay)
        table.first, run.replay.game = run.plan.first[game], game
        while table.winners == EMPTY:
            play_round(state, progress, run.stream, run, _choose, _deal_planned, _log_news)
        run.log.winners[game] = table.winners
        for seat in range(table.players):
            run.log.scores[game, seat] = table.scores[seat]


_KERNELS = {up_to: Kernel(_play) for up_to in (Kind.PATIENT, Kind.LEARNED, Kind.EXPERT)}


def play(
    game: GameDefinition, options: Options, bots: Sequence[Player], plan: Plan, *, watched: bool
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
    built_in = [(bot.spec, bot.weights) for bot in bots if bot.spec]
    # Nearly every run seats a network, so the rest use that kernel too, and spare a compile.
    least = Kind.LEARNED if game.network else Kind.PATIENT
    up_to = Kind(max([least, *(spec.kind for spec, _ in built_in)]))
    start = game.new_state(players, options)
    state = start.copy()
    state.news.wanted = watched
    packed = Plan(*(np.ascontiguousarray(part, np.int64) for part in plan))
    run = _Run(packed, Replay(), Progress(), Stream(), Lineup.of(game, built_in, up_to), log)
    _KERNELS[up_to](state, start, run)
    moves, events = log.moves[: log.filled[0]], log.events[: log.filled[1]]
    deals = plan.first, plan.hands
    return Transcripts(game, options, *deals, log.scores, log.winners, moves, events)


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
