"""Table tops, and the odds and ends that lie about on them."""

import cv2
import numpy as np

from companion.simulation.paint import Brush, bgr, ellipse, mottle, to_picture
from companion.simulation.pieces import Pose, Tile
from hardware.camera import Picture

SCALE = 40
"""Pixels of a surface to one tile width. Beyond its edges it is mirrored."""
_SIDE = 18 * SCALE
_GLOSS = 80
_WOODS = ("#8a5d3b", "#c49a62", "#5c4030", "#a9713f")
_CHECKS = ("#b8413c", "#4670a8", "#5f8c56")
_PLAIN = {"white-table": "#e9e8e3", "blue-table": "#3a629f", "green-table": "#2f6b45"}


def surface(kind: str, rng: np.random.Generator) -> Picture:
    """A table top by the name of its trouble, or else wood. The fourth channel is its gloss."""
    shape = (_SIDE, _SIDE)
    weave = 0.018 * mottle(rng, shape, (1.5, 1.5)) + 0.012 * mottle(rng, shape, (90, 90))
    if kind in _PLAIN:
        colour = np.array(bgr(_PLAIN[kind]), np.float32)
        weave *= 0.4 if kind == "white-table" else 1.6
    elif kind == "patterned-table":
        stripes = (np.arange(_SIDE) // rng.choice([18, 30, 45]) % 2).astype(np.float32)
        dye = cv2.blur(stripes[:, None] + stripes, (2, 2))[..., None] / 2
        colour = (1 - dye) * np.array(bgr("#e8e2d4"), np.float32) + dye * np.array(bgr(rng.choice(_CHECKS)), np.float32)
    else:
        colour = np.array(bgr(rng.choice(_WOODS)), np.float32)
        rings = np.sin(np.arange(_SIDE, dtype=np.float32)[:, None] / 2.5 + 5 * mottle(rng, shape, (420, 60)))
        weave += 0.03 * rings + 0.04 * mottle(rng, shape, (70, 1.6)) + 0.05 * mottle(rng, shape, (500, 30))
    return np.dstack([to_picture(colour * (1 + weave[..., None])), np.full(shape, _GLOSS, np.uint8)])


def notepad(pose: Pose) -> Tile:
    brush = Brush(np.full((200, 140, 3), bgr("#efe9d2"), np.uint8), 60)
    for y in np.arange(-1.1, 1.6, 0.22):
        brush.line([(-1.05, y), (1.05, y)], bgr("#a9b7c9"), 0)
    brush.line([(-1.2, -1.55), (1.2, -1.55)], bgr("#a33b35"), 0.3)
    return Tile("notepad", pose, np.dstack([brush.picture, np.full((200, 140), 255, np.uint8)]), 2.3, 0.1, fixed=True)


def saucer(pose: Pose) -> Tile:
    """With biscuits: round things of about a tile's size, which are no tiles."""
    brush = Brush(np.full((160, 160, 3), bgr("#e6e8ea"), np.uint8), 60)
    brush.line(ellipse((0, 0), 1.18, corners=60), bgr("#5a7fb0"), 0.06, closed=True)
    for at in ((-0.4, -0.2), (0.42, -0.1), (0, 0.45)):
        brush.fill(ellipse(at, 0.45), bgr("#d3a05c"), bgr("#a5733a"))
        for hole in ellipse(at, 0.22, corners=6):
            brush.fill(ellipse(hole, 0.025), bgr("#8f6230"))
    face = np.dstack([brush.picture, brush.mask(ellipse((0, 0), 1.3, corners=60))])
    return Tile("saucer", pose, face, 2.7, 0.15, fixed=True)
