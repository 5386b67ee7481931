"""OpenSpiel games. Importing this registers each as `zoocafe_NAME`, such as `zoocafe_zoo`."""

import copy
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from zoocafe.adapters.histories import FIRST, History
from zoocafe.adapters.picking import PickedGame, pick_names
from zoocafe.bots.custom import Chooser
from zoocafe.engine.definition import GAMES, GameDefinition
from zoocafe.engine.game import check_seat
from zoocafe.engine.picks import PICKS
from zoocafe.engine.view import View
from zoocafe.formats.rules_file import read_rules
from zoocafe.kernel.sets import items
from zoocafe.system.extras import needing
from zoocafe.text.messages import Problem, words_of

with needing("openspiel"):
    import pyspiel

__all__ = ["Bot"]

_PREFIX = "zoocafe_"
_DEFAULT_TABLE, _DEFAULT_NUMBER = "default", -1
_MOST_PICKS_A_ROUND = 512
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _parameters(game: GameDefinition) -> dict[str, Any]:
    """Each with its default. A parameter has one plain type, so some options need a stand-in."""
    parameters = {"players": max(game.players), "version": 1, "rules": _DEFAULT_TABLE}
    for name, default in game.options().to_dict(in_full=True).items():
        if isinstance(default, dict):  # A table is given by its name.
            parameters[name] = _DEFAULT_TABLE
        elif isinstance(default, str) and game.options.takes_number(name):
            parameters[name] = _DEFAULT_NUMBER
        elif not isinstance(default, list):  # A list comes in a rules file.
            parameters[name] = default
    return parameters


def _game_type(game: GameDefinition) -> Any:
    return pyspiel.GameType(
        short_name=_PREFIX + game.name,
        long_name=words_of("en", game.name)["title"],
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.CONSTANT_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(game.players),
        min_num_players=min(game.players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    definition: GameDefinition

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        game, params = self.definition, params or {}
        defaults, inputs = _parameters(game), game.require_network()
        given = {name: value for name, value in params.items() if value != defaults.get(name)}
        players = game.check_players(given.pop("players", defaults["players"]))
        self.version = inputs.check_version(given.pop("version", defaults["version"]))
        rules = read_rules(given.pop("rules"), game).to_dict() if "rules" in given else {}
        self.options = game.options.read(rules | given)
        self.layout = np.dtype(inputs.layout(self.version))
        rounds, table = game.most_deals(self.options), game.new_state(players, self.options).table
        self._most_chances = 1 + rounds * players * table.deal_size
        facts = pyspiel.GameInfo(
            num_distinct_actions=PICKS,
            max_chance_outcomes=FIRST + players,
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=rounds * _MOST_PICKS_A_ROUND,
        )
        super().__init__(_game_type(game), facts, params)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._most_chances

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer | None":
        """None for the kinds that no view gives, which show everyone's secrets."""
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):  # C++ may pass only `params`.
            iig_obs_type, params = pyspiel.IIGObservationType(perfect_recall=False), iig_obs_type
        if params:
            raise ValueError(f"an observer takes no parameters, and was given {params}")
        secrets = iig_obs_type.private_info
        is_public, recalls = iig_obs_type.public_info, iig_obs_type.perfect_recall
        if secrets == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        is_seated = secrets == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return _Observer(self, recalls, is_seated, is_public)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)


def _load(description: str) -> Any:
    """Unpickling this imports the module, so a new process has the games too."""
    return pyspiel.load_game(description)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._history = History(game.definition, game.num_players(), game.options)

    def current_player(self) -> int:
        game = self._history.game
        if game and (to_move := game.to_move):
            return to_move[0]
        return _TERMINAL if game and game.result else _CHANCE

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        chances = self._history.chances()
        return [(chance, 1 / len(chances)) for chance in chances]

    def _legal_actions(self, player: int) -> list[int]:
        return self._game.legal_picks()

    def _apply_action(self, action: int) -> None:
        self._history = self._history.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE and action >= FIRST:
            return f"first {action - FIRST}"
        return pick_names(self._history.definition).get(action, f"unused {action}")

    def returns(self) -> list[float]:
        return self._game.win_shares() if self.is_terminal() else [0.0] * self._history.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state with a history of its own, which the player can't tell from this one."""
        seat, other = check_seat(player, self._history.players), _State(self.get_game())
        for action in self._history.retold(seat, int(sampler() * 2**53), other.is_chance_node):
            other.apply_action(action)
        return other

    def __str__(self) -> str:
        return str(self._history)

    def view(self, player: int | None) -> View:
        """What a player knows, for any zoocafe bot to choose a move from."""
        return self._game.view(player)

    def actions_of(self, move: str) -> list[int]:
        """The actions that make a whole move."""
        return self._game.picks_of(move)

    def to_record(self) -> dict[str, Any]:
        return self._game.to_record()

    @property
    def _game(self) -> PickedGame:
        if self._history.game is None:
            raise Problem("adapter.undealt")
        return self._history.game


class _Observer:
    """A tensor comes only with a seat's present observation; the other kinds are text."""

    def __init__(self, game: _Game, recalls: bool, is_seated: bool, is_public: bool) -> None:
        self._version, size = game.version, game.layout.itemsize
        self._recalls, self._is_seated, self._is_public = recalls, is_seated, is_public
        self.tensor = (
            np.zeros(size, np.float32) if is_seated and is_public and not recalls else None
        )
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            game = state._history.game
            self.tensor[:] = 0 if game is None else game.observation(player, self._version)

    def string_from(self, state: _State, player: int) -> str:
        history = state._history
        seat = check_seat(player, history.players) if self._is_seated else None
        if self._is_public:
            return history.memory(seat) if self._recalls else history.sight(seat)
        if seat is None:
            return ""
        return history.private_memory(seat) if self._recalls else history.private_sight(seat)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A zoocafe bot, or anything with `choose(view)`, as OpenSpiel's. It gets only its view."""

    def __init__(self, bot: Chooser) -> None:
        super().__init__()
        self._bot = bot
        self._plan: list[int] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bot,), vars(self)

    def __copy__(self) -> Self:
        twin = type(self)(copy.copy(self._bot))
        twin._plan = self._plan
        return twin

    def restart(self) -> None:
        self._plan = []

    def restart_at(self, state: _State) -> None:
        self.restart()

    def step(self, state: _State) -> int:
        """The next action of its move. It chooses whole moves, so it can't finish another's."""
        seat = state.current_player()
        made = list(items(state._game.draft_of(seat)))
        if not made:
            self._plan = state.actions_of(self._bot.choose(state.view(seat)))
        elif made != self._plan[: len(made)]:
            raise Problem("adapter.half_move")
        return self._plan[len(made)]


def _register(game: GameDefinition) -> None:
    kind = type(_PREFIX + game.name, (_Game,), {"definition": game})
    pyspiel.register_game(_game_type(game), kind)


for _definition in GAMES.values():
    if _definition.network:
        _register(_definition)
