"""Zoo Stock (ズー・ストック), by LEO, published by Vic Village."""

from pathlib import Path

from zoocafe.core.protocol import GameDefinition, Hooks, Portrait
from zoocafe.games.zoo import (
    events,
    inputs,
    moves,
    options,
    past,
    rules,
    state,
    thumb,
    unseen,
    view,
)
from zoocafe.games.zoo.reasons import COMMENTARY

GAME = GameDefinition(
    name="zoo",
    players=(3, 4),
    options=options.ZooOptions,
    state=state.State,
    set_up=options.set_up,
    most_deals=options.most_deals,
    phases=state.Phase,
    hooks=Hooks(
        rules.begin_round,
        rules.legal_picks,
        rules.make_move,
        unseen.deal_unseen,
        thumb.appeal,
        thumb.playout_pick,
        thumb.prospects,
        inputs.observe,
        inputs.place_of,
        past.rewind,
        past.past_move,
    ),
    notation=moves.NOTATION,
    objection=moves.objection,
    events=events.EVENTS,
    portrait=Portrait(view.describe_table, view.describe_mine, view.prompt, view.previews),
    words=Path(__file__).with_name("words.toml"),
    inputs=inputs.INPUTS,
    commentary=COMMENTARY,
    study=f"{__name__}.study",
)
