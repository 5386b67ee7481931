"""A network's weights on disk: plain arrays and a JSON header in an .npz file, never a pickle.

A site ships them packed instead, in a .net file that can be played without NumPy.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from zoocafe.bots.network.forward import BANKS, VALUES, rows_for
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.engine.observation import NetworkSpec, Shape, shape_of
from zoocafe.engine.options import Options
from zoocafe.formats.rules_file import check_format
from zoocafe.kernel.arrays import FLOAT32, array_of
from zoocafe.kernel.arrays import numpy as np
from zoocafe.kernel.simd import LANES, Floats
from zoocafe.text import files
from zoocafe.text.messages import Problem

WEIGHTS_FORMAT = 1
MAX_WEIGHTS_BYTES = 64_000_000
_NEW_INPUT_SCALE = 0.5  # For training that goes on from weights of an older observation.
_STEPS_IN_A_DEVIATION = 16
Layers = dict[str, Floats]


def is_hidden(name: str) -> bool:
    """Whether an array is the matrix of a hidden layer."""
    return "_to_" in name or name.endswith("_in")


def layer_shapes(shape: Shape, width: int, depth: int) -> dict[str, tuple[int, ...]]:
    """Every array of a network."""
    return {
        "group_scale": (shape.group_size,),
        "whole_scale": (shape.whole_size,),
        "group_in": (shape.group_size, width),
        "whole_in": (shape.whole_size, width),
        "whole_bias": (width,),
        "group_to_group": (depth, width, width),
        "context_to_group": (depth + 1, width, width),
        "group_bias": (depth + 1, width),
        "group_to_context": (depth + 1, width, width),
        "context_to_context": (depth + 1, width, width),
        "context_bias": (depth + 1, width),
        "policy": (width, shape.slots + shape.slot_size),
        "values": (width, BANKS * VALUES),
        "values_bias": (BANKS * VALUES,),
    }


@dataclass(frozen=True, eq=False)
class Weights:
    game: GameDefinition
    players: int
    options: Options
    layers: Layers
    steps: int
    """How many choices it has learned from."""
    commands: tuple[str, ...]
    """The commands that made it, in order."""
    extras: Layers
    """What training needs to resume."""
    general: bool = False
    """Whether it learned many options and every size of table, and not just its own."""
    packed_net: bytes = b""
    """In place of `layers`, in weights that were read from a .net file."""

    @property
    def inputs(self) -> NetworkSpec:
        return self.game.require_network()

    @cached_property
    def net(self) -> Floats:
        """One array: the sizes, and then the layers in the order that `forward.run` uses them."""
        if self.packed_net:
            planes = zlib.decompress(self.packed_net)
            size, numbers = len(planes) // 4, bytearray(len(planes))
            for byte in range(4):
                numbers[byte::4] = planes[byte * size : (byte + 1) * size]
            return array_of(bytes(numbers), FLOAT32)
        layers = self.layers
        depth, width, _ = layers["group_to_group"].shape
        parts = [
            np.array([*self.inputs.shape, width, depth]),
            layers["group_scale"],
            layers["whole_bias"],
            layers["whole_in"] * layers["whole_scale"][:, None],
        ]
        first = layers["group_in"] * layers["group_scale"][:, None]
        for layer, into_groups in enumerate([first, *layers["group_to_group"]]):
            parts += [layers["group_bias"][layer], layers["context_to_group"][layer], into_groups]
            parts += [layers["context_bias"][layer], layers["context_to_context"][layer]]
            parts += [layers["group_to_context"][layer] / self.inputs.shape.groups]
        parts += [layers["policy"], layers["values_bias"], layers["values"]]
        return _aligned(np.concatenate([_tiled(part) for part in parts]))

    def finished(self) -> "Weights":
        """Without what training needs, and rounded so as to compress to about a byte a weight."""
        layers = dict(self.layers)
        for name in filter(is_hidden, layers):
            step = 2.0 ** np.floor(np.log2(layers[name].std() / _STEPS_IN_A_DEVIATION))
            if name == "group_to_context":  # `net` will divide it again.
                step = self.inputs.shape.groups * step / 8
            layers[name] = (np.round(layers[name] / step) * step).astype(np.float32)
        return replace(self, layers=layers, extras={})

    def __getstate__(self) -> dict[str, Any]:
        """Without `net`, which a worker must align in its own memory."""
        return {name: value for name, value in vars(self).items() if name != "net"}

    def _header(self) -> bytes:
        header = {
            "format": WEIGHTS_FORMAT,
            "game": self.game.name,
            "inputs": self.inputs.version,
            "players": self.players,
            "options": self.options.to_dict(),
            "general": self.general,
            "steps": self.steps,
            "commands": self.commands,
        }
        return json.dumps(header).encode()

    def packed(self) -> bytes:
        """A .net file: a line of header, and then `net`, byte-shuffled and deflated."""
        planes = b"".join(self.net.tobytes()[byte::4] for byte in range(4))
        return self._header() + b"\n" + zlib.compress(planes, 9)

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = self.layers | {f"extra.{k}": v for k, v in self.extras.items()}
        with files.replacing(path) as file:
            np.savez(file, header=np.frombuffer(self._header(), np.uint8), **arrays)


def _tiled(layer: Floats) -> Floats:
    """A bias as whole rows of lanes, or a matrix as square tiles, padded with zeros."""
    padded = np.zeros([rows_for(size) * LANES for size in layer.shape], np.float32)
    padded[tuple(map(slice, layer.shape))] = layer
    if layer.ndim == 1:
        return padded
    return padded.reshape(len(padded) // LANES, LANES, -1, LANES).swapaxes(1, 2).ravel()


def stacked(cast: Sequence[Weights | None]) -> Floats:
    """A row for each one's `net`, which is blank where there is no network."""
    nets = [np.zeros(0) if weights is None else weights.net for weights in cast]
    longest = max(map(len, nets), default=0)
    rows = [np.pad(net, (0, longest - len(net))) for net in nets]
    return _aligned(np.array(rows).reshape(len(rows), longest))


def _aligned(numbers: Floats) -> Floats:
    """A copy whose rows don't straddle the processor's cache lines."""
    room = np.empty(numbers.size + LANES, np.float32)
    copy = room[-room.ctypes.data // room.itemsize % LANES :][: numbers.size]
    copy[:] = numbers.ravel()
    return copy.reshape(numbers.shape)


def load_weights(path: files.PathLike) -> Weights:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WEIGHTS_BYTES:
                raise Problem("weights.large", limit=f"{MAX_WEIGHTS_BYTES:,}")
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            return _with_arrays(_from_header(header), header["inputs"], arrays)
    except Problem as problem:
        raise files.in_file(problem, path) from None
    except OSError as error:
        raise files.in_file(files.unusable(error), path) from None
    except Exception:  # Zip, zlib, NumPy and JSON each have errors of their own.
        raise files.in_file(Problem("weights.damaged"), path) from None


def _from_header(header: dict[str, Any]) -> Weights:
    """Weights that have no layers yet."""
    check_format(header["format"], WEIGHTS_FORMAT)
    game = find_game(header["game"])
    if not game.network or header["inputs"] not in range(1, game.network.version + 1):
        raise Problem("weights.inputs")
    players, options = game.check_players(header["players"]), game.options.read(header["options"])
    steps, commands = int(header["steps"]), tuple(map(str, header["commands"]))
    return Weights(game, players, options, {}, steps, commands, {}, bool(header["general"]))


def _with_arrays(weights: Weights, version: int, arrays: Mapping[str, Any]) -> Weights:
    depth, width, _ = arrays["group_to_group"].shape
    shapes = layer_shapes(shape_of(weights.inputs.layout(version)), width, depth)
    layers = {name: np.ascontiguousarray(arrays[name], np.float32) for name in shapes}
    if any(layers[n].shape != shapes[n] or not np.isfinite(layers[n]).all() for n in shapes):
        raise Problem("weights.damaged")
    extras = {n.removeprefix("extra."): arrays[n] for n in arrays if n.startswith("extra.")}
    if version < weights.inputs.version:  # The optimiser's numbered arrays no longer fit.
        layers = _widened(layers, weights.inputs, version)
        extras = {name: array for name, array in extras.items() if not name.isdigit()}
    return replace(weights, layers=layers, extras=extras)


def _widened(layers: Layers, inputs: NetworkSpec, version: int) -> Layers:
    """The same network for the newest observation, whose further inputs get no weight."""
    old, new, places = shape_of(inputs.layout(version)), inputs.shape, inputs.places(version)
    depth, width, _ = layers["group_to_group"].shape
    shapes, wider = layer_shapes(new, width, depth), dict(layers)
    whole = [place - new.groups * new.group_size for place in places[-old.whole_size :]]
    for part, rows in (("group", places[: old.group_size]), ("whole", whole)):
        for name, blank in ((f"{part}_in", 0.0), (f"{part}_scale", _NEW_INPUT_SCALE)):
            wider[name] = np.full(shapes[name], blank, np.float32)
            wider[name][rows] = layers[name]
    wider["policy"] = np.pad(layers["policy"], ((0, 0), (0, new.slot_size - old.slot_size)))
    return wider


def _load_packed(path: Path) -> Weights:
    header, _, net = path.read_bytes().partition(b"\n")
    return replace(_from_header(json.loads(header)), packed_net=net)


@cache
def shipped_weights(game: GameDefinition) -> tuple[Weights, ...]:
    """All of the package's weights for a game."""
    paths = sorted(game.network.weights.glob("*")) if game.network else []
    packed = [_load_packed(path) for path in paths if path.suffix == ".net"]
    return tuple(packed or [load_weights(path) for path in paths if path.suffix == ".npz"])
