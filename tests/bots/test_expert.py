"""What `expert` is made of: whole moves' probabilities, plausible deals, and the appraisal."""

import numpy as np
import pytest
from inside import TABLES, imagined, positions, twin

import zoocafe
from zoocafe.bots.appraisal import appraise
from zoocafe.bots.evaluator import Evaluator
from zoocafe.bots.network.evaluator import run_network
from zoocafe.bots.registry import shipped_for
from zoocafe.bots.search.beliefs import likelihood_of
from zoocafe.bots.search.expert import expert_move
from zoocafe.engine.definition import make_move, past_move, rewind
from zoocafe.engine.picks import size
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, append, has, lowest, members
from zoocafe.kernel.streams import Stream


@Kernel
def _replay(world, past):
    rewind(past, world)
    while past.table.to_move:
        seat = lowest(past.table.to_move)
        move = past_move(past, world, seat)
        if move == EMPTY:
            break
        make_move(past, seat, move)


@Kernel
def _likelihood(world, viewer, net, like, scratch, past):
    evaluator = Evaluator(run_network, ((net, like), 0), scratch)
    return likelihood_of(world, viewer, evaluator, past)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_an_imagined_round_replays_to_where_it_stands(name, players):
    checked = 0
    for seed in range(2 if name == "zoo" else 10):
        for game in positions(zoocafe.new(name, players, seed), seed):
            phase = game.view(None).to_dict()["phase"]
            if len(game.to_move) == 1 and not game._table.sealed and phase != "assist":
                world, past = imagined(game.view(game.to_move[0]), seed), game.definition.state()
                _replay(world, past)
                assert (past.table.phase, past.table.to_move) == (
                    world.table.phase,
                    world.table.to_move,
                )
                assert [me.hand for me in past.secrets] == [me.hand for me in world.secrets]
                checked += 1
    assert checked > 50


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_the_true_deal_explains_the_networks_play_better_than_imagined_ones(name):
    ranks = []
    for seed in range(20):
        game, bot = zoocafe.new(name, 4, seed), zoocafe.bot("learned", seed)
        while game.move_count < 20 or len(game.to_move) > 1 or game._table.sealed:
            game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
        view, blank = game.view(game.to_move[0]), game.definition.state
        weights = shipped_for(game.definition, 4, view.options)
        tools = (view.seat, weights.net, weights.inputs.observation(), blank(), blank())
        others = [_likelihood(imagined(view, key), *tools) for key in range(20)]
        ranks.append(np.mean(np.array(others) < _likelihood(game._state, *tools)))
    assert np.mean(ranks) > 0.7


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_an_appraisal_ranks_legal_moves_and_knows_only_the_view(name, players):
    for game in positions(zoocafe.new(name, players, seed=3), 3):
        if game.to_move and game.move_count % (11 if name == "zoo" else 2) == 0:
            seat = game.to_move[0]
            view, asked = game.view(seat), game.legal_moves(seat)[-1]
            verdicts = appraise(view, seed=1, playouts=1, also=[asked])
            assert {asked} <= {verdict.move for verdict in verdicts} <= set(view.legal_moves())
            chances = [verdict.chance for verdict in verdicts]
            assert chances == sorted(chances, reverse=True)
            assert 0 <= chances[-1] <= chances[0] <= 1
            assert 0 < sum(verdict.probability for verdict in verdicts) < 1.1
            other = twin(game, seat, 1).view(seat)
            assert appraise(other, seed=1, playouts=1, also=[asked]) == verdicts


def test_expert_follows_whichever_evaluator_it_is_given():
    def rule_of_thumb(table, me, move, picks, unwanted, scratch):
        """Open with one of the two lowest cards, and be rid of the unwanted one."""
        policy = [1.0 if index < 2 else 1e-9 for index in range(size(picks))]
        return np.array(policy) / sum(policy), float(not has(me.hand, unwanted))

    game = zoocafe.new("cafe", 3, seed=1)
    view = game.view(game.to_move[0])
    for card in list(members(view.me.hand))[:2]:
        evaluator = Evaluator(rule_of_thumb, card, game.definition.state())
        assert expert_move(view.table, view.me, 8, evaluator, evaluator, Stream(1)) == append(
            EMPTY, card
        )
