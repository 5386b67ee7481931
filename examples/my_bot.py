"""A bot of your own, which is greedy for big numbers. In this folder, run:

zoocafe arena zoo --bots my_bot:MyBot,random,random,random --games 100
"""

import re


class MyBot:
    def choose(self, view):
        """`view.to_dict()` has all that this seat knows."""
        wanted = min if view.to_dict()["phase"] == "discard" else max
        return wanted(view.legal_moves(), key=lambda move: sum(map(int, re.findall(r"\d+", move))))
