"""A site's compiled kernels, and its networks as ready bytes.

No list names the kernels. The functions here use zoocafe as a site does, and whatever they call is
built. So a new kernel needs at most a line here that reaches it.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import zoocafe
from zoocafe.bots.network.weights import load_weights
from zoocafe.bots.registry import BOT_NAMES
from zoocafe.coach.advice import hint
from zoocafe.engine.definition import GAMES
from zoocafe.kernel import wasm
from zoocafe.text.messages import Problem

_ROOT = Path(zoocafe.__file__).parents[1]
_SMALLEST_BOTS = [f"{name}:1" if name in ("search", "expert") else name for name in BOT_NAMES]


class KernelFiles(NamedTuple):
    """Paths in the built folder, which are also their places beside the `zoocafe` package."""

    play: list[Path]
    lab: list[Path]


def use_play() -> None:
    for name, definition in GAMES.items():
        game = zoocafe.new(name, definition.players[0], seed=0)
        view = game.view(game.to_move[0])
        hint(view, playouts=1)
        moves = [zoocafe.bot(bot, seed=0).choose(view) for bot in _SMALLEST_BOTS]
        game.play(game.to_move[0], moves[0])


def use_lab() -> None:
    from zoocafe.lab.experiments import counterfactuals
    from zoocafe.lab.players import Player

    for game in GAMES.values():
        players, options = game.players[0], game.options.read({})
        plan = counterfactuals.deal(game, players, options, 0, range(0))
        for bot in _SMALLEST_BOTS:
            cast = [Player.named(bot, game, players, options)]
            counterfactuals.play(game, options, cast, plan, watched=False)


def _modules() -> tuple[bytes, bytes]:
    from zoocafe.kernel.wasm.build import module_for

    return module_for(use_play), module_for(use_lab)


def build_kernels(folder: Path) -> KernelFiles:
    if not find_spec("numba"):
        raise Problem("compiling.no_numba")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        play, lab = process.submit(_modules).result()

    def write(place: Path, content: bytes) -> Path:
        path = place.relative_to(_ROOT)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        return path

    networks = [
        write(path.with_suffix(".net"), load_weights(path).packed())
        for game in GAMES.values()
        for path in sorted(game.require_network().weights.glob("*.npz"))
    ]
    return KernelFiles(
        [write(wasm.FOLDER / "play.wasm", play), *networks], [write(wasm.FOLDER / "lab.wasm", lab)]
    )
