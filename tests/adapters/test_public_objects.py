"""Every public object survives being copied, sent to a worker, interrupted and scribbled on."""

import copy
import itertools
import multiprocessing
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

import zoocafe
from zoocafe.adapters.pettingzoo import env, raw_env
from zoocafe.bots.custom import BotFailure
from zoocafe.text.messages import message


class Subject(NamedTuple):
    make: Callable
    """From a game's name."""
    step: Callable
    """Takes it one step on, always in the same way."""
    look: Callable
    """All that it shows."""
    stage: Callable | None = None
    """Something that changes with each step that is worth interrupting."""


def step_game(game):
    for seat in game.to_move[:1]:
        game.play(seat, game.legal_moves(seat)[0])


def look_at_game(game):
    views = [game.view(seat) for seat in (0, None)]
    return [game.to_record(), game.legal_moves(0), *views, views[0].to_dict(), views[0].events()]


@cache
def opening(name):
    return zoocafe.new(name, 3, 1, first=0).view(0)


def look_at_bot(bot):
    twin = pickled(bot)
    return [twin.choose(opening("zoo")) for _ in range(3)]


def look_at_batch(games):
    return [games.seats, games.masks, games.observations]


def started(make):
    def start(name):
        table = make(name, 3)
        table.reset(seed=1)
        return table

    return start


def step_env(table):
    if not table.agents:
        table.reset()
    else:
        seen, _, is_over, *_ = table.last()
        table.step(None if is_over else seen["action_mask"].argmax())


def look_at_env(table):
    told = [table.agents, table.agent_selection, table.rewards, table.terminations, table.infos]
    return [*copy.deepcopy(told), table.observe("player_0"), table.to_record()]


def spiel_state(name):
    pyspiel = pytest.importorskip("pyspiel")
    import zoocafe.adapters.openspiel  # noqa: F401

    return pyspiel.load_game(f"zoocafe_{name}(players=3)").new_initial_state()


def step_state(state):
    if not state.is_terminal():
        state.apply_action(state.legal_actions()[0])


def look_at_state(state):
    return [state.history(), str(state), state.legal_actions(), state.information_state_string(0)]


SUBJECTS = {
    "game": Subject(
        lambda name: zoocafe.new(name, 3, 1),
        step_game,
        look_at_game,
        lambda game: (game._rounds_begun, game.result),
    ),
    "picks": Subject(
        lambda name: zoocafe.new(name, 3, 1),
        lambda game: [game.pick(pick) for pick in game.legal_picks()[-1:]],
        lambda game: [game.legal_picks(), game.picks, *look_at_game(game)],
        lambda game: (game._rounds_begun, game.result, game.move_count == 6),
    ),
    "bot": Subject(
        lambda _: zoocafe.bot("random", 1), lambda bot: bot.choose(opening("zoo")), look_at_bot
    ),
    "batch": Subject(
        lambda name: zoocafe.batch(name, 3, 8, 1),
        lambda games: games.step(games.masks.argmax(axis=1)),
        look_at_batch,
    ),
    "env": Subject(started(env), step_env, look_at_env),
    "raw_env": Subject(
        started(raw_env),
        step_env,
        look_at_env,
        lambda table: (len(table.agents), any(table.terminations.values())),
    ),
    "openspiel": Subject(
        spiel_state, step_state, look_at_state, lambda state: min(state.current_player(), 0)
    ),
}
every_subject = pytest.mark.parametrize("kind", SUBJECTS)
both_games = pytest.mark.parametrize("name", ["zoo", "cafe"])


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def in_read_only_memory(thing):
    """As Dask, Ray and Joblib hand arrays to a worker."""
    buffers = []
    data = pickle.dumps(thing, 5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=[bytes(buffer) for buffer in buffers])


COPIERS = [copy.copy, copy.deepcopy, pickled, in_read_only_memory]


def frozen(shown):
    if isinstance(shown, np.ndarray):
        return shown.tolist()
    if isinstance(shown, dict):
        return {key: frozen(value) for key, value in shown.items()}
    return [frozen(part) for part in shown] if isinstance(shown, list) else shown


def course(kind, thing, steps):
    """What it shows now, and after so many steps."""
    subject = SUBJECTS[kind]
    before = frozen(subject.look(thing))
    for _ in range(steps):
        subject.step(thing)
    return before, frozen(subject.look(thing))


def under_way(kind, name):
    thing = SUBJECTS[kind].make(name)
    course(kind, thing, 11)
    return thing


@every_subject
@both_games
@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_goes_on_as_the_original_would_and_leaves_it_alone(kind, name, copier):
    thing, expected = under_way(kind, name), course(kind, under_way(kind, name), 70)
    assert course(kind, copier(thing), 70) == expected
    assert course(kind, thing, 70) == expected


@pytest.mark.slow
def test_a_new_process_goes_on_in_the_same_way():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        for kind in SUBJECTS:
            thing = under_way(kind, "cafe")
            assert worker.submit(course, kind, thing, 70).result() == course(kind, thing, 70)


@pytest.mark.slow
@pytest.mark.parametrize("copier", COPIERS)
def test_a_network_and_its_view_can_be_copied(copier):
    view = opening("cafe")
    bot = zoocafe.bot(view.definition.network.weights / "3.npz", 1)
    bot.choose(view)
    assert copier(view) == view
    assert copier(bot).choose(copier(view)) == bot.choose(view)


@pytest.mark.parametrize("copier", COPIERS)
def test_openspiels_bot_can_be_copied_in_the_middle_of_a_move(copier):
    state = spiel_state("zoo")
    while state.is_chance_node():
        step_state(state)
    bot = zoocafe.adapters.openspiel.Bot(zoocafe.bot("random", 1))
    state.apply_action(bot.step(state))
    twin = copier(bot)
    for _ in range(12):
        action = bot.step(state)
        assert twin.step(state) == action
        state.apply_action(action)


def test_a_worker_can_send_back_any_of_our_errors():
    game = zoocafe.new("zoo", seed=1)
    with pytest.raises(zoocafe.IllegalMove) as refused:
        game.play(0, "play panda1")
    failure = BotFailure(message("bad.bot.idle"), game)
    for error in (refused.value, failure):
        assert (type(pickled(error)), str(pickled(error))) == (type(error), str(error))
    assert pickled(failure).game.to_record() == game.to_record()


def scribble(shown):
    if isinstance(shown, np.ndarray):
        shown.flags.writeable = True
        shown[:] = 1
    elif isinstance(shown, dict | list):
        for part in shown.values() if isinstance(shown, dict) else shown:
            scribble(part)
        shown.clear()


@pytest.mark.parametrize("kind", ["game", "picks", "env", "openspiel"])
@both_games
def test_changing_what_was_returned_changes_no_game(kind, name):
    thing = under_way(kind, name)
    scribble(SUBJECTS[kind].look(thing))
    assert course(kind, thing, 20) == course(kind, under_way(kind, name), 20)


@both_games
def test_a_batch_does_not_believe_masks_that_were_changed(name):
    games, untouched = under_way("batch", name), under_way("batch", name)
    picks, closed = games.masks.argmax(axis=1), games.masks.argmin(axis=1)
    scribble(look_at_batch(games))
    with pytest.raises(ValueError, match="not open"):
        games.step(closed)
    scribble(list(games.step(picks)))
    untouched.step(picks)
    assert course("batch", games, 20) == course("batch", untouched, 20)


def test_threads_that_share_a_batch_make_only_open_picks():
    games = zoocafe.batch("cafe", size=256, seed=1)

    def race(_):
        for _ in range(100):
            with suppress(ValueError):  # The other thread stepped first.
                SUBJECTS["batch"].step(games)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(race, range(2)))
    assert (games.masks.sum(axis=1) >= 2).all()


def is_interrupted(work, thing, moment):
    """Raise Ctrl-C at one of the moments when a function, in Python or not, starts or returns."""
    moments = itertools.count()

    def interrupt(frame, event, called):
        # Python hears no signal between the last instruction of a function and its caller, nor
        # between the end of a `with` block and the release of its lock.
        is_deaf = event == "return" or (event == "c_call" and called.__name__ == "__exit__")
        is_ours = "zoocafe" in frame.f_globals["__name__"]
        if is_ours and not is_deaf and next(moments) == moment:
            raise KeyboardInterrupt

    sys.setprofile(interrupt)
    try:
        work(thing)
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


def notable_steps(kind, name):
    """Copies from before its first step, and before each that ends a deal, a round or a game."""
    subject = SUBJECTS[kind]
    thing = subject.make(name)
    yield copy.copy(thing)
    for _ in range(300 if subject.stage else 0):
        before = copy.copy(thing)
        subject.step(thing)
        if subject.stage(thing) != subject.stage(before):
            yield before


@pytest.mark.parametrize(
    "kind",
    ["game", "picks", "bot", "batch", "openspiel", pytest.param("raw_env", marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("name", ["cafe", pytest.param("zoo", marks=pytest.mark.slow)])
def test_an_interrupted_step_is_made_whole_or_not_at_all(kind, name):
    subject = SUBJECTS[kind]
    for start in notable_steps(kind, name):
        first = copy.deepcopy(start)
        outcomes = [course(kind, first, 1), course(kind, first, 1)]
        for moment in itertools.count():
            thing = copy.copy(start)
            if not is_interrupted(subject.step, thing, moment):
                break
            assert course(kind, thing, 1) in outcomes
        assert moment > 3


def test_numpys_scalars_are_taken_for_pythons():
    def dealt(number, truth):
        options = {"rounds": number(1), "lock": truth(False)}
        game = zoocafe.new("zoo", number(3), number(7), options, number(2))
        game.play(number(0), zoocafe.bot("random", number(5)).choose(game.view(number(0))))
        numbers = {"format": number(1), "players": number(3), "first": number(2)}
        loaded = zoocafe.load(game.to_record() | numbers | {"options": options})
        skills = {"skills": {"cat": {"effect": "add", "target": "all", "points": number(2)}}}
        games, table = (
            zoocafe.batch("cafe", *map(number, (3, 2, 1)), skills),
            env("zoo", number(3), options),
        )
        table.reset(seed=number(4))
        return repr(
            [
                loaded.to_record(),
                loaded.view(0).to_dict(number(1)),
                games.observations.tolist(),
                table.to_record(),
            ]
        )

    assert dealt(np.int64, np.bool_) == dealt(np.uint8, np.bool_) == dealt(int, bool)
