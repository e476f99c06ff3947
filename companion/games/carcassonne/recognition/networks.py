"""Cuts cells out of a picture and puts them to the two networks.

A quad is the four corners of a tile in the picture, clockwise from the tile's north-west.
"""

from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.traits import CROP, SQUARE, Floats
from companion.vision.arrays import Array
from hardware.camera import Picture

BATCH = 4  # OpenCV plans a network anew whenever the size of its input changes


class Network:
    def __init__(self, name: str, outputs: tuple[str, ...]) -> None:
        weights = np.frombuffer(Path(__file__).with_name(f"{name}.onnx").read_bytes(), np.uint8)
        self._net = cv2.dnn.readNetFromONNX(weights)
        self._outputs = outputs
        self._lock = Lock()  # a phone's photo may be read while the camera is

    def __call__(self, crops: Picture) -> list[Floats]:
        padded = t.levelled(np.concatenate([crops, crops[:1].repeat(-len(crops) % BATCH, axis=0)]))
        answers = []
        for start in range(0, len(padded), BATCH):
            with self._lock:
                self._net.setInput(padded[start : start + BATCH])
                answers.append([np.array(part) for part in self._net.forward(self._outputs)])
        return [np.concatenate(parts)[: len(crops)] for parts in zip(*answers, strict=True)]


@cache
def locator() -> Network:
    return Network("locator", ("tile",))


@cache
def namer() -> Network:
    return Network("namer", ("tile", "spots"))


class View:
    """One picture, with the smaller copies that keep a crop free of aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.height, self.width = picture.shape[:2]
        self._levels: list[cv2.typing.MatLike] = [picture]

    def holds(self, quads: Floats, margin: float = 0.15) -> Array:
        """Whether each quad's centre is in the picture, by a margin in tiles."""
        centres, inset = quads.mean(axis=1), margin * sizes(quads)[:, None]
        return np.asarray(((centres >= inset) & (centres <= np.array([self.width, self.height]) - inset)).all(axis=1))

    def level(self, number: int) -> cv2.typing.MatLike:
        """The picture halved so many times."""
        while len(self._levels) <= number:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        return self._levels[number]

    def crops(self, quads: Floats, span: float, side: int = CROP) -> Picture:
        """Each quad made square, in the middle of a crop that is `span` tiles across."""
        crops = np.empty((len(quads), side, side, 3), np.uint8)
        inside = (SQUARE * side / span + (side - 1) / 2).astype(np.float32)
        levels = np.log2(np.maximum(1, sizes(quads) * span / side / 1.05)).astype(int).tolist()
        for crop, quad, level in zip(crops, quads, levels, strict=True):
            to_picture = cv2.getPerspectiveTransform(inside, (quad / 2**level).astype(np.float32))
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            cv2.warpPerspective(self.level(level), to_picture, (side, side), crop, flags, cv2.BORDER_REPLICATE)
        return crops

    def locate(self, quads: Floats) -> tuple[Floats, Floats, Floats]:
        """For each guess: a better quad, the chance that a tile is there, and that the guess was already good."""
        (answers,) = locator()(self.crops(quads, t.LOCATOR_SPAN))
        better = within(quads, SQUARE + answers[:, t.CORNERS].reshape(-1, 4, 2))
        return better, chance(answers[:, t.ON_TILE]), chance(answers[:, t.ALIGNED])


def within(quads: Floats, points: Floats) -> Floats:
    """Where some points of each tile, given from its centre in tiles, lie in the picture."""
    x, y = points[..., :1] + 0.5, points[..., 1:] + 0.5
    nw, ne, se, sw = (quads[:, None, corner] for corner in range(4))
    return np.asarray((nw * (1 - x) + ne * x) * (1 - y) + (sw * (1 - x) + se * x) * y, np.float32)


def sizes(quads: Floats) -> Floats:
    """The side of a square as large as each quad."""
    one, other = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    return np.asarray(np.sqrt(np.abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / 2), np.float32)


def chance(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
