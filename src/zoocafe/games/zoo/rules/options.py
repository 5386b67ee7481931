"""Zoo Stock's options. The defaults are the publisher's rules."""

from typing import Literal

from pydantic import Field

from zoocafe.engine.options import Options
from zoocafe.games.zoo.rules.cards import deck_for
from zoocafe.games.zoo.rules.state import Public
from zoocafe.kernel.sets import count


class ZooOptions(Options):
    game = "zoo"

    rounds: int = Field(2, ge=1, le=4)
    tiebreak: Literal["share", "extra-round"] = "share"
    discards: int = Field(3, ge=1, le=4)
    enclosures: int = Field(3, ge=2, le=4)
    lock: bool = True


def most_deals(options: ZooOptions) -> int:
    return options.rounds + (options.tiebreak == "extra-round")


def set_up(table: Public, options: ZooOptions) -> None:
    table.deck = deck_for(table.players)
    table.deal_size = count(table.deck) // table.players
    table.options.rounds = options.rounds
    table.options.extra_round = options.tiebreak == "extra-round"
    table.options.discards = options.discards
    table.options.enclosures = options.enclosures
    table.options.lock = options.lock
