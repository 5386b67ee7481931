"""A game of the Café through PettingZoo, with random agents."""

from zoocafe.adapters.pettingzoo import env

table = env("cafe", players=3, render_mode="ansi")
table.reset(seed=1)
for agent in table.agent_iter():
    seen, reward, terminated, truncated, info = table.last()
    if terminated or truncated:
        print(f"Finished: {agent} scored {info['score']}, for a reward of {reward}")
        table.step(None)
    else:
        table.step(table.action_space(agent).sample(seen["action_mask"]))
print(table.render())
