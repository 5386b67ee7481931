"""A thousand games at once, played at random. A network would take the place of the noise."""

import numpy as np

import zoocafe

games = zoocafe.batch("zoo", players=4, size=1000, seed=1)
luck = np.random.default_rng(1)
wins = np.zeros(4)
for _ in range(500):
    liking = luck.random(games.masks.shape)  # Yours would come from games.observations.
    rewards, finished = games.step(np.where(games.masks, liking, -1).argmax(axis=1))
    wins += rewards.sum(axis=0)

print(f"Finished {wins.sum():.0f} games. Share of wins by seat: {(wins / wins.sum()).round(2)}")
print("The first game's trump number:", games.observations.view(games.layout)["whole"]["trump"][0])
