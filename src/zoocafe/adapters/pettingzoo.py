"""PettingZoo environments: `env("zoo", players=4)` is an AEC environment."""

import copy
import io
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from zoocafe.adapters.picking import PickedGame
from zoocafe.cli.render.screen import Screen
from zoocafe.engine.definition import find_game
from zoocafe.engine.game import check_seat, keyed_game
from zoocafe.engine.picks import PICKS
from zoocafe.engine.view import View
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.streams import key_of
from zoocafe.system.extras import needing
from zoocafe.text.folding import suggestion
from zoocafe.text.messages import Problem, quoted

with needing("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env", "raw_env"]

_RENDER_MODES = ["ansi", "human"]
_RENDER_WIDTH = 100
# What a step or a reset may change in place.
_CHANGING = (
    *("_game", "agents", "rewards", "_cumulative_rewards"),
    *("terminations", "truncations", "infos"),
)


def env(
    game: str,
    players: int = 4,
    options: dict[str, Any] | str | None = None,
    render_mode: str | None = None,
    version: int = 1,
) -> Any:
    """An environment that complains if used before `reset`. `version` is the observation's."""
    return _Ordered(raw_env(game, players, options, render_mode, version))


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    def __copy__(self) -> Self:
        """PettingZoo's own wrapper would share the game with its copy."""
        return copy.deepcopy(self)

    def __str__(self) -> str:
        return str(self.env)


class raw_env(AECEnv):  # type: ignore[misc]  # noqa: N801  (PettingZoo's name for it)
    """An action is a pick, so an agent may act several times in a row to make one move."""

    def __init__(
        self,
        game: str,
        players: int = 4,
        options: dict[str, Any] | str | None = None,
        render_mode: str | None = None,
        version: int = 1,
    ) -> None:
        super().__init__()
        self._definition = definition = find_game(game)
        self._options = definition.options.read(plain(options))
        if render_mode is not None and render_mode not in _RENDER_MODES:
            hint = suggestion(str(render_mode), _RENDER_MODES)
            problem = Problem("bad.value.word", got=quoted(render_mode), hint=hint)
            raise problem.within("at.option", option="render_mode")
        self.render_mode = render_mode
        inputs = definition.require_network()
        self.version = inputs.check_version(version)
        self.layout = np.dtype(inputs.layout(self.version))
        self.metadata = {
            "name": f"zoocafe_{definition.name}_v{self.version}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        seats = range(definition.check_players(players))
        self._seats = {f"player_{seat}": seat for seat in seats}
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(PICKS) for agent in self._seats}
        # As in Gymnasium, the first reset starts it. So copies made before then deal differently.
        self._later_seeds: random.Random | None = None

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(-127, 127, (self.layout.itemsize,), np.int8)
        return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (PICKS,), np.int8))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `zoocafe.new` does from a seed, which also fixes the resets after it.

        PettingZoo may pass any `options` here, so the rules' options are given to `env`.
        """
        with self._changing() as draft:
            draft._deal(seed)
        if self.render_mode == "human":
            self.render()

    def _deal(self, seed: int | None) -> None:
        if seed is None:
            self._later_seeds = copy.copy(self._later_seeds) or random.Random()
            seed = self._later_seeds.getrandbits(128)
        else:
            self._later_seeds = random.Random(key_of(seed, "later deals"))
        key = key_of(seed, "deals")
        dealt = keyed_game(self._definition, len(self._seats), self._options, key)
        self._game = PickedGame.dealt_like(dealt)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._game.to_move[0]]
        self._events_told = 0

    def observe(self, agent: str | int) -> dict[str, NDArray[np.int8]]:
        seat = self._seat_of(agent)
        observation = self._game.observation(seat, self.version)
        return {"observation": observation, "action_mask": self._game.mask(seat)}

    def step(self, action: int | None) -> None:
        moves_before = self._game.move_count
        with self._changing() as draft:
            draft._act(action)
        if self.render_mode == "human" and self._game.move_count > moves_before:
            self.render()

    def _act(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game = self._game
        game.pick(action)
        if result := game.result:
            self.rewards = dict(zip(self._seats, game.win_shares(), strict=True))
            self.terminations = dict.fromkeys(self._seats, True)
            self.infos = {agent: {"score": result.scores[s]} for agent, s in self._seats.items()}
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[game.to_move[0]]

    def render(self) -> str | None:
        """A spectator's table. `human` prints it, after what has happened since the last time."""
        if self.render_mode is None:
            logger.warn("There is nothing to render: give env() a render_mode.")
            return None
        view, text = self._game.view(None), io.StringIO()
        is_printed = self.render_mode == "human"
        page = Console(
            file=None if is_printed else text,
            force_jupyter=None if is_printed else False,  # A notebook would draw it instead.
            width=_RENDER_WIDTH,
            highlight=False,
        )
        screen = Screen(view.game, self.possible_agents, None, page)
        if is_printed:
            screen.show(*screen.story(view.events(self._events_told)), "")
            self._events_told = view.event_count
        described = view.to_dict(view.event_count)
        screen.show(*screen.position(described), "")
        if described["winners"]:
            screen.show(*screen.result(described))
        return None if is_printed else text.getvalue()

    def close(self) -> None:
        """Nothing is held open."""

    def view(self, agent: str | int | None) -> View:
        """What an agent or a seat knows, for a zoocafe bot to choose from. None is a spectator."""
        return self._game.view(None if agent is None else self._seat_of(agent))

    def actions_of(self, move: str) -> list[int]:
        """The actions that make a whole move."""
        return self._game.picks_of(move)

    def to_record(self) -> dict[str, Any]:
        return self._game.to_record()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _seat_of(self, agent: str | int) -> int:
        if not isinstance(agent, str):
            return check_seat(agent, len(self._seats))
        if agent not in self._seats:
            raise _UnknownAgentError(
                "adapter.agent", got=quoted(agent), agents=self.possible_agents
            )
        return self._seats[agent]

    @contextmanager
    def _changing(self) -> Iterator[Self]:
        """A draft to change, which is adopted all at once unless something is raised."""
        draft, own = object.__new__(type(self)), self.__dict__
        draft.__dict__ = own | {name: copy.copy(own[name]) for name in _CHANGING if name in own}
        yield draft
        own.update(draft.__dict__)


class _UnknownAgentError(Problem, KeyError):
    """PettingZoo's environments raise a `KeyError` for a name that isn't an agent's."""
