"""Welcome to the Animal Café! (アニマルカフェへようこそ！), a draft from a designer's notebook."""

from pathlib import Path

from zoocafe.core.protocol import GameDefinition, Hooks, Portrait, Workbench
from zoocafe.games.cafe import (
    events,
    inputs,
    moves,
    options,
    past,
    printout,
    rules,
    state,
    thumb,
    tuning,
    unseen,
    view,
)
from zoocafe.games.cafe.reasons import COMMENTARY

GAME = GameDefinition(
    name="cafe",
    players=(3, 4),
    options=options.CafeOptions,
    state=state.State,
    set_up=options.set_up,
    most_deals=options.most_deals,
    phases=state.Phase,
    hooks=Hooks(
        rules.begin_game,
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
    study=f"{__name__}.study",
    workbench=Workbench(printout.TEMPLATE, printout.print_facts, tuning.propose, tuning.burden),
    commentary=COMMENTARY,
)
