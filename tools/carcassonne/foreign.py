"""Stand-ins for expansions of which we have no picture: their emblems, and more ways to lay out cities."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.random import Generator

from companion.games.carcassonne.recognition.traits import EDGES
from companion.vision.arrays import Floats
from tools.carcassonne.faces import SIZE, Face, Pixels
from tools.carcassonne.view import heading

_CITY = EDGES.index("city")
_ZOOM = 4
# BGR: barrels, grain, cloth, stone, and whatever is red.
_INKS = np.array([(45, 70, 115), (50, 85, 130), (70, 165, 205), (175, 150, 140), (205, 215, 220), (55, 60, 175)])


def with_emblem(rng: Generator, face: Face, real: list[Pixels]) -> Face:
    """One of the `real` emblems or a drawn one, or a volcano. None of them is a shield or a monastery."""
    ground = _CITY if _CITY in face.stands and "+" not in face.notation and rng.random() < 0.85 else 0
    if ground not in face.stands:
        return face
    centre = (rng.choice(face.stands[ground]).clip(10, SIZE - 10) * _ZOOM).astype(float)
    large = cv2.resize(face.picture, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_NEAREST)
    if ground != _CITY and rng.random() < 0.3:
        _draw_volcano(rng, large, centre)
    elif real and rng.random() < 0.45:
        _stick(rng, large, centre, real[rng.integers(len(real))])
    else:
        _draw_emblem(rng, large, centre)
    picture = cv2.resize(large, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    return replace(face, picture=np.asarray(picture, np.uint8), emblem=(centre / _ZOOM).astype(np.float32))


def _stick(rng: Generator, large: MatLike, centre: Floats, emblem: Pixels) -> None:
    side = 2 * int(rng.uniform(7.5, 10) * _ZOOM)
    left, top = (centre - side / 2).astype(int)
    under = large[top : top + side, left : left + side]
    sticker = np.rot90(cv2.resize(emblem, (side, side)), int(rng.integers(4))).astype(np.float32)
    sticker *= rng.uniform(185, 250) / np.percentile(sticker, 97, axis=(0, 1))  # Its rim is white.
    cover = ((1 - np.hypot(*(np.mgrid[:side, :side] * 2 / side - 1))) * 8).clip(0, 1)[..., None]
    under[:] = (sticker * cover + under * (1 - cover)).clip(0, 255)


def _draw_volcano(rng: Generator, large: MatLike, centre: Floats) -> None:
    radius, rock = rng.uniform(11, 19) * _ZOOM, np.array([85, 105, 135]) * rng.uniform(0.85, 1.15, 3)
    for reach, strokes, ink in ((1, 130, rock), (0.55, 9, np.array([35, 70, 215]))):
        for _ in range(strokes):
            end = centre + heading(rng) * radius * reach * rng.uniform(0.6, 1)
            colour = (ink * rng.uniform(0.55, 1.35)).tolist()
            cv2.line(large, centre.astype(int).tolist(), end.astype(int).tolist(), colour, int(rng.integers(3, 10)))


def _draw_emblem(rng: Generator, large: MatLike, centre: Floats) -> None:
    """A small picture with a white rim, as trade goods, princesses and dragons have."""
    radius, corners = rng.uniform(5, 8.5) * _ZOOM, int(rng.choice([4, 6, 7, 9, 12]))
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.uniform(0, 2 * np.pi)
    shape = np.stack([np.cos(angles), np.sin(angles)], 1) * rng.uniform(0.75, 1.15, 2)
    shape *= 1 + rng.normal(0, rng.uniform(0, 0.16), (corners, 1))
    outline = (centre + shape * radius).astype(np.int32)
    ink = _INKS[rng.integers(len(_INKS))] * rng.uniform(0.8, 1.15) * rng.uniform(0.92, 1.08, 3)
    rim = int(rng.uniform(1.3, 3) * _ZOOM)
    if rng.random() < 0.5:
        cv2.polylines(large, [outline], True, (60, 70, 85), rim + _ZOOM)
    cv2.fillPoly(large, [outline], ink.tolist())
    for _ in range(rng.integers(1, 6)):
        start, end = (centre + rng.uniform(-0.6, 0.6, (2, 2)) * radius).astype(int).tolist()
        cv2.line(large, start, end, (ink * rng.uniform(0.25, 0.8)).tolist(), int(rng.integers(3, 7)))
    cv2.polylines(large, [outline], True, (rng.uniform(200, 250) * rng.uniform(0.96, 1.02, 3)).tolist(), rim)


def with_more_cities(rng: Generator, faces: list[Face], count: int) -> list[Face]:
    """Tiles with the city of another tile set into their grass."""
    poses = [pose for face in faces for pose in face.poses()]
    cities = [pose for pose in poses if pose.notation.startswith("city") and " " not in pose.notation]
    made: list[Face] = []
    while len(made) < count:
        face, city = poses[rng.integers(len(poses))], cities[rng.integers(len(cities))]
        walled: Pixels = np.asarray(cv2.dilate((city.ground == _CITY).astype(np.uint8), np.ones((3, 3))), np.uint8)
        free = all(not (own and added) for own, added in zip(face.edges, city.edges, strict=True))
        if free and np.count_nonzero(walled * face.ground) < 40 and "+" not in city.notation:
            picture = np.where(walled[..., None], city.picture, face.picture)
            ground = np.where(walled, city.ground, face.ground)
            made.append(Face(picture, f"{face.notation} {city.notation}", ground, extras=face.extras))
    return made
