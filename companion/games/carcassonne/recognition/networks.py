"""The networks: the locator, which finds the corners of a tile, and the namer, which says what is on it."""

from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from companion.games.carcassonne.recognition import traits as t
from companion.vision.arrays import Floats, chance
from companion.vision.quads import SQUARE, Pyramid, within
from hardware.camera import Picture

FOLDER = Path(__file__).parent
BATCH = 2  # Fixed, or OpenCV plans the network anew; and small, since most looks have few crops.


class Network:
    def __init__(self, path: Path, outputs: tuple[str, ...]) -> None:
        self._outputs = outputs
        self._lock = Lock()  # a phone's photo may be read while the camera is
        self.load(path)

    def load(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))

    def __call__(self, crops: Picture, **others: Floats) -> list[Floats]:
        inputs, answers = {"crops": t.levelled(crops), **others}, []
        for start in range(0, len(crops), BATCH):
            with self._lock:
                for name, values in inputs.items():
                    self._net.setInput(values.take(range(start, start + BATCH), axis=0, mode="clip"), name)
                answers.append([np.array(part) for part in self._net.forward(self._outputs)])
        return [np.concatenate(parts)[: len(crops)] for parts in zip(*answers, strict=True)]


@cache
def locator() -> Network:
    return Network(FOLDER / "locator.onnx", ("tile",))


@cache
def namer() -> Network:
    return Network(FOLDER / "namer.onnx", ("tile", "spots"))


def read_crops(crops: Picture, leans: Floats | None = None) -> list[Floats]:
    """The namer's answers for each crop's tile and spots. It makes do without the `leans`."""
    told = np.zeros((len(crops), 2)) if leans is None else leans
    return namer()(crops, leans=told.astype(np.float32)[..., None, None])


def locate(pyramid: Pyramid, quads: Floats) -> tuple[Floats, Floats, Floats]:
    """For each guess: a better quad, the chance that a tile is there, and that the guess was already good."""
    (answers,) = locator()(pyramid.crops(quads, t.LOCATOR_SPAN, t.CROP))
    better = within(quads, SQUARE + answers[:, t.CORNERS].reshape(-1, 4, 2))
    return better, chance(answers[:, t.ON_TILE]), chance(answers[:, t.ALIGNED])
