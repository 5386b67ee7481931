"""Zoo Stock (ズー・ストック), by LEO, published by Vic Village."""

from pathlib import Path

from zoocafe.engine.definition import GameDefinition, Hooks, Portrait
from zoocafe.games.zoo.ai import determinization, features, heuristics, history
from zoocafe.games.zoo.rules import events, notation, options, play, state, view
from zoocafe.games.zoo.tools.commentary import COMMENTARY

GAME = GameDefinition(
    name="zoo",
    players=(3, 4),
    options=options.ZooOptions,
    state=state.State,
    set_up=options.set_up,
    most_deals=options.most_deals,
    phases=state.Phase,
    hooks=Hooks(
        play.begin_round,
        play.legal_picks,
        play.make_move,
        determinization.deal_unseen,
        heuristics.appeal,
        heuristics.playout_pick,
        heuristics.prospects,
        features.observe,
        features.place_of,
        history.rewind,
        history.past_move,
    ),
    notation=notation.NOTATION,
    objection=notation.objection,
    events=events.EVENTS,
    portrait=Portrait(view.describe_table, view.describe_mine, view.prompt, view.previews),
    words=Path(__file__).with_name("words.toml"),
    inputs=features.INPUTS,
    commentary=COMMENTARY,
    study=f"{__name__}.tools.study",
)
