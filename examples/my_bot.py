"""A bot of your own. In this folder:

zoocafe arena zoo --bots my_bot:MyBot,random,random,random --games 200
"""


class MyBot:
    def choose(self, view):
        """Make the move whose cards add up to the most. `view.to_dict()` has all that you know."""
        return max(view.legal_moves(), key=total)


def total(move):
    return sum(int(word.lstrip("abcdefghijklmnopqrstuvwxyz") or 0) for word in move.split())
