"""How the namer and the locator are made, for `tools.train`."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from companion.games.carcassonne.recognition import networks
from companion.games.carcassonne.recognition.traits import CROP, levelled
from companion.vision.arrays import Array, Floats
from tools.carcassonne import benchmark, material
from tools.carcassonne.boards import Board
from tools.carcassonne.crops import locator_example, namer_example
from tools.carcassonne.networks import Locator, Namer, locator_losses, namer_losses
from tools.carcassonne.tables import some_tint
from tools.carcassonne.view import View, photographed

_BOARDS = 100  # in a set
_BATCH, _REAL = 96, 10  # crops, and those of them that are cut from photos
_RETAKES = 5  # of each photo, in other light and through another lens
_LEARNS = (
    "It starts from random weights, and learns from real photos and from boards that `tools/carcassonne` lays with "
    "printed, photographed and drawn tiles."
)
_material = cache(material.for_training)


def _render(pictures: Path, work: Path, seed: int, number: int) -> Path:
    if not (file := work / f"carcassonne-{seed}-{number}.pickle").exists():
        rng, (workshop, _) = np.random.default_rng([seed, number]), _material(pictures, seed)
        file.with_suffix(".part").write_bytes(pickle.dumps([workshop.board(rng)[0] for _ in range(_BOARDS)]))
        file.with_suffix(".part").replace(file)
        print(f"rendered set {number}", flush=True)
    return file


class _Boards:
    def __init__(self, pictures: Path, work: Path, seed: int, sets: int, rounds_done: int) -> None:
        rng, self._pictures = np.random.default_rng(seed), pictures
        photos = [photo.board() for photo in _material(pictures, seed)[1]]
        with Pool() as pool:
            files = pool.map(partial(_render, pictures, work, seed), range(sets), chunksize=1)
        self._made_up: list[Board] = [board for file in files for board in pickle.loads(file.read_bytes())]
        retaken = [
            replace(board, picture=photographed(rng, board.picture, View(0 * board.lean, [])))
            for board in photos * _RETAKES
        ]
        self._real = photos * _RETAKES + retaken
        self._tints = [[some_tint(rng, strength) for _ in range(8000)] for strength in (0.6, 1)]

    def _cut(self, rng: Generator, example: Callable[[Generator, Board, Floats], tuple[Array, ...]]) -> list[Tensor]:
        examples = []
        for number in range(_BATCH):
            boards = self._real if number < _REAL else self._made_up
            tints = self._tints[number > _BATCH / 3]
            examples.append(example(rng, boards[rng.integers(len(boards))], tints[rng.integers(len(tints))]))
        crops, *truth = (np.stack(part) for part in zip(*examples, strict=True))
        seen = torch.from_numpy(levelled(crops)).contiguous(memory_format=torch.channels_last)
        return [seen, *map(torch.from_numpy, truth)]


class NamerRecipe(_Boards):
    shipped = networks.FOLDER / "namer.onnx"
    example = torch.zeros(1, 3, CROP, CROP), torch.zeros(1, 2, 1, 1)
    axes: ClassVar = {name: {0: "batch"} for name in ("crops", "leans", "tile", "spots")}
    network, losses = Namer, staticmethod(namer_losses)
    about = f"Reads a cell of Carcassonne, for games and photos alike. {_LEARNS}"

    def batch(self, rng: Generator) -> tuple[Tensor, ...]:
        seen, leans, *truth = self._cut(rng, namer_example)
        return seen, leans[..., None, None], *truth

    def figures(self, model: Path) -> str:
        return benchmark.naming(model, self._pictures)


class LocatorRecipe(_Boards):
    shipped = networks.FOLDER / "locator.onnx"
    example = (torch.zeros(1, 3, CROP, CROP),)
    axes: ClassVar = {name: {0: "batch"} for name in ("crops", "tile")}
    network, losses = Locator, staticmethod(locator_losses)
    about = f"Finds the corners of a Carcassonne tile. {_LEARNS}"

    def batch(self, rng: Generator) -> tuple[Tensor, ...]:
        return tuple(self._cut(rng, locator_example))

    def figures(self, model: Path) -> str:
        return benchmark.locating(model, self._pictures)
