"""Zoo Stock (ズー・ストック), by LEO, published by Vic Village."""

from pathlib import Path

from zoocafe.engine.definition import GameDefinition, Hooks, ViewParts
from zoocafe.games.zoo.ai import determinization, features, heuristics, history, outlook
from zoocafe.games.zoo.rules import events, notation, options, play, state, view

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
        heuristics.heuristic_score,
        heuristics.playout_pick,
        heuristics.round_value,
        features.observe,
        features.action_index,
        history.rewind,
        history.past_move,
        features.group_points,
        outlook.observe_further,
        heuristics.patient_pick,
        heuristics.search_horizon,
        history.is_telling,
    ),
    notation=notation.NOTATION,
    why_illegal=notation.why_illegal,
    events=events.EVENTS,
    view_parts=ViewParts(view.describe_table, view.describe_mine, view.prompt, view.previews),
    words=Path(__file__).with_name("words.toml"),
    network=features.NETWORK,
    tools=f"{__name__}.tools",
    told_moves=history.told_moves,
)
