"""The lab's players: a bot's name, settled into what will really sit at the table."""

import dataclasses
import hashlib
import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from zoocafe.bots import custom
from zoocafe.bots.network.weights import Weights
from zoocafe.bots.registry import BotSpec, Entrant, Kind, general_weights, is_weights_file
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options

# Rough times for a move, where a network's is 1. They size a default run without a clock.
_QUICK_COST, _CUSTOM_COST = 0.05, 20.0
_COST_OF_A_PLAYOUT = {Kind.SEARCH: 0.2, Kind.PATIENT: 0.2, Kind.EXPERT: 5.0}


@dataclass(frozen=True)
class Player:
    name: str
    spec: BotSpec | None
    """None for someone's own bot, which runs in Python."""
    weights: Weights | None = None
    training: str = ""
    """What the weights learned: `own` rules, `general` ones, or those of this run, `fresh`."""

    @classmethod
    def named(
        cls, name: str, game: GameDefinition, players: int, options: Options, general: bool = False
    ) -> Self:
        """`general` asks for the general weights even where the table has its own."""
        if custom.is_custom(name):
            custom.find(name)
            return cls(name, None)
        entrant = Entrant(name)
        weights = entrant.weights(game, players, options)
        if weights is None or is_weights_file(name):
            return cls(name, entrant.spec, weights)
        weights = general_weights(game) if general else weights
        return cls(name, entrant.spec, weights, "general" if weights.general else "own")

    def trained(self, weights: Weights) -> Self:
        bare = dataclasses.replace(weights, extras={})
        return dataclasses.replace(self, weights=bare, training="fresh")

    @property
    def cost(self) -> float:
        if self.spec is None:
            return _CUSTOM_COST
        if self.spec.playouts:
            return self.spec.playouts * _COST_OF_A_PLAYOUT[Kind(self.spec.kind)]
        return 1.0 if self.weights else _QUICK_COST

    @property
    def fingerprint(self) -> str:
        """It changes whenever this player's moves might."""
        digest = hashlib.sha256(repr(self.spec or self.name).encode())
        if self.weights:
            digest.update(self.weights.net.tobytes())
        elif self.spec is None:
            source = getattr(inspect.getmodule(custom.find(self.name)), "__file__", None)
            digest.update(Path(source).read_bytes() if source else b"")
        return digest.hexdigest()
