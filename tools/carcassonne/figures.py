"""Wooden meeples and discs, drawn as solids from any side and in any light."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.carcassonne.recognition.traits import COLOURS
from companion.vision.arrays import Floats
from tools.carcassonne.faces import SIZE, Pixels
from tools.carcassonne.tables import clouds
from tools.carcassonne.view import View, heading

_ZOOM = 2  # figures are drawn so much larger, for smooth edges
_HALF = [
    (0.0, 0.2), (0.13, 0.0), (0.48, 0.0), (0.47, 0.1), (0.27, 0.45), (0.48, 0.5), (0.5, 0.6),
    (0.35, 0.69), (0.17, 0.74), (0.18, 0.87), (0.1, 0.98),
]  # fmt: skip
MEEPLE = np.array([*_HALF, *[(-x, y) for x, y in _HALF[:0:-1]]])
ABBOT = np.array(
    [(0.4, 0), (0.25, 0.55), (0.36, 0.65), (0.15, 0.8), (0.19, 1), (0, 1.25), (-0.19, 1),
     (-0.15, 0.8), (-0.36, 0.65), (-0.25, 0.55), (-0.4, 0)]
)  # fmt: skip
_TURN = np.linspace(0, 2 * np.pi, 18, endpoint=False)
DISC = np.stack([np.cos(_TURN), np.sin(_TURN) + 1], axis=1) / 2

# How common a paint is, and its ranges of hue (degrees), saturation and value.
PAINTS = {
    "red": (18, (-14, 8), (0.72, 1), (0.45, 0.98)),
    "yellow": (16, (42, 58), (0.68, 1), (0.68, 1)),
    "green": (25, (104, 160), (0.48, 1), (0.25, 0.75)),  # the hardest to see
    "blue": (15, (200, 228), (0.55, 1), (0.24, 0.95)),
    "black": (13, (0, 360), (0, 0.25), (0.04, 0.22)),
    "pink": (4, (320, 345), (0.3, 0.62), (0.8, 1)),
    "purple": (2, (268, 300), (0.5, 0.85), (0.35, 0.7)),
    "grey": (4, (190, 250), (0, 0.16), (0.42, 0.68)),
    "white": (1.5, (0, 360), (0, 0.06), (0.9, 1)),
    "orange": (1.5, (22, 30), (0.85, 1), (0.92, 1)),
}
_SHARES = np.array([PAINTS[colour][0] for colour in COLOURS]) / 100


def some_paint(rng: Generator) -> tuple[int, Floats]:
    colour = int(rng.choice(len(COLOURS), p=_SHARES))
    hue, saturation, value = (rng.uniform(*span) for span in PAINTS[COLOURS[colour]][1:])
    hsv = np.array([[[hue % 360, saturation, value]]], np.float32)
    return colour, np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] * 255, np.float32)


def draw_figure(
    rng: Generator, board: Pixels, foot: Floats, pose: str, paint: Floats, view: View, height: float
) -> Floats:
    """Paints a figure with its shadows, and returns the middle of what one sees of it.

    `pose` is standing, lying or disc, and `height` is in tiles.
    """
    front, back = _solid(rng, pose, height)
    rim = np.stack([front, np.roll(front, 1, axis=0), np.roll(back, 1, axis=0), back], axis=1)
    faces, normals = [front, back[::-1], *rim], np.concatenate([_normals(np.stack([front, back[::-1]])), _normals(rim)])
    corners, slants = np.concatenate([front, back]), [view.lean, *(lamp.slant for lamp in view.lamps)]
    reach = np.concatenate([corners[:, :2] + corners[:, 2:] * slant for slant in slants]) + foot
    low, high = (reach.min(axis=0) - 8).clip(0).astype(int), (reach.max(axis=0) + 8).astype(int)
    patch = board[low[1] : high[1], low[0] : high[0]]
    size = (_ZOOM * patch.shape[0], _ZOOM * patch.shape[1])

    def flat(face: Floats, slant: Floats) -> list[cv2.typing.MatLike]:
        return [((face[:, :2] + face[:, 2:] * slant + foot - low + 0.25) * _ZOOM).round().astype(np.int32)]

    eye, *lights = (np.array([*-slant, 1]) / np.hypot(np.hypot(*slant), 1) for slant in slants)
    ambient, shine = rng.uniform(0.27, 0.9), rng.uniform(0, 190) * (rng.random() < 0.45)
    lit = ambient + (1.12 - ambient) * np.mean([(normals @ light).clip(0) for light in lights], axis=0)
    glint = (normals @ (eye + lights[0]) / np.linalg.norm(eye + lights[0])).clip(0) ** 24 * shine
    glint[:2] *= 0.3
    layers = np.zeros((*size, 3), np.float32)
    # The two flat sides go last: where one faces the eye, nothing of the rim is before it.
    for i in [*(2 + np.argsort(rim.mean(axis=1) @ eye)), 0, 1]:
        if normals[i] @ eye > 0:
            cv2.fillPoly(layers, flat(faces[i], view.lean), (lit[i], glint[i], 1))
            if i < 2 and rng.random() < 0.4:  # A rounded edge catches the light.
                cv2.polylines(layers, flat(faces[i], view.lean), True, (lit.max(), rng.uniform(0, 50), 1))
    shade, gloss, cover = cv2.split(cv2.resize(layers, patch.shape[1::-1]))
    shade *= 1 + clouds(rng, max(shade.shape), 9, 9)[: len(shade), : shade.shape[1]] * rng.uniform(0, 0.08)
    paint = paint * ((bounced := patch.mean(axis=(0, 1)) + 1) / bounced.mean()) ** rng.uniform(0, 0.25)
    contact = np.zeros(size, np.float32)
    cv2.fillConvexPoly(contact, cv2.convexHull(flat(corners, np.zeros(2, np.float32))[0]), (rng.uniform(0, 0.5),))
    kept = (1 - cover) * (1 - cv2.GaussianBlur(contact[::_ZOOM, ::_ZOOM], (0, 0), rng.uniform(1.5, 3)))
    for lamp in view.lamps:
        shadow = np.zeros(size, np.float32)
        for face in faces:
            cv2.fillPoly(shadow, flat(face, lamp.slant), (1,))
        kept *= 1 - lamp.depth * cv2.GaussianBlur(shadow[::_ZOOM, ::_ZOOM], (0, 0), lamp.softness)
    patch[:] = np.clip(patch * kept[..., None] + shade[..., None] * paint + gloss[..., None], 0, 255)
    return np.asarray(np.argwhere(cover > 0.5).mean(axis=0)[::-1] + low, np.float32)


def _solid(rng: Generator, pose: str, height: float) -> tuple[Floats, Floats]:
    """The corners of a figure's two flat sides, in pixels; z is up."""
    outline = DISC if pose == "disc" else ABBOT if rng.random() < 0.08 else MEEPLE
    outline = outline + rng.normal(0, 0.012 * (pose != "disc"), outline.shape)
    x, y = (outline * rng.uniform((0.93, 0.98), (1.07, 1.02))).T
    half = np.full_like(x, rng.uniform(0.04, 0.2) if pose == "disc" else rng.uniform(0.24, 0.33))
    if pose == "standing":
        sides = [np.stack([x, -half, y], 1), np.stack([x, half, y], 1)]
    else:
        sides = [np.stack([x, y - 0.47, 2 * half], 1), np.stack([x, y - 0.47, 0 * half], 1)]
    cos, sin = heading(rng)
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) * SIZE * height
    return sides[0] @ turn, sides[1] @ turn


def _normals(faces: Floats) -> Floats:
    areas = np.cross(faces, np.roll(faces, -1, axis=1)).sum(axis=1)
    return np.asarray(areas / (np.linalg.norm(areas, axis=1, keepdims=True) + 1e-9), np.float32)
