"""Random games, and ways to look inside them that only tests may use."""

import itertools
import random

from hypothesis import strategies as st

import zoocafe
from zoocafe.engine.definition import GAMES
from zoocafe.engine.determinization import determinize
from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.options import SKILL_TABLES, SkillOptions
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import members
from zoocafe.kernel.streams import Stream, key_of

TABLES = [(game.name, players) for game in GAMES.values() for players in game.players]

_targets = st.sampled_from(SkillOptions.words_for("target"))
_steps = st.fixed_dictionaries(
    {"effect": st.sampled_from(["flip", "remove", "double"]), "target": _targets}
) | st.fixed_dictionaries(
    {"effect": st.just("add"), "target": _targets, "points": st.integers(-9, 20)}
)
_skills = st.builds(
    lambda steps, cafe: [step | {"cafe": cafe} for step in steps],
    st.lists(_steps, min_size=1, max_size=2),
    st.sampled_from(["own", "rival"]),
)
_pairs = st.sampled_from(list(itertools.product(ANIMALS, repeat=2)))
_TABLE_OPTIONS = {
    "skills": st.sampled_from(list(SKILL_TABLES))
    | st.dictionaries(st.sampled_from(ANIMALS), _skills, min_size=3),
    "quarrels": st.lists(_pairs, max_size=6, unique_by=frozenset),
}


def _any_options(game):
    """Whatever a game's own model of its options allows."""

    def values(name, field):
        if "anyOf" in field:
            return st.one_of(values(name, part) for part in field["anyOf"])
        if "const" in field:
            return st.just(field["const"])
        if "enum" in field:
            return st.sampled_from(field["enum"])
        if field.get("type") == "integer":
            return st.integers(field["minimum"], field["maximum"])
        return st.booleans() if field.get("type") == "boolean" else _TABLE_OPTIONS[name]

    fields = game.options.model_json_schema()["properties"]
    return st.fixed_dictionaries({name: values(name, field) for name, field in fields.items()})


OPTIONS = {game.name: _any_options(game) for game in GAMES.values()}


def positions(game, seed):
    """Play a game out in place, pausing before each move and at the end.

    Half the games are played by novices, who fill cafés as random players seldom do.
    """
    luck = random.Random(seed)
    bot = zoocafe.bot(luck.choice(["random", "novice"]), seed)
    while game.to_move:
        yield game
        seat = luck.choice(game.to_move)
        game.play(seat, bot.choose(game.view(seat)))
    yield game


def finished(game, seed):
    *_, last = positions(game, seed)
    return last


@Kernel
def _imagine(table, me, stream, world):
    determinize(table, me, stream, world)


def imagined(view, seed):
    """A whole state that a bot might imagine from a view."""
    world = view.definition.state()
    _imagine(view.table, view.me, Stream(key_of(seed, "test")), world)
    return world


def every_card(game_name, state):
    """Each card of a state, once for every place where it lies."""
    table = state.table
    secrets = state.secrets[: table.players]
    places = [me.hand for me in secrets]
    if game_name == "zoo":
        zoos = table.zoos[: table.players]
        places += [me.face_down for me in secrets] + [zoo.cards for zoo in zoos]
        places += [table.ex, table.arriving or table.trick.cards]
    else:
        places += [table.put_away, *table.openings, *table.bids, *table.assistants]
        places += [card for me in secrets for card in me.got]
    return sorted(card for place in places for card in members(place))


def twin(game, seat, seed):
    """A game with another deal and other hidden moves, where this seat can't tell the difference.

    It is a sample's record, replayed move by move, so an impossible one makes this raise.
    """
    return zoocafe.load(game.view(seat).sample(seed).to_record())
