"""A site's compiled kernels, and its networks as ready bytes."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import zoocafe
from zoocafe.bots.network.weights import load_weights
from zoocafe.engine.definition import GAMES
from zoocafe.kernel import wasm
from zoocafe.site.kernel_calls import use_lab, use_play
from zoocafe.text.messages import Problem

_ROOT = Path(zoocafe.__file__).parents[1]


class KernelFiles(NamedTuple):
    """Paths in the built folder, which are also their places beside the `zoocafe` package."""

    play: list[Path]
    lab: list[Path]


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
