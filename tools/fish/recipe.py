"""How the spotter is made, for `tools.train`."""

from itertools import islice
from pathlib import Path
from typing import ClassVar

import cv2
import numpy as np
import torch
from torch import Tensor

from companion.games.fish.recognition import spotter
from tools.fish import benchmark, material
from tools.fish.figures import STYLES
from tools.fish.layout import Layout
from tools.fish.network import STRIDE, Network, losses
from tools.fish.paint import Image, Random
from tools.fish.pictures import SIDE, shots, training_picture

_PAINTINGS, _LAYOUTS = 10, 20  # of each layout, and in each batch of pictures
_BATCH, _CROP = 16, 160
_CAREFUL_ROUNDS = 2  # in which penguins stand well on their tiles


class Recipe:
    shipped = spotter.MODEL
    example = (torch.zeros(1, 3, _CROP, _CROP),)
    axes: ClassVar = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("picture", "found")}
    network, losses = Network, staticmethod(losses)
    about = (
        "The fish game's spotter. It starts from random weights, and learns from tables that `tools/fish` lays and "
        "traces, with made-up printings, the Fantasy Flight tile art, and photographed hands and backgrounds."
    )

    def __init__(self, pictures: Path, work: Path, seed: int, sets: int, rounds_done: int) -> None:
        self._pictures, self._work, self._careless = pictures, work, rounds_done >= _CAREFUL_ROUNDS
        self._sets = [self._rendered(seed, number) for number in range(sets)]

    def _rendered(self, seed: int, number: int) -> list[Image]:
        files = [self._work / f"fish-{seed}-{number}-{part}.npy" for part in ("pictures", "labels", "facts")]
        if not files[-1].exists():
            rng, made, stock = np.random.default_rng([seed, number]), [], material.for_training(self._pictures)
            for _ in range(_LAYOUTS):
                style, whole = str(rng.choice(STYLES, p=(0.36, 0.28, 0.12, 0.24))), rng.random() < 0.3
                layout = Layout(rng, style, whole, careless=self._careless and rng.random() < 0.4)
                made += [training_picture(rng, shot) for shot in islice(shots(rng, layout, stock, False), _PAINTINGS)]
            for file, part in zip(files, zip(*made, strict=True), strict=True):
                np.save(unfinished := file.with_suffix(".part.npy"), np.stack(part))
                unfinished.replace(file)
            print(f"rendered set {number}", flush=True)
        return [np.load(file, mmap_mode="r") for file in files]

    def batch(self, rng: Random) -> tuple[Tensor, ...]:
        seen, *truth = (torch.from_numpy(np.stack(part)) for part in zip(*map(self._crop, [rng] * _BATCH), strict=True))
        return seen.permute(0, 3, 1, 2), *truth

    def _crop(self, rng: Random) -> tuple[Image, ...]:
        """Part of a picture, turned or mirrored, in a slightly other light."""
        row = rng.integers(_PAINTINGS * _LAYOUTS)
        picture, labels, facts = (part[row] for part in self._sets[rng.integers(len(self._sets))])
        left, top = rng.integers(0, SIDE - _CROP + 1, 2)
        picture, labels = picture[top : top + _CROP, left : left + _CROP], labels - np.float32([left, top, 0, 0, 0, 0])
        for axis in (0, 1):
            if rng.random() < 0.5:
                picture, labels[:, axis] = cv2.flip(picture, 1 - axis), _CROP - 1 - labels[:, axis]
        if rng.random() < 0.5:
            picture, labels[:, :2] = cv2.transpose(picture), labels[:, 1::-1].copy()
        gains = facts[2:] * np.exp(rng.normal(0, 0.09) + rng.normal(0, 0.03, 3))
        levels = np.minimum(np.arange(256)[:, None, None] * gains / 255, 1) ** rng.uniform(0.92, 1.08) - 0.5
        cover = picture[::STRIDE, ::STRIDE, 3] / np.float32(255)
        seen = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR), levels.astype(np.float32))
        return seen, cover if facts[1] else np.where(cover > 0, cover, -1), labels, facts[0]

    def figures(self, model: Path) -> str:
        return benchmark.score(spotter.Spotter(model), benchmark.tables(self._pictures, self._work))
