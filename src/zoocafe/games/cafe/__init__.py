"""Welcome to the Animal Café! (アニマルカフェへようこそ！), a draft from a designer's notebook."""

from pathlib import Path

from zoocafe.engine.definition import GameDefinition, Hooks, Portrait, Workbench
from zoocafe.games.cafe.ai import determinization, features, heuristics, history
from zoocafe.games.cafe.rules import events, notation, options, play, state, view
from zoocafe.games.cafe.tools import printout, tuning
from zoocafe.games.cafe.tools.commentary import COMMENTARY

GAME = GameDefinition(
    name="cafe",
    players=(3, 4),
    options=options.CafeOptions,
    state=state.State,
    set_up=options.set_up,
    most_deals=options.most_deals,
    phases=state.Phase,
    hooks=Hooks(
        play.begin_game,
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
    study=f"{__name__}.tools.study",
    workbench=Workbench(printout.TEMPLATE, printout.print_facts, tuning.propose, tuning.burden),
    commentary=COMMENTARY,
)
