"""OpenSpiel's ISMCTS plays a game of the Café against two of our novices."""

import random

import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import zoocafe
from zoocafe.adapters.openspiel import Bot  # Importing it registers the games.

game = pyspiel.load_game("zoocafe_cafe", {"players": 3})
searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=1, max_simulations=50)
bots = [searcher, Bot(zoocafe.bot("novice")), Bot(zoocafe.bot("novice"))]

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    else:
        state.apply_action(bots[state.current_player()].step(state))
print(f"Finished with scores {state.to_record()['result']['scores']} and returns {state.returns()}")
